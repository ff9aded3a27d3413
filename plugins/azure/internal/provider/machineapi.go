package provider

import (
	configv1 "github.com/openshift/api/config/v1"
	machinev1 "github.com/openshift/api/machine/v1"
	machinev1beta1 "github.com/openshift/api/machine/v1beta1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/capigen/capigen/plugins/azure/internal/config"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/kube"
)

const credentialsSecret = "azure-cloud-credentials" //nolint:gosec // only its name

func (p *plan) machineAPI() kube.MachineAPI {
	objects := kube.NewMachineAPI(&p.Request.Cluster)
	objects.ControlPlaneSet = p.controlPlaneSet()
	subnet := p.network.controlPlane().name
	for i := range int(p.controlPlane.Replicas) {
		objects.Masters = append(objects.Masters, p.providerSpec(p.controlPlane, p.controlPlane.zoneOf(i), subnet))
	}
	for _, pool := range p.compute {
		for _, set := range pool.sets {
			objects.MachineSets = append(objects.MachineSets, kube.MachineSet{
				Name:         set.name,
				Pool:         pool.Name,
				Replicas:     set.replicas,
				ProviderSpec: p.providerSpec(pool, set.zone, set.subnet),
				RoleLabels:   true,
			})
		}
	}
	return objects
}

func (p *plan) controlPlaneSet() kube.ControlPlaneSet {
	masters, subnet := p.controlPlane, p.network.controlPlane().name
	if len(masters.zones) == 1 {
		return kube.ControlPlaneSet{ProviderSpec: p.providerSpec(masters, masters.zones[0], subnet)}
	}
	domains := make([]machinev1.AzureFailureDomain, len(masters.zones))
	for i, zone := range masters.zones {
		domains[i].Zone = zone
	}
	return kube.ControlPlaneSet{
		ProviderSpec:   p.providerSpec(masters, "", subnet),
		FailureDomains: &machinev1.FailureDomains{Platform: configv1.AzurePlatformType, Azure: &domains},
	}
}

func (p *plan) providerSpec(pool placedPool, zone, subnet string) *machinev1beta1.AzureMachineProviderSpec {
	spec := &machinev1beta1.AzureMachineProviderSpec{
		UserDataSecret:        &corev1.SecretReference{Name: kube.UserDataSecret(pool.Name)},
		CredentialsSecret:     &corev1.SecretReference{Name: credentialsSecret, Namespace: kube.MachineAPINamespace},
		Location:              p.Platform.Region,
		Zone:                  zone,
		ResourceGroup:         p.ResourceGroup(),
		NetworkResourceGroup:  p.ResourceGroup(),
		Vnet:                  p.InfraID + "-vnet",
		Subnet:                subnet,
		PublicLoadBalancer:    p.publicLoadBalancer(),
		AcceleratedNetworking: pool.accelerated,
		VMSize:                pool.Type,
		Image:                 p.mapiImage(pool),
		OSDisk:                p.mapiOSDisk(pool.OSDisk),
		DataDisks:             mapiDataDisks(pool.DataDisks),
		Diagnostics:           p.mapiDiagnostics(pool.PoolSpec, pool.BootDiagnostics),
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
		spec.AvailabilitySet = p.availabilitySet()
	}
	if listed := pool.Identities(); len(listed) > 0 {
		spec.ManagedIdentity = listed[0].ID()
	} else if p.hasIdentity(pool) {
		spec.ManagedIdentity = p.machineIdentity()
	}
	return kube.Typed(machinev1beta1.GroupVersion, spec)
}

func (p *plan) mapiImage(pool placedPool) machinev1beta1.Image {
	switch image := pool.image; {
	case image.IsSet():
		return marketplaceImage(image)
	case p.Platform.OnStack():
		return machinev1beta1.Image{ResourceID: p.stackImage()}
	case p.Profile.MarketplaceBoot:
		return machinev1beta1.Image{ResourceID: p.galleryImage(pool.gen2)}
	default:
		return machinev1beta1.Image{ResourceID: p.galleryImage(pool.gen2) + "/versions/latest"}
	}
}

func marketplaceImage(image config.Image) machinev1beta1.Image {
	kind := machinev1beta1.AzureImageTypeMarketplaceNoPlan
	if image.HasPlan() {
		kind = machinev1beta1.AzureImageTypeMarketplaceWithPlan
	}
	return machinev1beta1.Image{Type: kind, Publisher: image.Publisher, Offer: image.Offer, SKU: image.SKU, Version: image.Version}
}

func (p *plan) mapiOSDisk(disk config.OSDisk) machinev1beta1.OSDisk {
	managed := machinev1beta1.OSDiskManagedDiskParameters{StorageAccountType: disk.DiskType}
	if set := disk.DiskEncryptionSet; set != nil {
		managed.DiskEncryptionSet = &machinev1beta1.DiskEncryptionSetParameters{ID: p.KeySetID(set)}
	}
	if encryption := disk.EncryptionType(); encryption != "" {
		managed.SecurityProfile.SecurityEncryptionType = machinev1beta1.SecurityEncryptionTypes(encryption)
		if set := disk.SecurityProfile.DiskEncryptionSet; set != nil {
			managed.SecurityProfile.DiskEncryptionSet.ID = p.KeySetID(set)
		}
	}
	return machinev1beta1.OSDisk{OSType: "Linux", DiskSizeGB: disk.DiskSizeGB, ManagedDisk: managed}
}

func mapiDataDisks(written []config.DataDisk) []machinev1beta1.DataDisk {
	var disks []machinev1beta1.DataDisk
	for _, w := range written {
		disk := machinev1beta1.DataDisk{
			NameSuffix:     w.NameSuffix,
			DiskSizeGB:     w.DiskSizeGB,
			Lun:            ptr.Deref(w.LUN, 0),
			CachingType:    machinev1beta1.CachingTypeOption(w.CachingType),
			DeletionPolicy: machinev1beta1.DiskDeletionPolicyTypeDelete,
		}
		if managed := w.ManagedDisk; managed != nil {
			disk.ManagedDisk.StorageAccountType = machinev1beta1.StorageAccountType(managed.StorageAccountType)
			disk.ManagedDisk.DiskEncryptionSet = (*machinev1beta1.DiskEncryptionSetParameters)(managed.MachineAPIKeySet())
		}
		disks = append(disks, disk)
	}
	return disks
}

func (p *plan) mapiDiagnostics(pool sdk.PoolSpec, written *config.BootDiagnostics) machinev1beta1.AzureDiagnostics {
	// The installer takes Disabled for "not set" and then looks at the defaults, if there are any.
	if written != nil && written.Type == config.Disabled && p.Defaults.Value != nil {
		written = p.Defaults.Value.BootDiagnostics
	}
	if written == nil && pool.IsControlPlane() && p.Profile.BootDiagnostics {
		written = &config.BootDiagnostics{Type: config.DiagnosticsManaged}
	}
	if written == nil || written.Type == config.Disabled {
		return machinev1beta1.AzureDiagnostics{}
	}
	boot := &machinev1beta1.AzureBootDiagnostics{StorageAccountType: machinev1beta1.AzureManagedAzureDiagnosticsStorage}
	if written.Type == config.DiagnosticsUserManaged {
		boot.StorageAccountType = machinev1beta1.CustomerManagedAzureDiagnosticsStorage
		boot.CustomerManaged = &machinev1beta1.AzureCustomerManagedBootDiagnostics{StorageAccountURI: p.blobURI(written.StorageAccountName)}
	}
	return machinev1beta1.AzureDiagnostics{Boot: boot}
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
