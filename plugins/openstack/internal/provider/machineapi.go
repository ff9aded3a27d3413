package provider

import (
	configv1 "github.com/openshift/api/config/v1"
	machinev1 "github.com/openshift/api/machine/v1"
	machinev1alpha1 "github.com/openshift/api/machine/v1alpha1"
	corev1 "k8s.io/api/core/v1"

	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/kube"
)

func (p *plan) machineAPI() kube.MachineAPI {
	objects := kube.NewMachineAPI(&p.Request.Cluster)
	objects.ControlPlaneSet = kube.ControlPlaneSet{
		ProviderSpec:   p.providerSpec(p.controlPlane, domain{}),
		FailureDomains: failureDomains(p.controlPlane.domains),
	}
	for i := range int(p.controlPlane.Replicas) {
		objects.Masters = append(objects.Masters, p.providerSpec(p.controlPlane, cycle(p.controlPlane.domains, i)))
	}
	for _, pool := range p.compute {
		for i, replicas := range sdk.Spread(pool.Replicas, len(pool.domains)) {
			objects.MachineSets = append(objects.MachineSets, kube.MachineSet{
				Name:         kube.MachineName(p.InfraID, pool.Name, i),
				Pool:         pool.Name,
				Replicas:     replicas,
				ProviderSpec: p.providerSpec(pool, pool.domains[i]),
				RoleLabels:   true,
			})
		}
	}
	return objects
}

func (p *plan) providerSpec(pool placedPool, d domain) *machinev1alpha1.OpenstackProviderSpec {
	group := p.name(pool.Name)
	spec := &machinev1alpha1.OpenstackProviderSpec{
		CloudName:        cloudName,
		CloudsSecret:     &corev1.SecretReference{Name: "openstack-cloud-credentials", Namespace: kube.MachineAPINamespace},
		UserDataSecret:   &corev1.SecretReference{Name: kube.UserDataSecret(pool.Name)},
		Flavor:           pool.Platform.Type,
		AvailabilityZone: d.zone,
		ConfigDrive:      p.configDrive,
		Networks:         []machinev1alpha1.NetworkParam{p.firstNetwork()},
		SecurityGroups:   []machinev1alpha1.SecurityGroupParam{{Name: group}},
		ServerGroupName:  group,
		ServerMetadata:   map[string]string{"Name": group, clusterIDKey: p.InfraID},
		Tags:             []string{p.tag()},
	}
	if p.Network != nil {
		spec.PrimarySubnet = p.Network.Subnets[0].ID
	}
	for _, id := range pool.Platform.AdditionalNetworkIDs {
		spec.Networks = append(spec.Networks, additionalNetwork(id))
	}
	for _, id := range pool.Platform.AdditionalSecurityGroupIDs {
		spec.SecurityGroups = append(spec.SecurityGroups, machinev1alpha1.SecurityGroupParam{UUID: id})
	}
	if !pool.IsControlPlane() && d.zone != "" {
		spec.ServerGroupName += "-" + d.zone
	}
	if volume := pool.Platform.RootVolume; volume != nil {
		// Machine API reads SourceUUID as the image's name.
		spec.RootVolume = &machinev1alpha1.RootVolume{SourceUUID: p.image, Size: volume.Size, VolumeType: d.volumeType, Zone: d.volumeZone}
	} else {
		spec.Image = p.image
	}
	return kube.Typed(machinev1alpha1.GroupVersion, spec)
}

func additionalNetwork(id string) machinev1alpha1.NetworkParam {
	return machinev1alpha1.NetworkParam{UUID: id, NoAllowedAddressPairs: true}
}

func (p *plan) firstNetwork() machinev1alpha1.NetworkParam {
	if p.Network == nil {
		return machinev1alpha1.NetworkParam{Subnets: []machinev1alpha1.SubnetParam{{Filter: machinev1alpha1.SubnetFilter{Tags: p.tag()}}}}
	}
	//nolint:staticcheck // the installer puts the ID in the filter
	network := machinev1alpha1.NetworkParam{Filter: machinev1alpha1.Filter{ID: p.networkID, Name: p.Network.Name}}
	for _, subnet := range p.Network.Subnets {
		filter := machinev1alpha1.SubnetFilter{ID: subnet.ID, Name: subnet.Name}
		network.Subnets = append(network.Subnets, machinev1alpha1.SubnetParam{Filter: filter})
	}
	return network
}

// failureDomains returns nil for a control plane that leaves everything to the cloud.
func failureDomains(domains []domain) *machinev1.FailureDomains {
	if len(domains) == 1 && domains[0] == (domain{}) {
		return nil
	}
	all := &machinev1.FailureDomains{Platform: configv1.OpenStackPlatformType}
	for _, d := range domains {
		one := machinev1.OpenStackFailureDomain{AvailabilityZone: d.zone}
		if d.volumeType != "" {
			one.RootVolume = &machinev1.RootVolume{AvailabilityZone: d.volumeZone, VolumeType: d.volumeType}
		}
		all.OpenStack = append(all.OpenStack, one)
	}
	return all
}
