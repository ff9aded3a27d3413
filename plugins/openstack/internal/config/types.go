package config

import "github.com/capigen/capigen/sdk"

// Platform is platform.openstack.
type Platform struct {
	Cloud string `json:"cloud" doc:"Entry of clouds.yaml that goes into the Secret, and that discover logs in with. When absent, $OS_CLOUD, or else openstack."`

	ExternalNetwork   string   `json:"externalNetwork" doc:"Name of the Neutron network that leads outside. Without it the cluster gets no router and no floating IPs. From 4.18, not allowed when the only machine network is IPv6."`
	ExternalDNS       []string `json:"externalDNS" doc:"IP addresses of the name servers of the subnet that is created for the cluster. Not allowed with controlPlanePort."`
	APIFloatingIP     string   `json:"apiFloatingIP" doc:"An existing, unused floating IP for the API. It needs externalNetwork, and is in no object."`
	IngressFloatingIP string   `json:"ingressFloatingIP" doc:"An existing, unused floating IP for the router. It needs externalNetwork, and is in no object."`
	ControlPlanePort  *Port    `json:"controlPlanePort" doc:"An existing network for all machines, workers too. When absent, a network is created, with the first machine network as its subnet."`
	sdk.VIPFields
	sdk.DNSRecordsFields

	ClusterOSImage           string            `json:"clusterOSImage" doc:"Name of an existing Glance image; or an http, https or file URL, which the installer uploads as <infra ID>-rhcos."`
	ClusterOSImageProperties map[string]string `json:"clusterOSImageProperties" doc:"Glance properties of the image that the installer uploads. They are in no object."`

	ComputeFlavor  string `json:"computeFlavor" deprecated:"true" doc:"Use defaultMachinePlatform.type."`
	LBFloatingIP   string `json:"lbFloatingIP" deprecated:"true" doc:"Use apiFloatingIP."`
	MachinesSubnet string `json:"machinesSubnet" deprecated:"true" doc:"Use controlPlanePort.fixedIPs[0].subnet.id."`
	Region         string `json:"region" deprecated:"true" doc:"Has no effect: the region is region_name in clouds.yaml."`
	TrunkSupport   string `json:"trunkSupport" deprecated:"true" doc:"Has no effect: no machine gets a trunk."`
	OctaviaSupport string `json:"octaviaSupport" deprecated:"true" doc:"Has no effect."`
}

// Port is the existing network of every machine's first port.
type Port struct {
	Network  Reference `json:"network" doc:"The network, by id, name or both. It may be left out: the subnets imply it."`
	FixedIPs []FixedIP `json:"fixedIPs" doc:"One subnet, or one of each IP family for dual stack. Required."`
}

// A FixedIP is one address of a port.
type FixedIP struct {
	Subnet Reference `json:"subnet" doc:"The subnet that the address comes from, by id, name or both. Required."`
}

// A Reference names a network or a subnet.
type Reference struct {
	ID   string `json:"id" doc:"Its UUID."`
	Name string `json:"name" doc:"Its name. Cluster API objects leave it out when there is an id."`
}

// IsZero reports whether the reference names nothing.
func (r Reference) IsZero() bool { return r == Reference{} }

// Machine is a pool's platform.openstack, and defaultMachinePlatform.
type Machine struct {
	Type       string      `json:"type" doc:"Nova flavor. Every pool needs one, its own or that of defaultMachinePlatform."`
	Zones      []string    `json:"zones" doc:"Compute availability zones to spread the machines over; Nova's default zone when absent. A list of one empty name overrides inherited zones with that default."`
	RootVolume *RootVolume `json:"rootVolume" merge:"fields" doc:"Boots from a Cinder volume instead of the flavor's own disk. A pool cannot switch an inherited one off."`

	AdditionalNetworkIDs       []string `json:"additionalNetworkIDs" merge:"present" doc:"UUIDs of networks on each of which a machine gets one more port. An empty list clears an inherited one."`
	AdditionalSecurityGroupIDs []string `json:"additionalSecurityGroupIDs" merge:"present" doc:"UUIDs of security groups besides the cluster's own. An empty list clears an inherited one."`
	ServerGroupPolicy          string   `json:"serverGroupPolicy" enum:"affinity,soft-affinity,anti-affinity,soft-anti-affinity" default:"soft-anti-affinity" doc:"Policy of the server groups, which the installer creates. It is in no object."`
}

// RootVolume is the Cinder volume that a machine boots from.
type RootVolume struct {
	Size  int      `json:"size" required:"true" min:"25" doc:"Size in GiB; 100 or more is recommended. It is never inherited."`
	Types []string `json:"types" doc:"Cinder volume types: one for all machines, or one for each zone. Required, and never inherited."`
	Zones []string `json:"zones" doc:"Cinder availability zones: one for all machines, or one for each compute zone. Required when the same section has zones."`
	Type  string   `json:"type" deprecated:"true" doc:"Use types."`
}
