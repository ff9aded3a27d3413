package config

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
	OutboundLoadBalancer = "Loadbalancer"
	OutboundNATGateway   = "NatGateway"
	OutboundUserDefined  = "UserDefinedRouting"
)

// Platform is platform.azure.
type Platform struct {
	Region    string `json:"region" required:"true" doc:"Name of the location that holds the cluster, such as eastus."`
	CloudName string `json:"cloudName" enum:"AzurePublicCloud,AzureUSGovernmentCloud,AzureChinaCloud,AzureGermanCloud,AzureStackCloud" default:"AzurePublicCloud" doc:"The Azure environment. AzureStackCloud gets Machine API objects only."`

	BaseDomainResourceGroupName string `json:"baseDomainResourceGroupName" doc:"Resource group of the base domain's public DNS zone. Required unless publish is Internal. It changes no object."`
	ResourceGroupName           string `json:"resourceGroupName" doc:"An existing, empty resource group for the cluster; <infra ID>-rg when absent."`

	VirtualNetwork           string `json:"virtualNetwork" doc:"Name of an existing virtual network to install into. It needs networkResourceGroupName and both subnets. When absent, a network is created."`
	NetworkResourceGroupName string `json:"networkResourceGroupName" doc:"Resource group of virtualNetwork."`
	ControlPlaneSubnet       string `json:"controlPlaneSubnet" doc:"Subnet of virtualNetwork for the control plane. In a new network it is <infra ID>-master-subnet."`
	ComputeSubnet            string `json:"computeSubnet" doc:"Subnet of virtualNetwork for the workers. In a new network it is <infra ID>-worker-subnet."`
	OutboundType             string `json:"outboundType" enum:"Loadbalancer,NatGateway,UserDefinedRouting" default:"Loadbalancer" doc:"How traffic leaves the cluster. UserDefinedRouting needs virtualNetwork. NatGateway needs a new network and featureSet: TechPreviewNoUpgrade."`

	UserTags           map[string]string   `json:"userTags" doc:"Up to 10 tags for the cluster's resources, in AzurePublicCloud only. Neither keys nor values may have spaces."`
	CustomerManagedKey *CustomerManagedKey `json:"customerManagedKey" doc:"Your own key for the installer's storage account. It is checked, and changes no object."`

	ARMEndpoint    string `json:"armEndpoint" doc:"URL of the resource manager. Required on AzureStackCloud, and invalid elsewhere. It changes no object."`
	ClusterOSImage string `json:"clusterOSImage" doc:"URL of the blob with the operating system's disk, on AzureStackCloud only. It changes no object."`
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
