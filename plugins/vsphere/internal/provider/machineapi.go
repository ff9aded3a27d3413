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

func (p *plan) machineAPI() kube.MachineAPI {
	api := kube.MachineAPI{
		InfraID:         p.InfraID,
		ControlPlaneSet: p.controlPlaneSet(),
		Objects:         p.addresses(p.controlPlane),
	}
	for _, key := range []string{"server", "datacenter", "resourcePool", "datastore"} {
		api.ZoneKeys = append(api.ZoneKeys, []string{"workspace", key})
	}
	for _, m := range p.controlPlane.machines {
		api.Masters = append(api.Masters, p.providerSpec(p.controlPlane, m))
	}
	for _, pool := range p.compute {
		for _, m := range pool.machines {
			api.Workers = append(api.Workers, p.providerSpec(pool, m))
		}
		api.MachineSets = append(api.MachineSets, p.machineSets(pool)...)
		api.Objects = append(api.Objects, p.addresses(pool)...)
	}
	return api
}

func (p *plan) machineSets(pool placedPool) (sets []kube.MachineSet) {
	total := pool.Replicas
	var static *config.NetworkDevice
	if p.staticAddresses() {
		total = 0
		// A machine that a set adds later claims one address, which is not known yet.
		static = &config.NetworkDevice{IPAddrs: make([]string, 1)}
		if len(pool.machines) > 0 {
			static.Nameservers = pool.machines[0].static.Nameservers
		}
	}
	for i, replicas := range sdk.Spread(total, len(pool.zones)) {
		sets = append(sets, kube.MachineSet{
			Name:         kube.MachineName(p.InfraID, pool.Name, i),
			Pool:         pool.Name,
			Replicas:     replicas,
			ProviderSpec: p.providerSpec(pool, placedMachine{pool.zones[i], static}),
		})
	}
	return sets
}

func (p *plan) providerSpec(pool placedPool, m placedMachine) *machinev1beta1.VSphereMachineProviderSpec {
	d, size := m.domain, pool.Platform
	device := machinev1beta1.NetworkDeviceSpec{NetworkName: d.Network.Value}
	if m.static != nil {
		device.Nameservers = m.static.Nameservers
		for i := range m.static.IPAddrs {
			device.AddressesFromPools = append(device.AddressesFromPools,
				machinev1beta1.AddressesFromPool{Group: ipPoolGroup, Resource: ipPoolKind, Name: ipPoolName(i)})
		}
	}
	return kube.Typed(machinev1beta1.GroupVersion, &machinev1beta1.VSphereMachineProviderSpec{
		UserDataSecret:    &corev1.LocalObjectReference{Name: kube.UserDataSecret(pool.Name)},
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
		NumCPUs:           size.CPUs,
		NumCoresPerSocket: size.CoresPerSocket,
		MemoryMiB:         size.MemoryMB,
		DiskGiB:           size.OSDisk.DiskSizeGB,
		TagIDs:            d.TagIDs,
	})
}

// controlPlaneSet only names the failure domains. The operator looks them up in the
// cluster's Infrastructure object, and fills in what is cleared here.
func (p *plan) controlPlaneSet() kube.ControlPlaneSet {
	last := p.lastMaster()
	spec := p.providerSpec(p.controlPlane, last)
	spec.Template, spec.Workspace = "", &machinev1beta1.Workspace{}
	if last.static == nil {
		spec.Network.Devices = nil
	} else {
		spec.Network.Devices[0].NetworkName = ""
	}

	domains := &machinev1.FailureDomains{Platform: configv1.VSpherePlatformType}
	for _, d := range p.controlPlane.domains() {
		domains.VSphere = append(domains.VSphere, machinev1.VSphereFailureDomain{Name: d.Name.Value})
	}
	return kube.ControlPlaneSet{ProviderSpec: spec, FailureDomains: domains}
}
