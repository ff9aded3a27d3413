package provider

import (
	"cmp"
	"strings"

	"github.com/capigen/capigen/plugins/gcp/internal/config"
	"github.com/capigen/capigen/sdk"
)

const (
	webhookImage  = "is absent, so the webhook would put in an image of OpenShift 4.14"
	replacesDisks = "a list in a patch replaces the base's; the setting osDisk changes only what it names"
)

// checkSpec checks a pool's finished spec.
func checkSpec(req *poolRequest, spec *machineSpec, out *sdk.Diagnostics) {
	checkWebhook(req.Webhook(out), spec)
	checkType(req, spec, out)
	checkBootDisk(req, spec, out)
	if spec.ProvisioningModel != nil && !config.ProfileAt(req.Release).Spot {
		out.Warning(req.Origin("provisioningModel", "spot"), sdk.CodeNotAsWritten,
			"OpenShift %s has no Spot VMs: its webhook would drop this, and the machines cost the full price", req.Release).
			Hint("use preemptible: true")
	}
	if len(spec.ServiceAccounts) == 0 {
		out.Warning(req.Origin("serviceAccounts"), sdk.CodeRisky, "is empty, so the nodes may be unable to join the cluster")
	}
	for i, d := range spec.Disks {
		if d != nil && !d.Boot && d.Image == "" && bootIndex(spec) >= 0 {
			out.Warning(req.Origin(diskField(i, "image")), sdk.CodeRisky, webhookImage)
		}
	}
}

func checkType(req *poolRequest, spec *machineSpec, out *sdk.Diagnostics) {
	at := req.Origin("machineType", "type")
	config.CheckMachineType(out, at, sdk.PoolSpec{Architecture: req.ImageArchitecture}, spec.MachineType)
	if req.Facts.Lacks(spec.MachineType, spec.Region, spec.Zone) {
		reportNotOffered(out, at, spec.MachineType, spec.Zone)
	}
	if hasGPUs(spec) && spec.OnHostMaintenance != config.Terminate && !webhookRefusesMigration(spec) {
		out.Warning(req.Origin("onHostMaintenance", "onHostMaintenance"), sdk.CodeRisky,
			"should be Terminate, since a machine with GPUs cannot migrate")
	}
}

func checkBootDisk(req *poolRequest, spec *machineSpec, out *sdk.Diagnostics) {
	i, boot := bootIndex(spec), bootDisk(spec)
	if i < 0 {
		out.Warning(req.Origin("disks"), sdk.CodeCannotWork, "has no disk with boot: true, so no machine can start").Hint(replacesDisks)
		return
	}
	if boot.Image == "" {
		out.Warning(req.Origin(diskField(i, "image")), sdk.CodeNotAsWritten, webhookImage).Hint(replacesDisks)
	}
	if config.ValidDiskSize(boot.SizeGB) {
		sdk.CheckDiskSize(out, req.Origin(diskField(i, "sizeGb"), "osDisk", "diskSizeGB"), int(boot.SizeGB))
	}

	diskType, family := cmp.Or(boot.Type, webhookDiskType), config.FamilyOf(spec.MachineType)
	if at := req.Origin(diskField(i, "type"), "osDisk", "diskType"); !family.Takes(diskType) {
		out.Warning(at, sdk.CodeCannotWork, "%.64s cannot boot from a %.64s disk", spec.MachineType, diskType).
			Hint("set osDisk.diskType to %s", strings.Join(family.DiskTypes, " or "))
	} else if !family.Known() && req.Settings.Type != "" && req.Settings.OSDisk.Type == "" {
		config.ReportUnknownFamily(out, req.Origin("machineType", "type"), spec.MachineType, diskType)
	}

	if key := keySettings(boot.EncryptionKey); key != nil {
		for _, keys := range key.Missing() {
			at := req.Origin(diskField(i, "encryptionKey."+strings.Join(keys, ".")), append([]string{"osDisk", "encryptionKey"}, keys...)...)
			out.Warning(at, sdk.CodeCannotWork, "is required to encrypt a disk")
		}
	}
}
