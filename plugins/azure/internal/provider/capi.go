package provider

import (
	"maps"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	capz "sigs.k8s.io/cluster-api-provider-azure/api/v1beta1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta1" //nolint:staticcheck // the version that the installer writes

	"github.com/capigen/capigen/plugins/azure/internal/config"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/kube"
)

func (p *plan) clusterAPI(creds credentials) kube.ClusterAPI {
	masters := p.controlPlane
	secretName, secret := p.InfraID+"-azure-client-secret", &corev1.Secret{}
	if p.Wanted.Secrets {
		secret.StringData = map[string]string{"clientSecret": creds.secret}
	}
	bootstrap := p.machine(creds.SubscriptionID, masters, masters.zoneOf(0))
	bootstrap.Spec.AllocatePublicIP = p.Config.Publish != sdk.PublishInternal

	objects := kube.ClusterAPI{
		InfraID:      p.InfraID,
		GroupVersion: capz.GroupVersion,
		Clusters:     []kube.Resource{{File: "02_azure-cluster.yaml", Object: p.cluster(creds.SubscriptionID)}},
		Resources: []kube.Resource{
			{File: "00_azure-namespace.yaml", Name: "capz-system", Object: &corev1.Namespace{}},
			{File: "01_azure-client-secret.yaml", Name: secretName, Object: secret},
			{File: "01_azure-cluster-controller-identity-default.yaml", Object: clusterIdentity(creds.Account, secretName)},
		},
		Bootstrap: kube.Machine{Object: bootstrap},
	}
	for i := range int(masters.Replicas) {
		master := p.machine(creds.SubscriptionID, masters, masters.zoneOf(i))
		// The subnet has no name in a new network: the controller picks it by its role.
		master.Spec.NetworkInterfaces = []capz.NetworkInterface{
			{SubnetName: p.Platform.ControlPlaneSubnet, AcceleratedNetworking: &masters.accelerated},
		}
		objects.Masters = append(objects.Masters, kube.Machine{Object: master})
	}
	return objects
}

func clusterIdentity(account config.Account, secretName string) *capz.AzureClusterIdentity {
	spec := capz.AzureClusterIdentitySpec{
		Type:              capz.UserAssignedMSI,
		TenantID:          account.TenantID,
		ClientID:          account.ClientID,
		AllowedNamespaces: &capz.AllowedNamespaces{}, // empty allows all; absent would allow none
	}
	if account.Identity == config.ServicePrincipal {
		spec.Type = capz.ServicePrincipal
		spec.ClientSecret = corev1.SecretReference{Name: secretName, Namespace: kube.ClusterAPINamespace}
	}
	return &capz.AzureClusterIdentity{Spec: spec}
}

// machine returns what a master and the bootstrap machine have in common.
func (p *plan) machine(subscription string, pool placedPool, zone string) *capz.AzureMachine {
	tags := capz.Tags{"kubernetes.io_cluster." + p.InfraID: "owned"}
	maps.Copy(tags, p.Platform.UserTags)
	// The installer spells "resourcegroups" with a lowercase g here, and only here.
	identity := "/subscriptions/" + subscription + "/resourcegroups/" + p.ResourceGroup() +
		"/providers/Microsoft.ManagedIdentity/userAssignedIdentities/" + p.machineIdentity()

	return &capz.AzureMachine{
		ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{clusterv1.ClusterNameLabel: p.InfraID}},
		Spec: capz.AzureMachineSpec{
			VMSize:                     pool.Type,
			FailureDomain:              unlessZero(zone),
			Image:                      p.capiImage(subscription, pool),
			OSDisk:                     capiDisk(pool.OSDisk),
			SecurityProfile:            capiSecurity(&pool.Machine),
			Identity:                   capz.VMIdentityUserAssigned,
			UserAssignedIdentities:     []capz.UserAssignedIdentity{{ProviderID: identity}},
			AdditionalTags:             tags,
			AdditionalCapabilities:     &capz.AdditionalCapabilities{UltraSSDEnabled: new(pool.UltraSSDCapability == config.Enabled)},
			DisableExtensionOperations: new(true),
		},
	}
}

func (p *plan) capiImage(subscription string, pool placedPool) *capz.Image {
	if !pool.image.IsSet() {
		return &capz.Image{ID: new("/subscriptions/" + subscription + p.galleryImage(pool.gen2))}
	}
	return &capz.Image{Marketplace: &capz.AzureMarketplaceImage{
		ImagePlan:       capz.ImagePlan{Publisher: pool.image.Publisher, Offer: pool.image.Offer, SKU: pool.image.SKU},
		Version:         pool.image.Version,
		ThirdPartyImage: pool.image.HasPlan(),
	}}
}

func capiDisk(disk config.OSDisk) capz.OSDisk {
	managed := &capz.ManagedDiskParameters{StorageAccountType: disk.DiskType, DiskEncryptionSet: capiKeySet(disk.DiskEncryptionSet)}
	if encryption := disk.EncryptionType(); encryption != "" {
		managed.SecurityProfile = &capz.VMDiskSecurityProfile{
			SecurityEncryptionType: capz.SecurityEncryptionType(encryption),
			DiskEncryptionSet:      capiKeySet(disk.SecurityProfile.DiskEncryptionSet),
		}
	}
	return capz.OSDisk{OSType: capz.LinuxOS, CachingType: "ReadWrite", DiskSizeGB: &disk.DiskSizeGB, ManagedDisk: managed}
}

func capiKeySet(set *config.DiskEncryptionSet) *capz.DiskEncryptionSetParameters {
	if set == nil {
		return nil
	}
	return &capz.DiskEncryptionSetParameters{ID: set.ID()}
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
