package provider

import (
	"cmp"
	"fmt"
	"regexp"

	machinev1beta1 "github.com/openshift/api/machine/v1beta1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/kube"
)

// What the Machine API's webhook does with a provider spec: its defaults, then its rules.

func defaultSpec(cluster *sdk.LiveCluster, spec *machineSpec) {
	spec.VMSize = cmp.Or(spec.VMSize, "Standard_D4s_V3")
	spec.Image = cmp.Or(spec.Image, machinev1beta1.Image{Publisher: "azureopenshift", Offer: "aro4", SKU: "aro_420", Version: "9.6.20251015"})
	if spec.Vnet == "" && spec.Subnet == "" {
		spec.Vnet, spec.Subnet = cluster.InfraID+"-vnet", cluster.InfraID+"-worker-subnet"
	}
	userData := ptr.Deref(spec.UserDataSecret, corev1.SecretReference{})
	credentials := ptr.Deref(spec.CredentialsSecret, corev1.SecretReference{})
	userData.Name = cmp.Or(userData.Name, kube.UserDataSecret(sdk.PoolWorker))
	credentials.Name = cmp.Or(credentials.Name, credentialsSecret)
	credentials.Namespace = cmp.Or(credentials.Namespace, kube.MachineAPINamespace)
	spec.UserDataSecret, spec.CredentialsSecret = &userData, &credentials
}

var (
	resourceID = regexp.MustCompile(`^(azure://)?/(?i:subscriptions|providers)/[^/]`)
	diskSuffix = regexp.MustCompile(`^[[:alnum:]]([\w.-]{0,77}[[:alnum:]])?$`)
)

func checkWebhook(w sdk.Webhook, spec *machineSpec) {
	w.Require(spec.Subnet != "" || spec.Vnet == "", "subnet", "is required with vnet")
	w.Require(spec.Vnet != "" || spec.Subnet == "", "vnet", "is required with subnet")
	w.OneOf("ultraSSDCapability", string(spec.UltraSSDCapability), "Enabled", "Disabled")
	group := spec.CapacityReservationGroupID
	w.Require(group == "" || resourceID.MatchString(group), "capacityReservationGroupID", "must be a resource ID, from /subscriptions/")
	checkImage(w, spec.Image)
	checkOSDisk(w, spec.OSDisk)
	checkDataDisks(w, spec.DataDisks)
	checkSecurity(w, spec)
	if boot := spec.Diagnostics.Boot; boot != nil {
		checkBootDiagnostics(w, boot)
	}
}

func checkImage(w sdk.Webhook, image machinev1beta1.Image) {
	if image.ResourceID != "" {
		w.Require(image == machinev1beta1.Image{ResourceID: image.ResourceID}, "image",
			"has a resourceID, and so cannot have a type, publisher, offer, sku or version: remove what you do not mean with null")
	} else if image != (machinev1beta1.Image{}) {
		w.Require(osImage(image).IsWhole(), "image", "needs a resourceID, or else a publisher, offer, sku and version")
	}
}

func checkOSDisk(w sdk.Webhook, disk machinev1beta1.OSDisk) {
	ephemeral := disk.DiskSettings.EphemeralStorageLocation
	w.Require(0 < disk.DiskSizeGB && disk.DiskSizeGB <= largestDisk, "osDisk.diskSizeGB", "must be from 1 to 32767", "osDisk", "diskSizeGB")
	w.OneOf("osDisk.diskSettings.ephemeralStorageLocation", ephemeral, "Local")
	w.OneOf("osDisk.cachingType", disk.CachingType, "None", "ReadOnly", "ReadWrite")
	w.Require(ephemeral != "Local" || disk.CachingType == "ReadOnly", "osDisk.cachingType", "must be ReadOnly for an ephemeral disk")
}

func checkDataDisks(w sdk.Webhook, disks []dataDisk) {
	require := func(ok bool, i int, key, rule string) {
		w.Require(ok, fmt.Sprintf("dataDisks[%d].%s", i, key), rule, "dataDisks")
	}
	for i, disk := range disks {
		require(diskSuffix.MatchString(disk.NameSuffix), i, "nameSuffix",
			`a disk's name must end in up to 79 letters, digits and "_.-", with a letter or digit at each end`)
		require(disk.DiskSizeGB >= smallestDataDisk, i, "diskSizeGB", "a disk must have at least 4 GB")
		require(0 <= disk.Lun && disk.Lun <= 63, i, "lun", "a disk's lun must be from 0 to 63")
		require(disk.DeletionPolicy == "Delete" || disk.DeletionPolicy == "Detach", i, "deletionPolicy",
			"a disk needs the deletionPolicy Delete or Detach")
		require(disk.ManagedDisk.StorageAccountType != ultraDisk || disk.CachingType == "" || disk.CachingType == "None", i, "cachingType",
			"an ultra disk's cachingType must be None")
	}
	for i := range sdk.RepeatsFunc(disks, func(disk dataDisk) string { return disk.NameSuffix }) {
		require(false, i, "nameSuffix", "two disks have one nameSuffix")
	}
	for i := range sdk.RepeatsFunc(disks, func(disk dataDisk) int32 { return disk.Lun }) {
		require(false, i, "lun", fmt.Sprintf("two disks have the lun %d", disks[i].Lun))
	}
}

func checkSecurity(w sdk.Webhook, spec *machineSpec) {
	const encryptionField, settingsField = "osDisk.managedDisk.securityProfile.securityEncryptionType", "securityProfile.settings."
	setting := []string{"osDisk", "securityProfile", "securityEncryptionType"}
	encryption := spec.OSDisk.ManagedDisk.SecurityProfile.SecurityEncryptionType
	profile := ptr.Deref(spec.SecurityProfile, machinev1beta1.SecurityProfile{})
	switch settings := profile.Settings; settings.SecurityType {
	case machinev1beta1.SecurityTypesConfidentialVM:
		uefi := ptr.Deref(settings.ConfidentialVM, machinev1beta1.ConfidentialVM{}).UEFISettings
		w.Require(encryption != "", encryptionField, "is required for a confidential VM", setting...)
		w.Require(uefi.VirtualizedTrustedPlatformModule == machinev1beta1.VirtualizedTrustedPlatformModulePolicyEnabled,
			settingsField+"confidentialVM.uefiSettings.virtualizedTrustedPlatformModule", "must be Enabled for a confidential VM")
		if encryption == machinev1beta1.SecurityEncryptionTypesDiskWithVMGuestState {
			w.Require(uefi.SecureBoot == machinev1beta1.SecureBootPolicyEnabled, settingsField+"confidentialVM.uefiSettings.secureBoot",
				"DiskWithVMGuestState needs secure boot", setting...)
			w.Require(!ptr.Deref(profile.EncryptionAtHost, false), "securityProfile.encryptionAtHost",
				"DiskWithVMGuestState rules out encryptionAtHost", setting...)
		}
	case machinev1beta1.SecurityTypesTrustedLaunch:
		w.Require(settings.TrustedLaunch != nil, settingsField+"trustedLaunch", "is required with securityType: TrustedLaunch")
	default:
		uefi := ptr.Deref(settings.TrustedLaunch, machinev1beta1.TrustedLaunch{}).UEFISettings
		w.Require(encryption == "", encryptionField, "needs a confidential VM", setting...)
		w.Require(uefi.SecureBoot != machinev1beta1.SecureBootPolicyEnabled &&
			uefi.VirtualizedTrustedPlatformModule != machinev1beta1.VirtualizedTrustedPlatformModulePolicyEnabled,
			settingsField+"securityType", "must be TrustedLaunch for the uefiSettings of trustedLaunch")
	}
}

func checkBootDiagnostics(w sdk.Webhook, boot *machinev1beta1.AzureBootDiagnostics) {
	const field = "diagnostics.boot."
	w.Require(boot.StorageAccountType != "", field+"storageAccountType", "is required")
	w.OneOf(field+"storageAccountType", string(boot.StorageAccountType), "AzureManaged", "CustomerManaged")
	if own := boot.CustomerManaged; boot.StorageAccountType == machinev1beta1.CustomerManagedAzureDiagnosticsStorage {
		w.Require(own != nil && own.StorageAccountURI != "", field+"customerManaged.storageAccountURI", "is required")
	} else {
		w.Require(own == nil, field+"customerManaged", "needs storageAccountType: CustomerManaged")
	}
}
