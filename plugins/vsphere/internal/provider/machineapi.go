package provider

import (
	configv1 "github.com/openshift/api/config/v1"
	machinev1 "github.com/openshift/api/machine/v1"
	machinev1beta1 "github.com/openshift/api/machine/v1beta1"
	corev1 "k8s.io/api/core/v1"

	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/kube"
)

const credentialsSecret = "vsphere-cloud-credentials" //nolint:gosec // only its name

func (p *plan) machineAPI() kube.MachineAPI {
	api := kube.NewMachineAPI(&p.Request.Cluster)
	api.ControlPlaneSet = p.controlPlaneSet()
	for _, m := range p.controlPlane.machines {
		api.Masters = append(api.Masters, p.providerSpec(p.controlPlane, m))
	}
	for _, pool := range p.compute {
		for _, m := range pool.machines {
			api.Workers = append(api.Workers, p.providerSpec(pool, m))
		}
		api.MachineSets = append(api.MachineSets, p.machineSets(pool)...)
	}
	return api
}

func (p *plan) machineSets(pool placedPool) (sets []kube.MachineSet) {
	total := pool.Replicas
	if p.staticAddresses() {
		total = 0
	}
	for i, replicas := range sdk.Spread(total, len(pool.zones)) {
		spec := p.providerSpec(pool, placedMachine{domain: pool.zones[i]})
		if p.staticAddresses() {
			claimLater(spec.Network.Devices, pool)
		}
		name := kube.MachineName(p.InfraID, pool.Name, i)
		sets = append(sets, kube.MachineSet{Name: name, Pool: pool.Name, Zone: pool.zones[i].Name.Value, Replicas: replicas, ProviderSpec: spec})
	}
	return sets
}

// claimLater makes each machine that a set adds claim one address for each device.
func claimLater(devices []machinev1beta1.NetworkDeviceSpec, pool placedPool) {
	for i := range devices {
		devices[i].AddressesFromPools = []machinev1beta1.AddressesFromPool{fromIPPool(i)}
		if len(pool.machines) > 0 {
			devices[i].Nameservers = pool.machines[0].static.Nameservers
		}
	}
}

func fromIPPool(i int) machinev1beta1.AddressesFromPool {
	return machinev1beta1.AddressesFromPool{Group: ipPoolGroup, Resource: ipPoolKind, Name: ipPoolName(i)}
}

func (p *plan) providerSpec(pool placedPool, m placedMachine) *machinev1beta1.VSphereMachineProviderSpec {
	d, settings := m.domain, pool.Platform
	spec := kube.Typed(machinev1beta1.GroupVersion, &machinev1beta1.VSphereMachineProviderSpec{
		UserDataSecret:    &corev1.LocalObjectReference{Name: kube.UserDataSecret(pool.Name)},
		CredentialsSecret: &corev1.LocalObjectReference{Name: credentialsSecret},
		Template:          d.Template.Value,
		Workspace: &machinev1beta1.Workspace{
			Server:       d.Server.Value,
			Datacenter:   d.Datacenter.Value,
			Datastore:    d.Datastore.Value,
			Folder:       d.Folder.Value,
			ResourcePool: d.ResourcePool.Value,
		},
		NumCPUs:           settings.CPUs,
		NumCoresPerSocket: settings.CoresPerSocket,
		MemoryMiB:         settings.MemoryMB,
		DiskGiB:           settings.OSDisk.DiskSizeGB,
		TagIDs:            d.TagIDs,
	})
	for _, network := range d.Networks {
		spec.Network.Devices = append(spec.Network.Devices, machinev1beta1.NetworkDeviceSpec{NetworkName: network.Value})
	}
	if m.static != nil {
		first := &spec.Network.Devices[0]
		first.Nameservers = m.static.Nameservers
		for i := range m.static.IPAddrs {
			first.AddressesFromPools = append(first.AddressesFromPools, fromIPPool(i))
		}
	}
	for _, disk := range settings.DataDisks {
		mode := machinev1beta1.ProvisioningMode(disk.ProvisioningMode)
		spec.DataDisks = append(spec.DataDisks, machinev1beta1.VSphereDisk{Name: disk.Name, SizeGiB: disk.SizeGiB, ProvisioningMode: mode})
	}
	if d.IsHostGroup() {
		spec.Workspace.VMGroup = p.VMGroup(d)
	}
	return spec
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
		spec.Network.Devices = spec.Network.Devices[:1]
		spec.Network.Devices[0].NetworkName = ""
	}

	domains := &machinev1.FailureDomains{Platform: configv1.VSpherePlatformType}
	for _, d := range p.controlPlane.domains() {
		domains.VSphere = append(domains.VSphere, machinev1.VSphereFailureDomain{Name: d.Name.Value})
	}
	return kube.ControlPlaneSet{ProviderSpec: spec, FailureDomains: domains}
}
