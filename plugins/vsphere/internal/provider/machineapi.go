package provider

import (
	configv1 "github.com/openshift/api/config/v1"
	machinev1 "github.com/openshift/api/machine/v1"
	machinev1beta1 "github.com/openshift/api/machine/v1beta1"
	corev1 "k8s.io/api/core/v1"

	"github.com/capigen/capigen/plugins/vsphere/internal/config"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/kube"
)

func addMachineAPI(req *config.Request, p placement, out *sdk.Response) {
	api := kube.MachineAPI{
		InfraID:         req.InfraID,
		ControlPlaneSet: controlPlaneSet(p),
		ZoneKeys:        [][]string{{"workspace", "server"}, {"workspace", "datacenter"}, {"workspace", "resourcePool"}, {"workspace", "datastore"}},
	}
	for _, m := range p.masters {
		api.Masters = append(api.Masters, providerSpec(m))
	}
	for _, m := range p.workers {
		api.Workers = append(api.Workers, providerSpec(m))
	}
	for _, set := range p.sets {
		api.MachineSets = append(api.MachineSets, kube.MachineSet{Name: set.name, Pool: set.pool, Replicas: set.replicas, ProviderSpec: providerSpec(set.machine)})
	}
	api.AddTo(out)
}

func providerSpec(m machine) *machinev1beta1.VSphereMachineProviderSpec {
	d := m.domain
	device := machinev1beta1.NetworkDeviceSpec{NetworkName: d.Network.Value}
	if m.static != nil {
		device.Nameservers = m.static.Nameservers
		for j := range m.static.IPAddrs {
			device.AddressesFromPools = append(device.AddressesFromPools, machinev1beta1.AddressesFromPool{Group: poolGroup, Resource: poolKind, Name: poolName(j)})
		}
	}
	return kube.Typed(machinev1beta1.GroupVersion, &machinev1beta1.VSphereMachineProviderSpec{
		UserDataSecret:    &corev1.LocalObjectReference{Name: kube.UserDataSecret(m.pool)},
		CredentialsSecret: &corev1.LocalObjectReference{Name: "vsphere-cloud-credentials"},
		Template:          d.Template.Value,
		Workspace: &machinev1beta1.Workspace{
			Server:       d.Server.Value,
			Datacenter:   d.Datacenter.Value,
			Datastore:    d.Datastore.Value,
			Folder:       d.Folder.Value,
			ResourcePool: d.ResourcePool.Value,
		},
		Network:           machinev1beta1.NetworkSpec{Devices: []machinev1beta1.NetworkDeviceSpec{device}},
		NumCPUs:           m.size.CPUs,
		NumCoresPerSocket: m.size.CoresPerSocket,
		MemoryMiB:         m.size.MemoryMB,
		DiskGiB:           m.size.OSDisk.DiskSizeGB,
		TagIDs:            d.TagIDs,
	})
}

// controlPlaneSet only names the failure domains. The operator looks them up in the
// cluster's Infrastructure object, and fills in what is cleared here.
func controlPlaneSet(p placement) kube.ControlPlaneSet {
	last := p.lastMaster()
	spec := providerSpec(last)
	spec.Template, spec.Workspace = "", &machinev1beta1.Workspace{}
	if last.static == nil {
		spec.Network.Devices = nil
	} else {
		spec.Network.Devices[0].NetworkName = ""
	}

	domains := &machinev1.FailureDomains{Platform: configv1.VSpherePlatformType}
	for _, d := range p.masterDomains() {
		domains.VSphere = append(domains.VSphere, machinev1.VSphereFailureDomain{Name: d.Name.Value})
	}
	return kube.ControlPlaneSet{ProviderSpec: spec, FailureDomains: domains}
}
