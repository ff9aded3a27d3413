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

func clusterAPI(c *config.Cluster, account login, vnet config.VirtualNetwork, masters *placement) kube.ClusterAPI {
	secretName, secret := c.InfraID+"-azure-client-secret", &corev1.Secret{}
	if c.Wanted.Secrets {
		secret.StringData = map[string]string{"clientSecret": account.secret}
	}
	bootstrap := azureMachine(c, account.SubscriptionID, masters, masters.zoneOf(0))
	bootstrap.Spec.AllocatePublicIP = c.Config.Publish != sdk.PublishInternal

	objects := kube.ClusterAPI{
		InfraID:      c.InfraID,
		GroupVersion: capz.GroupVersion,
		Clusters:     []kube.Resource{{File: "02_azure-cluster.yaml", Object: azureCluster(c, account.SubscriptionID, vnet)}},
		Resources: []kube.Resource{
			{File: "00_azure-namespace.yaml", Name: "capz-system", Object: &corev1.Namespace{}},
			{File: "01_azure-client-secret.yaml", Name: secretName, Object: secret},
			{File: "01_azure-cluster-controller-identity-default.yaml", Object: clusterIdentity(account.Account, secretName)},
		},
		Bootstrap: kube.Machine{Object: bootstrap},
	}
	for i := range int(masters.Replicas) {
		master := azureMachine(c, account.SubscriptionID, masters, masters.zoneOf(i))
		// The subnet has no name in a new network: the controller picks it by its role.
		master.Spec.NetworkInterfaces = []capz.NetworkInterface{{SubnetName: c.Platform.ControlPlaneSubnet, AcceleratedNetworking: &masters.accelerated}}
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

// azureMachine returns what a master and the bootstrap machine have in common.
func azureMachine(c *config.Cluster, subscription string, p *placement, zone string) *capz.AzureMachine {
	tags := capz.Tags{"kubernetes.io_cluster." + c.InfraID: "owned"}
	maps.Copy(tags, c.Platform.UserTags)
	// The installer spells "resourcegroups" with a small g here, and only here.
	identity := "/subscriptions/" + subscription + "/resourcegroups/" + c.ResourceGroup() +
		"/providers/Microsoft.ManagedIdentity/userAssignedIdentities/" + machineIdentity(c)

	return &capz.AzureMachine{
		ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{clusterv1.ClusterNameLabel: c.InfraID}},
		Spec: capz.AzureMachineSpec{
			VMSize:                     p.Type,
			FailureDomain:              unlessZero(zone),
			Image:                      capiImage(c, subscription, p),
			OSDisk:                     capiDisk(p.OSDisk),
			SecurityProfile:            capiSecurity(&p.Machine),
			Identity:                   capz.VMIdentityUserAssigned,
			UserAssignedIdentities:     []capz.UserAssignedIdentity{{ProviderID: identity}},
			AdditionalTags:             tags,
			AdditionalCapabilities:     &capz.AdditionalCapabilities{UltraSSDEnabled: new(p.UltraSSDCapability == config.Enabled)},
			DisableExtensionOperations: new(true),
		},
	}
}

func capiImage(c *config.Cluster, subscription string, p *placement) *capz.Image {
	if !p.image.IsSet() {
		return &capz.Image{ID: new("/subscriptions/" + subscription + galleryImage(c, p.gen2))}
	}
	return &capz.Image{Marketplace: &capz.AzureMarketplaceImage{
		ImagePlan:       capz.ImagePlan{Publisher: p.image.Publisher, Offer: p.image.Offer, SKU: p.image.SKU},
		Version:         p.image.Version,
		ThirdPartyImage: p.image.HasPlan(),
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
