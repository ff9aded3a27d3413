package config

import "strings"

// The values of cloudName.
const (
	CloudPublic     = "AzurePublicCloud"
	CloudGovernment = "AzureUSGovernmentCloud"
	CloudChina      = "AzureChinaCloud"
	CloudGerman     = "AzureGermanCloud"
	CloudStack      = "AzureStackCloud"
)

// The values of outboundType.
const (
	OutboundLoadBalancer  = "Loadbalancer"
	OutboundUserDefined   = "UserDefinedRouting"
	OutboundNATPreview    = "NatGateway"
	OutboundNATSingleZone = "NATGatewaySingleZone"
	OutboundNATMultiZone  = "NATGatewayMultiZone"
)

// The roles of subnets.
const (
	RoleControlPlane = "control-plane"
	RoleNode         = "node"
)

// Platform is platform.azure.
type Platform struct {
	Region    string `json:"region" required:"true" doc:"Name of the location that holds the cluster, such as eastus."`
	CloudName string `json:"cloudName" enum:"AzurePublicCloud,AzureUSGovernmentCloud,AzureChinaCloud,AzureGermanCloud,AzureStackCloud" default:"AzurePublicCloud" doc:"The Azure environment. Before 4.19, AzureStackCloud gets Machine API objects only."`

	BaseDomainResourceGroupName string `json:"baseDomainResourceGroupName" doc:"Resource group of the base domain's public DNS zone. Required unless publish is Internal. It changes no object."`
	ResourceGroupName           string `json:"resourceGroupName" doc:"An existing, empty resource group for the cluster; <infra ID>-rg when absent."`

	VirtualNetwork           string   `json:"virtualNetwork" doc:"Name of an existing virtual network to install into. It needs networkResourceGroupName and a subnet of each role. When absent, a network is created."`
	NetworkResourceGroupName string   `json:"networkResourceGroupName" doc:"Resource group of virtualNetwork."`
	ControlPlaneSubnet       string   `json:"controlPlaneSubnet" doc:"Subnet of virtualNetwork for the control plane. From 4.21 it is deprecated, and adds an entry to subnets."`
	ComputeSubnet            string   `json:"computeSubnet" doc:"Subnet of virtualNetwork for the workers. From 4.21 it is deprecated, and adds an entry to subnets."`
	Subnets                  []Subnet `json:"subnets" since:"4.21" doc:"Subnets of virtualNetwork: one for the control plane, and one or more for the workers."`
	OutboundType             string   `json:"outboundType" enum:"Loadbalancer,NatGateway,NATGatewaySingleZone,NATGatewayMultiZone,UserDefinedRouting" enumSince:"NATGatewaySingleZone=4.20,NATGatewayMultiZone=4.21" default:"Loadbalancer" doc:"How traffic leaves the cluster. UserDefinedRouting needs virtualNetwork. NATGatewayMultiZone gives each zone a gateway and a subnet. NatGateway needs a new network and featureSet: TechPreviewNoUpgrade, and ends with 4.19."`
	UserProvisionedDNS       string   `json:"userProvisionedDNS" since:"4.20" noEffect:"true" enum:"Enabled,Disabled" doc:"Whether you supply the cluster's DNS records. Before 4.22, Enabled needs the feature gate AzureClusterHostedDNSInstall."`
	IPFamily                 string   `json:"ipFamily" since:"4.22" noEffect:"true" enum:"IPv4,DualStackIPv4Primary,DualStackIPv6Primary" doc:"The cluster's IP stack; IPv4 when absent. Dual stack needs the feature gate AzureDualStackInstall, and both families in each list of networks. Its two values give the same objects: at 4.22, those of IPv4."`

	AllowSharedKeyAccess *bool               `json:"allowSharedKeyAccess" since:"4.22" noEffect:"true" doc:"Whether the installer's storage account accepts its shared key. When absent, true at 4.22 and false from 4.23. It changes no object."`
	UserTags             map[string]string   `json:"userTags" doc:"Up to 10 tags for the cluster's resources, in AzurePublicCloud and, from 4.22, AzureUSGovernmentCloud. Neither keys nor values may have spaces."`
	CustomerManagedKey   *CustomerManagedKey `json:"customerManagedKey" doc:"Your own key for the installer's storage account. It is checked, and changes no object."`

	ARMEndpoint    string `json:"armEndpoint" doc:"URL of the resource manager. Required on AzureStackCloud, and invalid elsewhere. From 4.19 its domain is that of the boot logs' storage account."`
	ClusterOSImage string `json:"clusterOSImage" doc:"URL of the blob with the operating system's disk, on AzureStackCloud only. It changes no object."`
}

// A Subnet is a subnet of an existing network.
type Subnet struct {
	Name string `json:"name" required:"true" doc:"Name of the subnet."`
	Role string `json:"role" required:"true" enum:"control-plane,node" doc:"Whether it holds the control plane or workers."`
}

// CustomerManagedKey is the key that encrypts the installer's storage account.
type CustomerManagedKey struct {
	KeyVault                KeyVault `json:"keyVault" doc:"Where the key is kept."`
	UserAssignedIdentityKey string   `json:"userAssignedIdentityKey" required:"true" doc:"Name of the user-assigned identity that may use the key."`
}

// KeyVault names a key in a vault.
type KeyVault struct {
	ResourceGroup string `json:"resourceGroup" required:"true" doc:"Resource group of the vault."`
	Name          string `json:"name" required:"true" doc:"Name of the vault."`
	KeyName       string `json:"keyName" required:"true" doc:"Name of the key in the vault."`
}

// OnStack reports whether the cloud is Azure Stack Hub.
func (p *Platform) OnStack() bool { return p.CloudName == CloudStack }

// HasVirtualNetwork reports whether the cluster goes into an existing network.
func (p *Platform) HasVirtualNetwork() bool { return p.VirtualNetwork != "" }

// UsesNATGateway reports whether traffic leaves through one or more NAT gateways.
func (p *Platform) UsesNATGateway() bool {
	return p.OutboundType != OutboundLoadBalancer && p.OutboundType != OutboundUserDefined
}

// StorageDomain returns the domain under which the cloud has its storage accounts.
func (p *Platform) StorageDomain() string {
	switch p.CloudName {
	case CloudGovernment:
		return "core.usgovcloudapi.net"
	case CloudChina:
		return "core.chinacloudapi.cn"
	case CloudGerman:
		return "core.cloudapi.de"
	case CloudStack:
		_, domain, _ := strings.Cut(p.ARMEndpoint, ".")
		return strings.TrimSuffix(domain, "/")
	}
	return "core.windows.net"
}
