package provider

import (
	"cmp"
	"fmt"
	"net"
	"net/netip"
	"strconv"
	"strings"

	capv "sigs.k8s.io/cluster-api-provider-vsphere/api/govmomi/v1beta1" //nolint:staticcheck // the version that the installer writes

	"github.com/capigen/capigen/plugins/vsphere/internal/config"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/kube"
)

func (p *plan) clusterAPI(creds credentials) kube.ClusterAPI {
	api := kube.NewClusterAPI(&p.Request.Cluster)
	api.GroupVersion = capv.GroupVersion
	api.Bootstrap = p.machine(p.bootstrap, map[string]string{})
	api.NoBootstrapLabel = true
	for _, v := range p.VCenters {
		api.Clusters = append(api.Clusters, p.cluster(v))
		api.Resources = append(api.Resources, creds.secret(v))
	}
	for _, d := range p.Domains {
		if d.IsHostGroup() {
			api.Resources = append(api.Resources, p.failureDomain(d), p.deploymentZone(d))
		}
	}
	for i, m := range p.controlPlane.machines {
		api.Masters = append(api.Masters, p.machine(m, map[string]string{
			"guestinfo.hostname": kube.MachineName(p.InfraID, sdk.PoolMaster, i),
			"guestinfo.domain":   p.Config.ClusterDomain(),
			"stealclock.enable":  "TRUE",
		}))
	}
	return api
}

func (p *plan) machine(m placedMachine, vmxKeys map[string]string) kube.Machine {
	if m.static != nil {
		vmxKeys["guestinfo.afterburn.initrd.network-kargs"] = kernelArguments(m.static)
	}
	d, settings := m.domain, p.controlPlane.Platform
	spec := capv.VSphereMachineSpec{VirtualMachineCloneSpec: capv.VirtualMachineCloneSpec{
		CloneMode:         capv.FullClone,
		Template:          d.Template.Value,
		Server:            d.Server.Value,
		Datacenter:        d.Datacenter.Value,
		Datastore:         d.Datastore.Value,
		Folder:            d.Folder.Value,
		ResourcePool:      d.ResourcePool.Value,
		NumCPUs:           settings.CPUs,
		NumCoresPerSocket: settings.CoresPerSocket,
		MemoryMiB:         settings.MemoryMB,
		DiskGiB:           settings.OSDisk.DiskSizeGB,
		CustomVMXKeys:     vmxKeys,
	}}
	for _, network := range d.Networks {
		// DHCP4 is always on. Static addresses reach the guest as kernel arguments.
		spec.Network.Devices = append(spec.Network.Devices, capv.NetworkDeviceSpec{NetworkName: p.networkPath(d, network), DHCP4: true})
	}
	for _, disk := range settings.DataDisks {
		spec.DataDisks = append(spec.DataDisks,
			capv.VSphereDisk{Name: disk.Name, SizeGiB: disk.SizeGiB, ProvisioningMode: capv.ProvisioningMode(disk.ProvisioningMode)})
	}
	if d.IsHostGroup() {
		spec.FailureDomain = &d.Name.Value
	}
	return kube.Machine{Object: &capv.VSphereMachine{Spec: spec}, Cluster: p.clusterName(d.VCenter)}
}

// networkPath returns the inventory path of one of the domain's port groups. A bare name
// could match one in another cluster.
func (p *plan) networkPath(d *config.Domain, network config.Setting) string {
	key, byName := d.NetworkKey(network)
	if !byName {
		return key.Name
	}
	return cmp.Or(p.networks[key], key.ComputeCluster+"/"+key.Name)
}

// kernelArguments returns a device's settings in the form that dracut reads at first boot.
func kernelArguments(device *config.NetworkDevice) string {
	var words []string
	for _, text := range device.IPAddrs {
		prefix := netip.MustParsePrefix(text)
		address, mask, gateway := prefix.Addr().String(), strconv.Itoa(prefix.Bits()), ""
		if prefix.Addr().Is4() {
			mask = net.IP(net.CIDRMask(prefix.Bits(), 32)).String()
		}
		if isIPv6(device.Gateway) == isIPv6(address) {
			gateway = device.Gateway
		}
		words = append(words, fmt.Sprintf("ip=%s::%s:%s:::none", bracketed(address), bracketed(gateway), mask))
	}
	for _, server := range device.Nameservers {
		words = append(words, "nameserver="+bracketed(server))
	}
	return strings.Join(words, " ")
}

func isIPv6(address string) bool { return strings.Contains(address, ":") }

func bracketed(address string) string {
	if isIPv6(address) {
		return "[" + address + "]"
	}
	return address
}
