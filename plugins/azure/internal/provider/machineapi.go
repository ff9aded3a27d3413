package provider

import (
	configv1 "github.com/openshift/api/config/v1"
	machinev1 "github.com/openshift/api/machine/v1"
	machinev1beta1 "github.com/openshift/api/machine/v1beta1"
	corev1 "k8s.io/api/core/v1"

	"github.com/capigen/capigen/plugins/azure/internal/config"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/kube"
)

func (p *plan) machineAPI() kube.MachineAPI {
	objects := kube.MachineAPI{InfraID: p.InfraID, ControlPlaneSet: p.controlPlaneSet(), ZoneKeys: [][]string{{"location"}, {"zone"}}}
	for i := range int(p.controlPlane.Replicas) {
		objects.Masters = append(objects.Masters, p.providerSpec(p.controlPlane, p.controlPlane.zoneOf(i)))
	}
	for _, pool := range p.compute {
		for i, replicas := range sdk.Spread(pool.Replicas, len(pool.zones)) {
			objects.MachineSets = append(objects.MachineSets, kube.MachineSet{
				Name:         p.machineSetName(pool.Name, pool.zones[i]),
				Pool:         pool.Name,
				Replicas:     replicas,
				ProviderSpec: p.providerSpec(pool, pool.zones[i]),
				RoleLabels:   true,
			})
		}
	}
	return objects
}

func (p *plan) controlPlaneSet() kube.ControlPlaneSet {
	masters := p.controlPlane
	if len(masters.zones) == 1 {
		return kube.ControlPlaneSet{ProviderSpec: p.providerSpec(masters, masters.zones[0])}
	}
	domains := make([]machinev1.AzureFailureDomain, len(masters.zones))
	for i, zone := range masters.zones {
		domains[i].Zone = zone
	}
	return kube.ControlPlaneSet{
		ProviderSpec:   p.providerSpec(masters, ""),
		FailureDomains: &machinev1.FailureDomains{Platform: configv1.AzurePlatformType, Azure: &domains},
	}
}

func (p *plan) providerSpec(pool placedPool, zone string) *machinev1beta1.AzureMachineProviderSpec {
	spec := &machinev1beta1.AzureMachineProviderSpec{
		UserDataSecret:        &corev1.SecretReference{Name: kube.UserDataSecret(pool.Name)},
		CredentialsSecret:     &corev1.SecretReference{Name: "azure-cloud-credentials", Namespace: kube.MachineAPINamespace},
		Location:              p.Platform.Region,
		Zone:                  zone,
		ResourceGroup:         p.ResourceGroup(),
		NetworkResourceGroup:  p.ResourceGroup(),
		Vnet:                  p.InfraID + "-vnet",
		Subnet:                pool.subnet,
		PublicLoadBalancer:    p.publicLoadBalancer(),
		AcceleratedNetworking: pool.accelerated,
		VMSize:                pool.Type,
		Image:                 p.mapiImage(pool),
		OSDisk:                mapiDisk(pool.OSDisk),
		SecurityProfile:       mapiSecurity(&pool.Machine),
		UltraSSDCapability:    machinev1beta1.AzureUltraSSDCapabilityState(pool.UltraSSDCapability),
		Tags:                  p.Platform.UserTags,
	}
	if p.Platform.HasVirtualNetwork() {
		spec.Vnet, spec.NetworkResourceGroup = p.Platform.VirtualNetwork, p.Platform.NetworkResourceGroupName
	}
	if pool.IsControlPlane() {
		spec.InternalLoadBalancer = p.internalLoadBalancer()
	}
	if p.Platform.OnStack() {
		spec.AvailabilitySet = p.InfraID + "-cluster"
	} else {
		spec.ManagedIdentity = p.machineIdentity()
	}
	return kube.Typed(machinev1beta1.GroupVersion, spec)
}

func (p *plan) mapiImage(pool placedPool) machinev1beta1.Image {
	switch image := pool.image; {
	case image.IsSet():
		kind := machinev1beta1.AzureImageTypeMarketplaceNoPlan
		if image.HasPlan() {
			kind = machinev1beta1.AzureImageTypeMarketplaceWithPlan
		}
		return machinev1beta1.Image{Type: kind, Publisher: image.Publisher, Offer: image.Offer, SKU: image.SKU, Version: image.Version}
	case p.Platform.OnStack(): // which has no galleries
		return machinev1beta1.Image{ResourceID: p.computeResource("images/" + p.InfraID)}
	default:
		return machinev1beta1.Image{ResourceID: p.galleryImage(pool.gen2) + "/versions/latest"}
	}
}

func mapiDisk(disk config.OSDisk) machinev1beta1.OSDisk {
	managed := machinev1beta1.OSDiskManagedDiskParameters{StorageAccountType: disk.DiskType}
	if set := disk.DiskEncryptionSet; set != nil {
		managed.DiskEncryptionSet = &machinev1beta1.DiskEncryptionSetParameters{ID: set.ID()}
	}
	if encryption := disk.EncryptionType(); encryption != "" {
		managed.SecurityProfile.SecurityEncryptionType = machinev1beta1.SecurityEncryptionTypes(encryption)
		if set := disk.SecurityProfile.DiskEncryptionSet; set != nil {
			managed.SecurityProfile.DiskEncryptionSet.ID = set.ID()
		}
	}
	return machinev1beta1.OSDisk{OSType: "Linux", DiskSizeGB: disk.DiskSizeGB, ManagedDisk: managed}
}

func mapiSecurity(m *config.Machine) *machinev1beta1.SecurityProfile {
	settings := machinev1beta1.SecuritySettings{SecurityType: machinev1beta1.SecurityTypes(m.SecurityType())}
	if written := m.UEFI(); written != nil {
		uefi := machinev1beta1.UEFISettings{
			SecureBoot:                       machinev1beta1.SecureBootPolicy(written.SecureBoot),
			VirtualizedTrustedPlatformModule: machinev1beta1.VirtualizedTrustedPlatformModulePolicy(written.VTPM),
		}
		if m.SecurityType() == config.SecurityConfidentialVM {
			settings.ConfidentialVM = &machinev1beta1.ConfidentialVM{UEFISettings: uefi}
		} else {
			settings.TrustedLaunch = &machinev1beta1.TrustedLaunch{UEFISettings: uefi}
		}
	}
	return &machinev1beta1.SecurityProfile{EncryptionAtHost: unlessZero(m.EncryptsAtHost()), Settings: settings}
}
