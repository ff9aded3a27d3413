package provider

import (
	"cmp"
	"fmt"
	"slices"

	machinev1beta1 "github.com/openshift/api/machine/v1beta1"

	"github.com/capigen/capigen/plugins/gcp/internal/config"
)

type (
	disk    = machinev1beta1.GCPDisk
	diskKey = machinev1beta1.GCPEncryptionKeyReference
)

// bootIndex returns the place of the boot disk among a spec's disks, or -1.
func bootIndex(spec *machineSpec) int {
	return slices.IndexFunc(spec.Disks, func(d *disk) bool { return d != nil && d.Boot })
}

// bootDisk returns a copy of the boot disk, which is empty if the spec has none.
func bootDisk(spec *machineSpec) disk {
	if i := bootIndex(spec); i >= 0 {
		return *spec.Disks[i]
	}
	return disk{}
}

// ensureBootDisk returns the boot disk, and adds one to a spec that leaves it to the webhook.
func ensureBootDisk(spec *machineSpec) *disk {
	if bootIndex(spec) < 0 {
		spec.Disks = slices.Insert(spec.Disks, 0, defaultBootDisk())
	}
	return spec.Disks[bootIndex(spec)]
}

func diskField(i int, key string) string { return fmt.Sprintf("disks[%d].%s", i, key) }

// mergeKey returns a disk's key with each part that the settings have. Either may be nil.
func mergeKey(key *diskKey, settings *config.EncryptionKey) *diskKey {
	if settings == nil {
		return key
	}
	key = cmp.Or(key, &diskKey{})
	key.KMSKeyServiceAccount = cmp.Or(settings.ServiceAccount, key.KMSKeyServiceAccount)
	if from := settings.KMSKey; from != nil {
		to := cmp.Or(key.KMSKey, &machinev1beta1.GCPKMSKeyReference{})
		key.KMSKey = &machinev1beta1.GCPKMSKeyReference{
			Name:      cmp.Or(from.Name, to.Name),
			KeyRing:   cmp.Or(from.KeyRing, to.KeyRing),
			Location:  cmp.Or(from.Location, to.Location),
			ProjectID: cmp.Or(from.ProjectID, to.ProjectID),
		}
	}
	return key
}

// keySettings returns a disk's key in the install-config's terms.
func keySettings(key *diskKey) *config.EncryptionKey {
	if key == nil {
		return nil
	}
	settings := &config.EncryptionKey{ServiceAccount: key.KMSKeyServiceAccount}
	if k := key.KMSKey; k != nil {
		settings.KMSKey = &config.KMSKey{Name: k.Name, KeyRing: k.KeyRing, Location: k.Location, ProjectID: k.ProjectID}
	}
	return settings
}
