package provider

import (
	"maps"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	capz "sigs.k8s.io/cluster-api-provider-azure/api/v1beta1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta1" //nolint:staticcheck // the version that the installer writes

	"github.com/capigen/capigen/plugins/azure/internal/config"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/kube"
)

func (p *plan) clusterAPI(creds credentials) kube.ClusterAPI {
	masters := p.controlPlane
	bootstrap := p.machine(masters, masters.zoneOf(0))
	bootstrap.Spec.AllocatePublicIP = p.Config.Publish != sdk.PublishInternal

	objects := kube.NewClusterAPI(&p.Request.Cluster)
	objects.GroupVersion = capz.GroupVersion
	objects.Clusters = []kube.Resource{{File: "02_azure-cluster.yaml", Object: p.cluster()}}
	objects.Resources = p.identity(creds)
	objects.Bootstrap = kube.Machine{Object: bootstrap}
	// Without a name, the controller picks the subnet by its role.
	nic := capz.NetworkInterface{AcceleratedNetworking: &masters.accelerated}
	if p.Profile.ExplicitNetwork || p.Platform.HasVirtualNetwork() {
		nic.SubnetName = p.network.controlPlane().name
	}
	for i := range int(masters.Replicas) {
		master := p.machine(masters, masters.zoneOf(i))
		master.Spec.NetworkInterfaces = []capz.NetworkInterface{nic}
		master.Spec.DataDisks = capiDataDisks(masters.DataDisks)
		objects.Masters = append(objects.Masters, kube.Machine{Object: master})
	}
	return objects
}

// machine returns what a master and the bootstrap machine have in common.
func (p *plan) machine(pool placedPool, zone string) *capz.AzureMachine {
	tags := capz.Tags{"kubernetes.io_cluster." + p.InfraID: "owned"}
	maps.Copy(tags, p.Platform.UserTags)
	machine := &capz.AzureMachine{
		ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{clusterv1.ClusterNameLabel: p.InfraID}},
		Spec: capz.AzureMachineSpec{
			VMSize:                     pool.Type,
			FailureDomain:              unlessZero(zone),
			Image:                      p.capiImage(pool),
			OSDisk:                     p.capiOSDisk(pool.OSDisk),
			SecurityProfile:            capiSecurity(&pool.Machine),
			Identity:                   capz.VMIdentityNone,
			Diagnostics:                p.capiDiagnostics(pool.BootDiagnostics),
			AdditionalTags:             tags,
			AdditionalCapabilities:     &capz.AdditionalCapabilities{UltraSSDEnabled: new(pool.UltraSSDCapability == config.Enabled)},
			DisableExtensionOperations: new(true),
		},
	}
	// Before it supported Azure Stack Hub, the installer made no exception for it here.
	if p.hasIdentity(pool) || p.Platform.OnStack() && !p.Profile.StackClusterAPI {
		machine.Spec.Identity = capz.VMIdentityUserAssigned
		machine.Spec.UserAssignedIdentities = p.capiIdentities(pool)
	}
	return machine
}

func (p *plan) capiIdentities(pool placedPool) []capz.UserAssignedIdentity {
	var identities []capz.UserAssignedIdentity
	for _, identity := range pool.Identities() {
		identities = append(identities, capz.UserAssignedIdentity{ProviderID: identity.ID()})
	}
	if identities != nil {
		return identities
	}
	// The installer spells "resourcegroups" with a lowercase g here, and only here.
	return []capz.UserAssignedIdentity{{ProviderID: "/subscriptions/" + p.Subscription + "/resourcegroups/" + p.ResourceGroup() +
		"/providers/Microsoft.ManagedIdentity/userAssignedIdentities/" + p.machineIdentity()}}
}

func (p *plan) capiDiagnostics(written *config.BootDiagnostics) *capz.Diagnostics {
	if !p.Profile.BootDiagnostics {
		return nil
	}
	if p.Platform.OnStack() && (written == nil || !p.Profile.StackDiagnostics) {
		written = &config.BootDiagnostics{Type: config.DiagnosticsUserManaged, StorageAccountName: p.storageAccount()}
	}
	boot := &capz.BootDiagnostics{StorageAccountType: capz.ManagedDiagnosticsStorage}
	if written != nil {
		boot.StorageAccountType = capz.BootDiagnosticsStorageAccountType(written.Type)
	}
	if boot.StorageAccountType == capz.UserManagedDiagnosticsStorage {
		boot.UserManaged = &capz.UserManagedBootDiagnostics{StorageAccountURI: p.blobURI(written.StorageAccountName)}
	}
	return &capz.Diagnostics{Boot: boot}
}

func (p *plan) capiImage(pool placedPool) *capz.Image {
	switch image := pool.image; {
	case image.IsSet():
		return &capz.Image{Marketplace: &capz.AzureMarketplaceImage{
			ImagePlan:       capz.ImagePlan{Publisher: image.Publisher, Offer: image.Offer, SKU: image.SKU},
			Version:         image.Version,
			ThirdPartyImage: image.HasPlan(),
		}}
	case p.Platform.OnStack() && p.Profile.StackClusterAPI:
		return &capz.Image{ID: new("/subscriptions/" + p.Subscription + p.stackImage())}
	default:
		return &capz.Image{ID: new("/subscriptions/" + p.Subscription + p.galleryImage(pool.gen2))}
	}
}

func (p *plan) capiOSDisk(disk config.OSDisk) capz.OSDisk {
	managed := &capz.ManagedDiskParameters{StorageAccountType: disk.DiskType, DiskEncryptionSet: p.capiKeySet(disk.DiskEncryptionSet)}
	if encryption := disk.EncryptionType(); encryption != "" {
		managed.SecurityProfile = &capz.VMDiskSecurityProfile{
			SecurityEncryptionType: capz.SecurityEncryptionType(encryption),
			DiskEncryptionSet:      p.capiKeySet(disk.SecurityProfile.DiskEncryptionSet),
		}
	}
	return capz.OSDisk{OSType: capz.LinuxOS, CachingType: "ReadWrite", DiskSizeGB: &disk.DiskSizeGB, ManagedDisk: managed}
}

func (p *plan) capiKeySet(set *config.DiskEncryptionSet) *capz.DiskEncryptionSetParameters {
	if set == nil {
		return nil
	}
	return &capz.DiskEncryptionSetParameters{ID: p.KeySetID(set)}
}

func capiDataDisks(written []config.DataDisk) []capz.DataDisk {
	var disks []capz.DataDisk
	for _, disk := range written {
		disks = append(disks, capz.DataDisk{
			NameSuffix:  disk.NameSuffix,
			DiskSizeGB:  disk.DiskSizeGB,
			Lun:         disk.LUN,
			CachingType: disk.CachingType,
			ManagedDisk: capiManagedDisk(disk.ManagedDisk),
		})
	}
	return disks
}

func capiManagedDisk(written *config.ManagedDisk) *capz.ManagedDiskParameters {
	if written == nil {
		return nil
	}
	managed := &capz.ManagedDiskParameters{
		StorageAccountType: written.StorageAccountType,
		DiskEncryptionSet:  (*capz.DiskEncryptionSetParameters)(written.DiskEncryptionSet),
	}
	if profile := written.SecurityProfile; profile != nil {
		managed.SecurityProfile = &capz.VMDiskSecurityProfile{
			SecurityEncryptionType: capz.SecurityEncryptionType(profile.SecurityEncryptionType),
			DiskEncryptionSet:      (*capz.DiskEncryptionSetParameters)(profile.DiskEncryptionSet),
		}
	}
	return managed
}

func capiSecurity(m *config.Machine) *capz.SecurityProfile {
	profile := &capz.SecurityProfile{EncryptionAtHost: unlessZero(m.EncryptsAtHost()), SecurityType: capz.SecurityTypes(m.SecurityType())}
	if uefi := m.UEFI(); uefi != nil {
		profile.UefiSettings = &capz.UefiSettings{
			SecureBootEnabled: new(uefi.SecureBoot == config.Enabled),
			VTpmEnabled:       new(uefi.VTPM == config.Enabled),
		}
	}
	return profile
}

// unlessZero returns nil for a zero value, which leaves an optional field out.
func unlessZero[T comparable](value T) *T {
	if value == *new(T) {
		return nil
	}
	return &value
}
