package provider

import (
	configv1 "github.com/openshift/api/config/v1"
	machinev1 "github.com/openshift/api/machine/v1"
	mapi "github.com/openshift/api/machine/v1beta1"
	corev1 "k8s.io/api/core/v1"

	"github.com/capigen/capigen/plugins/azure/internal/config"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/kube"
)

func machineAPI(c *config.Cluster, masters, workers *placement) kube.MachineAPI {
	objects := kube.MachineAPI{
		InfraID:         c.InfraID,
		ControlPlaneSet: controlPlaneSet(c, masters),
		ZoneKeys:        [][]string{{"location"}, {"zone"}},
	}
	for i := range int(masters.Replicas) {
		objects.Masters = append(objects.Masters, providerSpec(c, masters, masters.zoneOf(i)))
	}
	for i, replicas := range sdk.Spread(workers.Replicas, len(workers.zones)) {
		zone := workers.zones[i]
		objects.MachineSets = append(objects.MachineSets, kube.MachineSet{
			Name:         machineSetName(c, zone),
			Pool:         workers.Name,
			Replicas:     replicas,
			ProviderSpec: providerSpec(c, workers, zone),
			RoleLabels:   true,
		})
	}
	return objects
}

func controlPlaneSet(c *config.Cluster, masters *placement) kube.ControlPlaneSet {
	if len(masters.zones) == 1 {
		return kube.ControlPlaneSet{ProviderSpec: providerSpec(c, masters, masters.zones[0])}
	}
	domains := make([]machinev1.AzureFailureDomain, len(masters.zones))
	for i, zone := range masters.zones {
		domains[i].Zone = zone
	}
	return kube.ControlPlaneSet{
		ProviderSpec:   providerSpec(c, masters, ""),
		FailureDomains: &machinev1.FailureDomains{Platform: configv1.AzurePlatformType, Azure: &domains},
	}
}

func providerSpec(c *config.Cluster, p *placement, zone string) *mapi.AzureMachineProviderSpec {
	spec := &mapi.AzureMachineProviderSpec{
		UserDataSecret:        &corev1.SecretReference{Name: kube.UserDataSecret(p.Name)},
		CredentialsSecret:     &corev1.SecretReference{Name: "azure-cloud-credentials", Namespace: kube.MachineAPINamespace},
		Location:              c.Platform.Region,
		Zone:                  zone,
		ResourceGroup:         c.ResourceGroup(),
		NetworkResourceGroup:  c.ResourceGroup(),
		Vnet:                  c.InfraID + "-vnet",
		Subnet:                p.subnet,
		PublicLoadBalancer:    publicLoadBalancer(c),
		AcceleratedNetworking: p.accelerated,
		VMSize:                p.Type,
		Image:                 mapiImage(c, p),
		OSDisk:                mapiDisk(p.OSDisk),
		SecurityProfile:       mapiSecurity(&p.Machine),
		UltraSSDCapability:    mapi.AzureUltraSSDCapabilityState(p.UltraSSDCapability),
		Tags:                  c.Platform.UserTags,
	}
	if c.Platform.HasVirtualNetwork() {
		spec.Vnet, spec.NetworkResourceGroup = c.Platform.VirtualNetwork, c.Platform.NetworkResourceGroupName
	}
	if p.IsControlPlane() {
		spec.InternalLoadBalancer = internalLoadBalancer(c)
	}
	if c.Platform.OnStack() {
		spec.AvailabilitySet = c.InfraID + "-cluster"
	} else {
		spec.ManagedIdentity = machineIdentity(c)
	}
	return kube.Typed(mapi.GroupVersion, spec)
}

func mapiImage(c *config.Cluster, p *placement) mapi.Image {
	switch {
	case p.image.IsSet():
		kind := mapi.AzureImageTypeMarketplaceNoPlan
		if p.image.HasPlan() {
			kind = mapi.AzureImageTypeMarketplaceWithPlan
		}
		return mapi.Image{Type: kind, Publisher: p.image.Publisher, Offer: p.image.Offer, SKU: p.image.SKU, Version: p.image.Version}
	case c.Platform.OnStack(): // which has no galleries
		return mapi.Image{ResourceID: computeResource(c, "images/"+c.InfraID)}
	default:
		return mapi.Image{ResourceID: galleryImage(c, p.gen2) + "/versions/latest"}
	}
}

func mapiDisk(disk config.OSDisk) mapi.OSDisk {
	managed := mapi.OSDiskManagedDiskParameters{StorageAccountType: disk.DiskType}
	if set := disk.DiskEncryptionSet; set != nil {
		managed.DiskEncryptionSet = &mapi.DiskEncryptionSetParameters{ID: set.ID()}
	}
	if encryption := disk.EncryptionType(); encryption != "" {
		managed.SecurityProfile.SecurityEncryptionType = mapi.SecurityEncryptionTypes(encryption)
		if set := disk.SecurityProfile.DiskEncryptionSet; set != nil {
			managed.SecurityProfile.DiskEncryptionSet.ID = set.ID()
		}
	}
	return mapi.OSDisk{OSType: "Linux", DiskSizeGB: disk.DiskSizeGB, ManagedDisk: managed}
}

func mapiSecurity(m *config.Machine) *mapi.SecurityProfile {
	settings := mapi.SecuritySettings{SecurityType: mapi.SecurityTypes(m.SecurityType())}
	if written := m.UEFI(); written != nil {
		uefi := mapi.UEFISettings{
			SecureBoot:                       mapi.SecureBootPolicy(written.SecureBoot),
			VirtualizedTrustedPlatformModule: mapi.VirtualizedTrustedPlatformModulePolicy(written.VTPM),
		}
		if m.SecurityType() == config.SecurityConfidentialVM {
			settings.ConfidentialVM = &mapi.ConfidentialVM{UEFISettings: uefi}
		} else {
			settings.TrustedLaunch = &mapi.TrustedLaunch{UEFISettings: uefi}
		}
	}
	return &mapi.SecurityProfile{EncryptionAtHost: unlessZero(m.EncryptsAtHost()), Settings: settings}
}
