package config

import (
	"encoding/json"
	"net/netip"

	"github.com/capigen/capigen/sdk"
)

// Platform is platform.baremetal. Only Hosts reaches an object; the rest is checked.
type Platform struct {
	Hosts []HostSpec `json:"hosts" doc:"The servers: one for each machine, and any spares. If none has a bmc.address, the config is for the agent-based installer, and gives no object."`
	sdk.VIPFields
	sdk.DNSRecordsFields

	ProvisioningNetwork          string       `json:"provisioningNetwork" enum:"Managed,Unmanaged,Disabled" doc:"Who serves DHCP on the network that hosts boot from: the cluster (Managed, the default) or you. With Disabled there is no such network, and hosts boot from virtual media."`
	ProvisioningNetworkCIDR      netip.Prefix `json:"provisioningNetworkCIDR" doc:"The provisioning network; 172.22.0.0/24 when absent. It may overlap no machine network."`
	BootstrapProvisioningIP      string       `json:"bootstrapProvisioningIP" doc:"Address of the provisioning services on the bootstrap machine; the provisioning network's plus 2 when absent."`
	ClusterProvisioningIP        string       `json:"clusterProvisioningIP" doc:"Address of the provisioning services in the cluster; the provisioning network's plus 3 when absent."`
	ProvisioningDHCPRange        string       `json:"provisioningDHCPRange" doc:"The addresses that hosts are given, as FIRST,LAST. A Managed network's default is from its address plus 10 to its last but one."`
	ProvisioningNetworkGateway   string       `json:"provisioningNetworkGateway" since:"4.22" noEffect:"true" doc:"The router that a Managed network's DHCP announces."`
	ProvisioningNetworkInterface string       `json:"provisioningNetworkInterface" doc:"Name of the control plane's interface on the provisioning network."`

	LibvirtURI                     string `json:"libvirtURI" default:"qemu:///system" doc:"The hypervisor that runs the bootstrap machine."`
	ExternalBridge                 string `json:"externalBridge" default:"baremetal" doc:"The hypervisor's bridge to the machine network."`
	ProvisioningBridge             string `json:"provisioningBridge" default:"provisioning" doc:"The hypervisor's bridge to the provisioning network."`
	ExternalMACAddress             string `json:"externalMACAddress" doc:"The bootstrap machine's MAC address on the machine network; random when absent."`
	ProvisioningMACAddress         string `json:"provisioningMACAddress" doc:"The bootstrap machine's MAC address on the provisioning network; random when absent."`
	BootstrapExternalStaticIP      string `json:"bootstrapExternalStaticIP" doc:"The bootstrap machine's address, in place of DHCP. Give it with the gateway and the DNS server."`
	BootstrapExternalStaticGateway string `json:"bootstrapExternalStaticGateway" doc:"Address of the bootstrap machine's gateway, with a static address."`
	BootstrapExternalStaticDNS     string `json:"bootstrapExternalStaticDNS" doc:"Address of the bootstrap machine's DNS server, with a static address."`
	BootstrapOSImage               string `json:"bootstrapOSImage" doc:"URL of the bootstrap machine's image, with ?sha256=<hash>. Deprecated from 4.22."`
	ClusterOSImage                 string `json:"clusterOSImage" doc:"URL of the hosts' image, with ?sha256=<hash>. No Machine names it. Deprecated from 4.22."`

	AdditionalNTPServers []string `json:"additionalNTPServers" doc:"Names or addresses of further time servers, for the hosts while they are provisioned."`
	BMCVerifyCA          string   `json:"bmcVerifyCA" since:"4.21" noEffect:"true" doc:"PEM certificates by which the BMCs' own are verified."`

	ProvisioningHostIP       string `json:"provisioningHostIP" deprecated:"true" doc:"Use clusterProvisioningIP."`
	ProvisioningDHCPExternal bool   `json:"provisioningDHCPExternal" deprecated:"true" doc:"Use provisioningNetwork: Unmanaged."`
}

// The values of provisioningNetwork.
const (
	networkManaged   = "Managed"
	networkUnmanaged = "Unmanaged"
	networkDisabled  = "Disabled"
)

// HostSpec is an entry of hosts, as written. No tag makes a field required, since the
// agent-based installer needs none.
type HostSpec struct {
	Name            string           `json:"name" doc:"A DNS name for the BareMetalHost, which also starts the names of its Secrets. Required."`
	Role            string           `json:"role" enum:"master,worker,arbiter" enumSince:"arbiter=4.19" doc:"The pool that the host is for. Hosts with no role fill the control plane, then the arbiter, and the rest are workers."`
	BMC             BMC              `json:"bmc" doc:"The management controller, which powers the host on and off."`
	BootMACAddress  string           `json:"bootMACAddress" doc:"MAC address of the interface that the host boots from, such as 00:00:5e:00:53:01. Required."`
	BootMode        string           `json:"bootMode" enum:"UEFI,UEFISecureBoot,legacy" doc:"How the firmware boots; UEFI when absent. Not every kind of BMC can turn on secure boot."`
	HardwareProfile string           `json:"hardwareProfile" doc:"An old way to choose the root disk. Prefer rootDeviceHints."`
	RootDeviceHints *RootDeviceHints `json:"rootDeviceHints" doc:"Chooses the disk to install on: one that matches every hint."`
	NetworkConfig   json.RawMessage  `json:"networkConfig" doc:"The host's network settings, as a mapping in NMState's format. They go into a Secret."`
}

// BMC is a host's baseboard management controller.
type BMC struct {
	Address                        string `json:"address" doc:"A URL whose scheme names the driver, such as redfish-virtualmedia://192.0.2.10/redfish/v1/Systems/1. A bare host or host:port means ipmi. Required."`
	Username                       string `json:"username" secret:"true" doc:"Name to log in with; $BMC_USERNAME_<HOST> or else $BMC_USERNAME when absent. Needed only to write Secrets."`
	Password                       string `json:"password" secret:"true" doc:"The user's password; $BMC_PASSWORD_<HOST> or else $BMC_PASSWORD when absent. Needed only to write Secrets."`
	DisableCertificateVerification bool   `json:"disableCertificateVerification" doc:"Whether to trust any certificate that the BMC has."`
}

// RootDeviceHints describes a disk.
type RootDeviceHints struct {
	DeviceName         string `json:"deviceName" doc:"The disk's path, as /dev/<name> or /dev/disk/by-path/<name>."`
	HCTL               string `json:"hctl" doc:"Its SCSI address, such as 0:0:0:0."`
	Model              string `json:"model" doc:"Part of its model's name."`
	Vendor             string `json:"vendor" doc:"Part of its vendor's name."`
	SerialNumber       string `json:"serialNumber" doc:"Its serial number."`
	MinSizeGigabytes   int    `json:"minSizeGigabytes" min:"0" doc:"The least size that it has."`
	WWN                string `json:"wwn" doc:"Its World Wide Name."`
	WWNWithExtension   string `json:"wwnWithExtension" doc:"Its World Wide Name with the vendor's extension. Not for the agent-based installer."`
	WWNVendorExtension string `json:"wwnVendorExtension" doc:"That extension alone. Not for the agent-based installer."`
	Rotational         *bool  `json:"rotational" doc:"Whether it spins; either when absent."`
}

// Machine is a pool's platform.baremetal, and defaultMachinePlatform. It has no keys.
type Machine struct{}

// Facts is empty: the config says all that the objects need.
type Facts struct{}
