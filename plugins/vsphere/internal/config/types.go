package config

import "github.com/capigen/capigen/sdk"

// Platform is platform.vsphere.
type Platform struct {
	VCenters       []VCenterSpec `json:"vcenters" doc:"The vCenters that hold the cluster. In 4.17, more than one needs the feature gate VSphereMultiVCenters."`
	FailureDomains []DomainSpec  `json:"failureDomains" doc:"The places where machines can run."`
	Hosts          []Host        `json:"hosts" doc:"Static addresses, in place of DHCP: one entry for the bootstrap machine, and one for each control-plane and compute machine."`
	sdk.VIPFields
	sdk.DNSRecordsFields

	DiskType       string          `json:"diskType" enum:"thin,thick,eagerZeroedThick" doc:"How the installer provisions the disk of the template that it imports. No effect on the objects."`
	ClusterOSImage string          `json:"clusterOSImage" doc:"Where the installer gets the OVA. From 4.21 it excludes topology.template. No effect on the objects."`
	NodeNetworking *NodeNetworking `json:"nodeNetworking" doc:"How the cloud controller chooses the addresses of a node. In 4.18 and 4.19 it needs the feature gate VSphereMultiNetworks. No effect on the objects."`

	VCenter          string `json:"vCenter" deprecated:"true" doc:"Use vcenters[0].server."`
	Username         string `json:"username" deprecated:"true" secret:"true" doc:"Use vcenters[0].user."`
	Password         string `json:"password" deprecated:"true" secret:"true" doc:"Use vcenters[0].password."`
	Datacenter       string `json:"datacenter" deprecated:"true" doc:"Use failureDomains[].topology.datacenter."`
	Cluster          string `json:"cluster" deprecated:"true" doc:"Use failureDomains[].topology.computeCluster."`
	DefaultDatastore string `json:"defaultDatastore" deprecated:"true" doc:"Use failureDomains[].topology.datastore."`
	Network          string `json:"network" deprecated:"true" doc:"Use failureDomains[].topology.networks."`
	Folder           string `json:"folder" deprecated:"true" doc:"Use failureDomains[].topology.folder."`
	ResourcePool     string `json:"resourcePool" deprecated:"true" doc:"Use failureDomains[].topology.resourcePool."`
}

// VCenterSpec is an entry of vcenters, as written.
type VCenterSpec struct {
	Server      string   `json:"server" required:"true" doc:"Host name in lowercase, or IP address, with no scheme and no port."`
	Port        int      `json:"port" min:"0" max:"65535" default:"443" doc:"Port that capigen discover connects to. No object carries it."`
	User        string   `json:"user" secret:"true" doc:"Name to log in with; $VSPHERE_USERNAME when absent. Needed only to write Secrets and for capigen discover."`
	Password    string   `json:"password" secret:"true" doc:"The user's password; $VSPHERE_PASSWORD when absent. Needed only to write Secrets and for capigen discover."`
	Datacenters []string `json:"datacenters" required:"true" doc:"The datacenters that the cluster uses. From 4.22 it must list that of each failure domain. No effect on the objects."`
}

// DomainSpec is an entry of failureDomains, as written.
type DomainSpec struct {
	Name       string   `json:"name" required:"true" doc:"What a pool's zones and a host's failureDomain call this failure domain."`
	Region     string   `json:"region" required:"true" doc:"Name of a vCenter tag in the category openshift-region."`
	Zone       string   `json:"zone" required:"true" doc:"Name of a vCenter tag in the category openshift-zone. From 4.20 a region has each zone once."`
	Server     string   `json:"server" doc:"The server of one of vcenters. Required, unless the deprecated vCenter supplies it."`
	Topology   Topology `json:"topology" doc:"The objects in vCenter's inventory that the machines use."`
	RegionType string   `json:"regionType" doc:"The kind of object that carries the region's tag: Datacenter, or ComputeCluster for a zone that is a host group. Give it together with zoneType. Ignored before 4.19."`
	ZoneType   string   `json:"zoneType" enum:"ComputeCluster,HostGroup" enumSince:"HostGroup=4.19" doc:"The kind of object that carries the zone's tag. Until 4.21, HostGroup needs the feature gate VSphereHostVMGroupZonal."`
}

// The values of regionType and zoneType.
const (
	typeDatacenter = "Datacenter"
	typeCluster    = "ComputeCluster"
	typeHostGroup  = "HostGroup"
)

// Topology is a failure domain's place in the inventory, as written.
type Topology struct {
	Datacenter     string   `json:"datacenter" doc:"The datacenter's name, or its path if it is in a folder. Required, unless the deprecated datacenter supplies it."`
	ComputeCluster string   `json:"computeCluster" required:"true" doc:"Path of the cluster, as /<datacenter>/host/<cluster>. A short name is expanded, with a warning."`
	Datastore      string   `json:"datastore" required:"true" doc:"Path of the datastore, as /<datacenter>/datastore/<name>. A short name is expanded, with a warning."`
	Networks       []string `json:"networks" required:"true" doc:"Port groups, by name or by path: one for each network interface. 4.17 takes one, and later releases up to 10. In 4.18 and 4.19, several need the feature gate VSphereMultiNetworks."`
	ResourcePool   string   `json:"resourcePool" doc:"Full path of the resource pool; <computeCluster>/Resources when absent."`
	Folder         string   `json:"folder" doc:"Path of the machines' folder, as /<datacenter>/vm/<folder>; /<datacenter>/vm/<infra ID> when absent. A short name is expanded, with a warning."`
	Template       string   `json:"template" doc:"Name or path of the virtual machine or template to clone; <infra ID>-rhcos-<name> when absent, or <infra ID>-rhcos-<region>-<zone> before 4.19."`
	TagIDs         []string `json:"tagIDs" doc:"Up to 10 tags for the Machine API machines, each as urn:vmomi:InventoryServiceTag:<UUID>:GLOBAL."`
	HostGroup      string   `json:"hostGroup" since:"4.19" allowEmpty:"true" doc:"The compute cluster's DRS group of ESXi hosts that makes up the zone. Required with zoneType: HostGroup."`
}

// A Role is the kind of machine that a [Host] is for.
type Role string

// The roles.
const (
	RoleBootstrap    Role = "bootstrap"
	RoleControlPlane Role = "control-plane"
	RoleCompute      Role = "compute"
)

// RoleOf returns the role of a pool's machines.
func RoleOf(pool Pool) Role {
	if pool.IsControlPlane() {
		return RoleControlPlane
	}
	return RoleCompute
}

// A Host is the static addresses of one machine.
type Host struct {
	Role          Role          `json:"role" required:"true" enum:"bootstrap,control-plane,compute" doc:"The kind of machine. The hosts of a role go to its machines in file order."`
	FailureDomain string        `json:"failureDomain" doc:"Name of the failure domain to put the machine in, whatever its pool's zones. The bootstrap machine always joins the first control-plane machine."`
	NetworkDevice NetworkDevice `json:"networkDevice" required:"true" doc:"The settings of the machine's network interface."`
}

// NetworkDevice is the settings of a [Host]'s network interface.
type NetworkDevice struct {
	IPAddrs     []string `json:"ipAddrs" required:"true" doc:"Addresses of either family, each with its prefix length, such as 192.0.2.10/24."`
	Gateway     string   `json:"gateway" doc:"Address of the default gateway."`
	Nameservers []string `json:"nameservers" doc:"Addresses of up to 3 DNS servers."`
}

// NodeNetworking configures the cloud controller. It is only validated.
type NodeNetworking struct {
	External NodeAddresses `json:"external" doc:"How a node's external address is chosen."`
	Internal NodeAddresses `json:"internal" doc:"How a node's internal address is chosen."`
}

// NodeAddresses chooses among the addresses of a node.
type NodeAddresses struct {
	Network                  string   `json:"network" doc:"Name of the port group that has the address."`
	NetworkSubnetCIDR        []string `json:"networkSubnetCidr" doc:"Networks that the address may be in."`
	ExcludeNetworkSubnetCIDR []string `json:"excludeNetworkSubnetCidr" doc:"Networks that the address may not be in."`
}

// Machine is a pool's platform.vsphere, and defaultMachinePlatform.
type Machine struct {
	CPUs           int32      `json:"cpus" min:"0" default:"4" doc:"Number of virtual processors: a multiple of coresPerSocket."`
	CoresPerSocket int32      `json:"coresPerSocket" min:"0" default:"4" doc:"Number of cores in each virtual socket."`
	MemoryMB       int64      `json:"memoryMB" min:"0" default:"16384" doc:"Memory, in MiB."`
	OSDisk         OSDisk     `json:"osDisk" doc:"The disk that holds the operating system."`
	Zones          []string   `json:"zones" doc:"Names of the failure domains to spread over, in order; all of them when absent. A pool that has a vsphere section of its own does not inherit this list."`
	DataDisks      []DataDisk `json:"dataDisks" since:"4.19" allowEmpty:"true" doc:"Up to 29 further disks. In 4.19, a pool's own list needs the feature gate VSphereMultiDisk."`
}

// OSDisk is the disk that holds the operating system.
type OSDisk struct {
	DiskSizeGB int32 `json:"diskSizeGB" min:"0" default:"120" doc:"Size, in GiB."`
}

// A DataDisk is a further disk of each machine in a pool.
type DataDisk struct {
	Name             string `json:"name" required:"true" doc:"Up to 80 letters, digits, hyphens and underscores, with a letter or digit at each end. diskSetup refers to it as platformDiskID."`
	SizeGiB          int32  `json:"sizeGiB" required:"true" min:"1" max:"16384" doc:"Size, in GiB."`
	ProvisioningMode string `json:"provisioningMode" enum:"Thin,Thick,EagerlyZeroed" doc:"How the disk's space is allocated; as the storage policy says when absent."`
}
