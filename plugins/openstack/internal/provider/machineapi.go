package provider

import (
	configv1 "github.com/openshift/api/config/v1"
	machinev1 "github.com/openshift/api/machine/v1"
	machinev1alpha1 "github.com/openshift/api/machine/v1alpha1"
	corev1 "k8s.io/api/core/v1"

	"github.com/capigen/capigen/plugins/openstack/internal/config"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/kube"
)

func (p *plan) machineAPI() kube.MachineAPI {
	objects := kube.MachineAPI{
		InfraID: p.InfraID,
		ControlPlaneSet: kube.ControlPlaneSet{
			ProviderSpec:   p.providerSpec(p.Master, config.Domain{}),
			FailureDomains: failureDomains(p.masterDomains),
		},
		ZoneKeys: [][]string{{"availabilityZone"}, {"rootVolume", "availabilityZone"}},
	}
	for _, domain := range p.masters {
		objects.Masters = append(objects.Masters, p.providerSpec(p.Master, domain))
	}
	for k, replicas := range sdk.Spread(p.Worker.Replicas, len(p.sets)) {
		objects.MachineSets = append(objects.MachineSets, kube.MachineSet{
			Name:         kube.MachineName(p.InfraID, p.Worker.Name, k),
			Pool:         p.Worker.Name,
			Replicas:     replicas,
			ProviderSpec: p.providerSpec(p.Worker, p.sets[k]),
			RoleLabels:   true,
		})
	}
	return objects
}

func (p *plan) providerSpec(pool config.Pool, domain config.Domain) *machinev1alpha1.OpenstackProviderSpec {
	group := p.named(pool.Name)
	spec := &machinev1alpha1.OpenstackProviderSpec{
		CloudName:        cloudName,
		CloudsSecret:     &corev1.SecretReference{Name: "openstack-cloud-credentials", Namespace: kube.MachineAPINamespace},
		UserDataSecret:   &corev1.SecretReference{Name: kube.UserDataSecret(pool.Name)},
		Flavor:           pool.Flavor.Value,
		AvailabilityZone: domain.Zone,
		Networks:         []machinev1alpha1.NetworkParam{p.firstNetwork()},
		SecurityGroups:   []machinev1alpha1.SecurityGroupParam{{Name: group}},
		ServerGroupName:  group,
		ServerMetadata:   map[string]string{"Name": group, clusterIDKey: p.InfraID},
		Tags:             []string{p.tag()},
	}
	if p.Network != nil {
		spec.PrimarySubnet = p.Network.Subnets[0].ID
	}
	for _, id := range pool.Networks.Items {
		spec.Networks = append(spec.Networks, machinev1alpha1.NetworkParam{UUID: id, NoAllowedAddressPairs: true})
	}
	for _, id := range pool.SecurityGroups.Items {
		spec.SecurityGroups = append(spec.SecurityGroups, machinev1alpha1.SecurityGroupParam{UUID: id})
	}
	if !pool.IsControlPlane() && domain.Zone != "" {
		spec.ServerGroupName += "-" + domain.Zone
	}
	if pool.VolumeSize > 0 {
		// Machine API reads SourceUUID as the image's name.
		spec.RootVolume = &machinev1alpha1.RootVolume{SourceUUID: p.image, Size: pool.VolumeSize, VolumeType: domain.VolumeType, Zone: domain.VolumeZone}
	} else {
		spec.Image = p.image
	}
	return kube.Typed(machinev1alpha1.GroupVersion, spec)
}

func (p *plan) firstNetwork() machinev1alpha1.NetworkParam {
	if p.Network == nil {
		return machinev1alpha1.NetworkParam{Subnets: []machinev1alpha1.SubnetParam{{Filter: machinev1alpha1.SubnetFilter{Tags: p.tag()}}}}
	}
	//nolint:staticcheck // the installer puts the ID in the filter
	network := machinev1alpha1.NetworkParam{Filter: machinev1alpha1.Filter{ID: p.networkID, Name: p.Network.Name}}
	for _, subnet := range p.Network.Subnets {
		network.Subnets = append(network.Subnets, machinev1alpha1.SubnetParam{Filter: machinev1alpha1.SubnetFilter{ID: subnet.ID, Name: subnet.Name}})
	}
	return network
}

// failureDomains returns nil for a control plane that leaves everything to the cloud.
func failureDomains(domains []config.Domain) *machinev1.FailureDomains {
	if len(domains) == 1 && domains[0] == (config.Domain{}) {
		return nil
	}
	all := &machinev1.FailureDomains{Platform: configv1.OpenStackPlatformType}
	for _, domain := range domains {
		one := machinev1.OpenStackFailureDomain{AvailabilityZone: domain.Zone}
		if domain.VolumeType != "" {
			one.RootVolume = &machinev1.RootVolume{AvailabilityZone: domain.VolumeZone, VolumeType: domain.VolumeType}
		}
		all.OpenStack = append(all.OpenStack, one)
	}
	return all
}
