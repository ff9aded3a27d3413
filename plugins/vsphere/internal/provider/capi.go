package provider

import (
	"cmp"

	capv "sigs.k8s.io/cluster-api-provider-vsphere/api/govmomi/v1beta1" //nolint:staticcheck // the version that the installer writes

	"github.com/capigen/capigen/plugins/vsphere/internal/config"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/kube"
)

func (p *plan) clusterAPI(creds credentials) kube.ClusterAPI {
	api := kube.ClusterAPI{
		InfraID:          p.InfraID,
		GroupVersion:     capv.GroupVersion,
		Bootstrap:        p.machine(p.bootstrap, map[string]string{}),
		NoBootstrapLabel: true,
	}
	for _, v := range p.VCenters {
		api.Clusters = append(api.Clusters, p.cluster(v))
		api.Resources = append(api.Resources, creds.secret(v))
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
	d, size := m.domain, p.controlPlane.Platform
	spec := capv.VSphereMachineSpec{VirtualMachineCloneSpec: capv.VirtualMachineCloneSpec{
		CloneMode:    capv.FullClone,
		Template:     d.Template.Value,
		Server:       d.Server.Value,
		Datacenter:   d.Datacenter.Value,
		Datastore:    d.Datastore.Value,
		Folder:       d.Folder.Value,
		ResourcePool: d.ResourcePool.Value,
		// DHCP4 is always on. Static addresses reach the guest as kernel arguments.
		Network:           capv.NetworkSpec{Devices: []capv.NetworkDeviceSpec{{NetworkName: p.networkPath(d), DHCP4: true}}},
		NumCPUs:           size.CPUs,
		NumCoresPerSocket: size.CoresPerSocket,
		MemoryMiB:         size.MemoryMB,
		DiskGiB:           size.OSDisk.DiskSizeGB,
		CustomVMXKeys:     vmxKeys,
	}}
	return kube.Machine{Object: &capv.VSphereMachine{Spec: spec}, Cluster: p.clusterName(d.VCenter)}
}

// networkPath returns the inventory path of the domain's port group. A bare name
// could match one in another cluster.
func (p *plan) networkPath(d *config.Domain) string {
	key, byName := d.NetworkKey()
	if !byName {
		return key.Name
	}
	return cmp.Or(p.networks[key], key.ComputeCluster+"/"+key.Name)
}
