package provider

import (
	"cmp"

	capv "sigs.k8s.io/cluster-api-provider-vsphere/api/govmomi/v1beta1" //nolint:staticcheck // the version that the installer writes

	"github.com/capigen/capigen/plugins/vsphere/internal/config"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/kube"
)

func addClusterAPI(req *config.Request, site *config.Site, p placement, out *sdk.Response) {
	networks := make(map[config.NetworkKey]string, len(req.Facts.Networks))
	for _, fact := range req.Facts.Networks {
		networks[fact.NetworkKey] = fact.Path
	}
	build := func(m machine, vmxKeys map[string]string) kube.Machine {
		if m.static != nil {
			vmxKeys["guestinfo.afterburn.initrd.network-kargs"] = kernelArguments(m.static)
		}
		return kube.Machine{
			Object:  vSphereMachine(m, networkPath(m.domain, networks), vmxKeys),
			Cluster: clusterName(req.InfraID, m.domain.VCenter),
		}
	}

	api := kube.ClusterAPI{
		InfraID:          req.InfraID,
		GroupVersion:     capv.GroupVersion,
		Bootstrap:        build(p.bootstrap, map[string]string{}),
		NoBootstrapLabel: true,
	}
	for _, v := range site.VCenters {
		api.Clusters = append(api.Clusters, vSphereCluster(req, v))
		api.Resources = append(api.Resources, loginSecret(req, v))
	}
	for _, m := range p.masters {
		api.Masters = append(api.Masters, build(m, map[string]string{
			"guestinfo.hostname": m.name,
			"guestinfo.domain":   req.Config.ClusterDomain(),
			"stealclock.enable":  "TRUE",
		}))
	}
	api.AddTo(out)
}

func vSphereMachine(m machine, network string, vmxKeys map[string]string) *capv.VSphereMachine {
	d := m.domain
	return &capv.VSphereMachine{Spec: capv.VSphereMachineSpec{VirtualMachineCloneSpec: capv.VirtualMachineCloneSpec{
		CloneMode:    capv.FullClone,
		Template:     d.Template.Value,
		Server:       d.Server.Value,
		Datacenter:   d.Datacenter.Value,
		Datastore:    d.Datastore.Value,
		Folder:       d.Folder.Value,
		ResourcePool: d.ResourcePool.Value,
		// DHCP4 is always on. Static addresses reach the guest as kernel arguments.
		Network:           capv.NetworkSpec{Devices: []capv.NetworkDeviceSpec{{NetworkName: network, DHCP4: true}}},
		NumCPUs:           m.size.CPUs,
		NumCoresPerSocket: m.size.CoresPerSocket,
		MemoryMiB:         m.size.MemoryMB,
		DiskGiB:           m.size.OSDisk.DiskSizeGB,
		CustomVMXKeys:     vmxKeys,
	}}}
}

// networkPath returns the inventory path of the domain's port group. A bare name
// could match one in another cluster.
func networkPath(d *config.Domain, known map[config.NetworkKey]string) string {
	key, byName := d.NetworkKey()
	if !byName {
		return key.Name
	}
	return cmp.Or(known[key], key.ComputeCluster+"/"+key.Name)
}
