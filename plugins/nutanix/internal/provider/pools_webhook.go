package provider

import (
	"cmp"
	"fmt"
	"slices"

	machinev1 "github.com/openshift/api/machine/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/capigen/capigen/plugins/nutanix/internal/config"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/kube"
)

// What the Machine API's webhook does with a provider spec: its defaults, then its rules.

func defaultSpec(_ *sdk.LiveCluster, spec *machineSpec) {
	spec.UserDataSecret = cmp.Or(spec.UserDataSecret, &corev1.LocalObjectReference{Name: kube.UserDataSecret(sdk.PoolWorker)})
	spec.CredentialsSecret = cmp.Or(spec.CredentialsSecret, &corev1.LocalObjectReference{Name: secretName})
}

// A refusal is a field of a provider spec, and the rule that it breaks.
type refusal struct{ field, rule string }

// A webhook collects refusals.
type webhook []refusal

func refusals(spec *machineSpec) []refusal {
	var w webhook
	w.identifier("cluster", spec.Cluster)
	w.identifier("image", spec.Image)
	if spec.Project.Type != "" {
		w.identifier("project", spec.Project)
	}
	w.subnets(spec.Subnets)
	w.require(spec.UserDataSecret == nil || spec.UserDataSecret.Name != "", "userDataSecret.name", "is required")
	w.require(spec.CredentialsSecret == nil || spec.CredentialsSecret.Name != "", "credentialsSecret.name", "is required")
	w.require(isOneOf(spec.BootType, "", "Legacy", "UEFI", "SecureBoot"), "bootType", "must be Legacy, UEFI or SecureBoot")
	for i, c := range spec.Categories {
		w.categoryText(fmt.Sprintf("categories[%d].key", i), c.Key)
		w.categoryText(fmt.Sprintf("categories[%d].value", i), c.Value)
	}
	for i, g := range spec.GPUs {
		w.gpu(fmt.Sprintf("gpus[%d]", i), g)
	}
	for i, d := range spec.DataDisks {
		w.dataDisk(fmt.Sprintf("dataDisks[%d]", i), d)
	}
	return w
}

func (w *webhook) require(ok bool, field, rule string) {
	if !ok {
		*w = append(*w, refusal{field, rule})
	}
}

func isOneOf[T ~string](value T, allowed ...T) bool { return slices.Contains(allowed, value) }

func (w *webhook) identifier(field string, id identifier) {
	switch id.Type {
	case machinev1.NutanixIdentifierUUID:
		w.require(ptr.Deref(id.UUID, "") != "", field+".uuid", "is required with the type uuid")
	case machinev1.NutanixIdentifierName:
		w.require(ptr.Deref(id.Name, "") != "", field+".name", "is required with the type name")
	default:
		w.require(false, field+".type", "must be uuid or name")
	}
}

func (w *webhook) subnets(subnets []identifier) {
	w.require(1 <= len(subnets) && len(subnets) <= config.MaxSubnets, "subnets", fmt.Sprintf("must have 1 to %d entries", config.MaxSubnets))
	for i, subnet := range subnets {
		w.identifier(fmt.Sprintf("subnets[%d]", i), subnet)
	}
	allKeys := func(id identifier) [3]string {
		return [3]string{string(id.Type), ptr.Deref(id.UUID, ""), ptr.Deref(id.Name, "")}
	}
	for i, first := range sdk.RepeatsFunc(subnets, allKeys) {
		w.require(false, fmt.Sprintf("subnets[%d]", i), fmt.Sprintf("repeats subnets[%d]", first))
	}
}

func (w *webhook) categoryText(field, text string) {
	w.require(text != "" && len(text) <= config.MaxCategory, field, fmt.Sprintf("must have 1 to %d bytes", config.MaxCategory))
}

func (w *webhook) gpu(field string, g machinev1.NutanixGPU) {
	switch g.Type {
	case machinev1.NutanixGPUIdentifierName:
		w.require(ptr.Deref(g.Name, "") != "", field+".name", "is required with the type Name")
	case machinev1.NutanixGPUIdentifierDeviceID:
		w.require(g.DeviceID != nil, field+".deviceID", "is required with the type DeviceID")
	default:
		w.require(false, field+".type", "must be Name or DeviceID")
	}
}

func (w *webhook) dataDisk(field string, d machinev1.NutanixVMDisk) {
	w.require(d.DiskSize.CmpInt64(config.MinDataDisk) >= 0, field+".diskSize", "must be at least 1Gi")
	if d.DeviceProperties != nil {
		w.device(field+".deviceProperties", *d.DeviceProperties)
	}
	if storage := d.StorageConfig; storage != nil {
		w.require(isOneOf(storage.DiskMode, "Standard", "Flash"), field+".storageConfig.diskMode", "must be Standard or Flash")
		if c := storage.StorageContainer; c != nil {
			w.require(c.Type == machinev1.NutanixIdentifierUUID && ptr.Deref(c.UUID, "") != "",
				field+".storageConfig.storageContainer", "must have the type uuid, and a uuid")
		}
	}
	if d.DataSource != nil {
		w.identifier(field+".dataSource", *d.DataSource)
	}
}

func (w *webhook) device(field string, p machinev1.NutanixVMDiskDeviceProperties) {
	switch p.DeviceType {
	case machinev1.NutanixDiskDeviceTypeDisk:
		w.require(isOneOf(p.AdapterType, "SCSI", "IDE", "PCI", "SATA", "SPAPR"), field+".adapterType", "must be SCSI, IDE, PCI, SATA or SPAPR")
	case machinev1.NutanixDiskDeviceTypeCDROM:
		w.require(config.FitsCDRom(string(p.AdapterType)), field+".adapterType", "must be IDE or SATA for a CDRom")
	default:
		w.require(false, field+".deviceType", "must be Disk or CDRom")
	}
	w.require(p.DeviceIndex >= 0, field+".deviceIndex", "cannot be negative")
}
