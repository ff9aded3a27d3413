package sdk

import (
	"crypto/x509"
	"net/netip"
	"slices"
	"strings"
)

// InstallConfig is the part of install-config.yaml that all platforms share, with
// aliases folded and defaults set. The pools are in the [Request].
type InstallConfig struct {
	Metadata   Metadata   `json:"metadata" doc:"Names the cluster."`
	BaseDomain string     `json:"baseDomain" required:"true" doc:"DNS domain under which the cluster lives, as <name>.<baseDomain>."`
	Networking Networking `json:"networking" doc:"The cluster's networks."`

	Publish                    Publish             `json:"publish" enum:"External,Internal,Mixed" default:"External" doc:"Whether the API and the router can be reached from the Internet."`
	OperatorPublishingStrategy *PublishingStrategy `json:"operatorPublishingStrategy" doc:"What is public under publish: Mixed."`

	Proxy                       *Proxy `json:"proxy" doc:"Proxy through which the cluster reaches the outside."`
	AdditionalTrustBundle       string `json:"additionalTrustBundle" doc:"PEM certificates that the nodes trust besides the usual ones."`
	AdditionalTrustBundlePolicy string `json:"additionalTrustBundlePolicy" enum:"Proxyonly,Always" default:"Proxyonly" doc:"When the cluster's operators use the trust bundle."`

	CredentialsMode CredentialsMode `json:"credentialsMode" enum:"Mint,Passthrough,Manual" doc:"How the cluster's operators get cloud credentials."`
	Capabilities    *Capabilities   `json:"capabilities" doc:"The optional components to install; all of them when absent."`
	FeatureSet      FeatureSet      `json:"featureSet" enum:"TechPreviewNoUpgrade,DevPreviewNoUpgrade,CustomNoUpgrade" doc:"Turns on features that rule out upgrades."`
	FeatureGates    []string        `json:"featureGates" doc:"Items of the form Name=true, under featureSet: CustomNoUpgrade."`
	FIPS            bool            `json:"fips" doc:"Whether the nodes run in FIPS mode."`
	SSHKey          string          `json:"sshKey" doc:"Public keys, in authorized_keys form, that may log in to the nodes."`
	OSImageStream   string          `json:"osImageStream,omitempty" since:"4.22" enum:"rhel-9,rhel-10" doc:"The nodes' operating system. When absent it is rhel-10 from 5.0, and rhel-9 before. It needs the feature gate OSStreams, which is on by default from 4.23."`

	BootstrapInPlace BootstrapInPlace `json:"bootstrapInPlace,omitzero" doc:"Installs a single node with no bootstrap machine. It changes no object."`
}

// BootstrapInPlace installs a single node with no bootstrap machine.
type BootstrapInPlace struct {
	InstallationDisk string `json:"installationDisk" doc:"The disk to install to."`
}

// Metadata names the cluster.
type Metadata struct {
	Name string `json:"name" required:"true" doc:"The cluster's name: a DNS name of at most 54 characters."`
}

// Networking is the cluster's networks. In a [Request] no list is empty and every
// prefix is valid: a default stands in for an invalid one.
type Networking struct {
	MachineNetwork    []MachineNetwork `json:"machineNetwork" doc:"Networks that hold the machines; 10.0.0.0/16 when absent."`
	ClusterNetwork    []ClusterNetwork `json:"clusterNetwork" doc:"Networks that hold the pods; 10.128.0.0/14 with hostPrefix 23 when absent."`
	ServiceNetwork    []netip.Prefix   `json:"serviceNetwork" doc:"Networks that hold the services; 172.30.0.0/16 when absent. Its families are the cluster's IP stack."`
	NetworkType       string           `json:"networkType" default:"OVNKubernetes" doc:"The network plugin."`
	ClusterNetworkMTU int32            `json:"clusterNetworkMTU" min:"0" doc:"MTU of the pod network; 0 leaves it to the cluster."`
}

// A MachineNetwork is an entry of networking.machineNetwork.
type MachineNetwork struct {
	CIDR netip.Prefix `json:"cidr" required:"true" doc:"The network."`
}

// A ClusterNetwork is an entry of networking.clusterNetwork.
type ClusterNetwork struct {
	CIDR       netip.Prefix `json:"cidr" required:"true" doc:"The network."`
	HostPrefix int32        `json:"hostPrefix" min:"0" doc:"Prefix length of each node's share."`
}

// Publish says who can reach an endpoint of the cluster.
type Publish string

// The values of publish.
const (
	PublishExternal Publish = "External"
	PublishInternal Publish = "Internal"
	PublishMixed    Publish = "Mixed"
)

// PublishingStrategy details [PublishMixed].
type PublishingStrategy struct {
	APIServer Publish `json:"apiserver" enum:"External,Internal" default:"External" doc:"Who can reach the API."`
	Ingress   Publish `json:"ingress" enum:"External,Internal" default:"External" doc:"Who can reach the router."`
}

// Proxy is the cluster's proxy. Its URLs may hold passwords.
type Proxy struct {
	HTTPProxy  string `json:"httpProxy" secret:"true" doc:"URL of the proxy for HTTP."`
	HTTPSProxy string `json:"httpsProxy" secret:"true" doc:"URL of the proxy for HTTPS."`
	NoProxy    string `json:"noProxy" doc:"Comma-separated domains, addresses and networks that are reached directly, or *."`
}

// CredentialsMode says how the cluster's operators get cloud credentials.
type CredentialsMode string

// The values of credentialsMode.
const (
	CredentialsMint        CredentialsMode = "Mint"
	CredentialsPassthrough CredentialsMode = "Passthrough"
	CredentialsManual      CredentialsMode = "Manual"
)

// The values of osImageStream.
const (
	OSStreamRHEL9  = "rhel-9"
	OSStreamRHEL10 = "rhel-10"
)

// ClusterDomain returns <name>.<baseDomain>, without a final dot.
func (c *InstallConfig) ClusterDomain() string {
	return c.Metadata.Name + "." + strings.TrimSuffix(c.BaseDomain, ".")
}

// IPFamilies reports the cluster's IP stack, which serviceNetwork alone decides.
func (n *Networking) IPFamilies() (ipv4, ipv6 bool) {
	for _, network := range n.ServiceNetwork {
		ipv4 = ipv4 || network.Addr().Is4()
		ipv6 = ipv6 || network.Addr().Is6()
	}
	return ipv4, ipv6
}

// DualStack reports whether the cluster has both IP families.
func (n *Networking) DualStack() bool {
	ipv4, ipv6 := n.IPFamilies()
	return ipv4 && ipv6
}

// InMachineNetwork reports whether any machine network holds the address.
func (n *Networking) InMachineNetwork(address netip.Addr) bool {
	return slices.ContainsFunc(n.MachineNetwork, func(m MachineNetwork) bool { return m.CIDR.Contains(address) })
}

// A networkList is one of the three lists of [Networking], by its first entry.
type networkList struct {
	role  string
	first netip.Prefix
}

func (l networkList) path() Path { return Field("networking", l.role+"Network") }

// firstNetworks returns the three lists, that of the machines first.
func (n *Networking) firstNetworks() []networkList {
	return []networkList{{"machine", n.MachineNetwork[0].CIDR}, {"service", n.ServiceNetwork[0]}, {"cluster", n.ClusterNetwork[0].CIDR}}
}

// RootCAs returns the system's certificates and those of AdditionalTrustBundle, for a call to a private cloud.
func (c *InstallConfig) RootCAs() *x509.CertPool {
	roots, err := x509.SystemCertPool()
	if err != nil {
		roots = x509.NewCertPool()
	}
	roots.AppendCertsFromPEM([]byte(c.AdditionalTrustBundle))
	return roots
}
