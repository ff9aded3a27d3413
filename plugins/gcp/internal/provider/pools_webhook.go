package provider

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	machinev1beta1 "github.com/openshift/api/machine/v1beta1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/capigen/capigen/plugins/gcp/internal/config"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/kube"
)

// What the Machine API's webhook does with a provider spec: its defaults, then its rules.

const (
	webhookDiskType = config.PDStandard
	webhookBuild    = "414-92-202307070025-0"
)

func defaultBootDisk() *disk { return &disk{AutoDelete: true, Boot: true, SizeGB: 128} }

func defaultSpec(cluster *sdk.LiveCluster, spec *machineSpec) {
	// The webhook goes by the control plane's architecture, which a dump does not tell. Most often it is the spec's own.
	architecture, machineType := sdk.AMD64, "n1-standard-4"
	if config.FamilyOf(spec.MachineType).Architecture == sdk.ARM64 || strings.HasSuffix(bootDisk(spec).Image, "-aarch64") {
		architecture, machineType = sdk.ARM64, "t2a-standard-4"
	}
	spec.MachineType = cmp.Or(spec.MachineType, machineType)
	spec.UserDataSecret = cmp.Or(spec.UserDataSecret, &corev1.LocalObjectReference{Name: kube.UserDataSecret(sdk.PoolWorker)})
	spec.CredentialsSecret = cmp.Or(spec.CredentialsSecret, &corev1.LocalObjectReference{Name: credentialsSecret})
	if len(spec.NetworkInterfaces) == 0 {
		spec.NetworkInterfaces = []*machinev1beta1.GCPNetworkInterface{{
			Network: networkName(cluster.InfraID), Subnetwork: subnetName(cluster.InfraID, sdk.PoolWorker),
		}}
	}
	if len(spec.Disks) == 0 {
		spec.Disks = []*disk{defaultBootDisk()}
	}
	for _, d := range spec.Disks {
		if d != nil {
			d.Type = cmp.Or(d.Type, webhookDiskType)
			d.Image = cmp.Or(d.Image, rhcosImage(webhookBuild, architecture))
		}
	}
	if len(spec.GPUs) > 0 {
		spec.GPUs[0].Count = cmp.Or(spec.GPUs[0].Count, 1)
	}
	if len(spec.Tags) == 0 {
		spec.Tags = []string{workerTag(cluster.InfraID)}
	}
}

func checkWebhook(w sdk.Webhook, spec *machineSpec) {
	w.Require(spec.Region != "", "region", "is required")
	w.Require(strings.HasPrefix(spec.Zone, spec.Region), "zone", "must be a zone of the region")
	w.Require(spec.UserDataSecret == nil || spec.UserDataSecret.Name != "", "userDataSecret.name", "is required")
	w.Require(spec.CredentialsSecret == nil || spec.CredentialsSecret.Name != "", "credentialsSecret.name", "is required")
	for i, nic := range spec.NetworkInterfaces {
		nic, field := ptr.Deref(nic, machinev1beta1.GCPNetworkInterface{}), fmt.Sprintf("networkInterfaces[%d].", i)
		w.Require(nic.Network != "", field+"network", "is required")
		w.Require(nic.Subnetwork != "", field+"subnetwork", "is required")
	}
	w.Require(len(spec.ServiceAccounts) <= 1, "serviceAccounts", "must have at most one item")
	if len(spec.ServiceAccounts) == 1 {
		w.Require(spec.ServiceAccounts[0].Email != "", "serviceAccounts[0].email", "is required")
		w.Require(len(spec.ServiceAccounts[0].Scopes) > 0, "serviceAccounts[0].scopes", "needs at least one scope")
	}
	checkScheduling(w, spec)
	checkShielding(w, spec.ShieldedInstanceConfig)
	checkConfidential(w, spec)
	checkDisks(w, spec.Disks)
	checkGPUs(w, spec)
}

func checkScheduling(w sdk.Webhook, spec *machineSpec) {
	w.OneOf("onHostMaintenance", string(spec.OnHostMaintenance), config.Migrate, config.Terminate)
	w.Require(!webhookRefusesMigration(spec), "onHostMaintenance", "must be Terminate, since a machine with GPUs cannot migrate",
		"onHostMaintenance")
	w.OneOf("restartPolicy", string(spec.RestartPolicy), "Always", "Never")
	w.Require(spec.ProvisioningModel == nil || isSpot(spec), "provisioningModel", "must be Spot, or absent")
	w.Require(!isSpot(spec) || !spec.Preemptible, "provisioningModel", "a Spot VM cannot also be preemptible", "spot")
}

func webhookRefusesMigration(spec *machineSpec) bool {
	return spec.OnHostMaintenance == config.Migrate && (len(spec.GPUs) > 0 || isA2(spec))
}

func isA2(spec *machineSpec) bool { return strings.HasPrefix(spec.MachineType, "a2-") }

func checkShielding(w sdk.Webhook, c machinev1beta1.GCPShieldedInstanceConfig) {
	const field, module = "shieldedInstanceConfig.", "shieldedInstanceConfig.virtualizedTrustedPlatformModule"
	w.OneOf(field+"secureBoot", string(c.SecureBoot), config.Enabled, config.Disabled)
	w.OneOf(field+"integrityMonitoring", string(c.IntegrityMonitoring), config.Enabled, config.Disabled)
	w.OneOf(module, string(c.VirtualizedTrustedPlatformModule), config.Enabled, config.Disabled)
	w.Require(c.VirtualizedTrustedPlatformModule != config.Disabled || c.IntegrityMonitoring == config.Disabled,
		module, "can be Disabled only with integrityMonitoring: Disabled")
}

func checkConfidential(w sdk.Webhook, spec *machineSpec) {
	technology := string(spec.ConfidentialCompute)
	w.OneOf("confidentialCompute", technology, config.Disabled, config.Enabled, config.SEV, config.SEVSNP, config.TDX)
	families := config.ConfidentialFamilies[technology]
	if families == nil {
		return
	}
	w.Require(spec.OnHostMaintenance == config.Terminate, "onHostMaintenance", "must be Terminate with confidentialCompute",
		"onHostMaintenance")
	w.Require(slices.Contains(families, config.FamilyOf(spec.MachineType).Name), "machineType",
		"must be of the family "+strings.Join(families, " or ")+" with confidentialCompute: "+technology, "type")
}

func checkDisks(w sdk.Webhook, disks []*disk) {
	for i, d := range disks {
		if d == nil {
			w.Require(false, fmt.Sprintf("disks[%d]", i), "is empty")
			continue
		}
		w.Require(config.ValidDiskSize(d.SizeGB), diskField(i, "sizeGb"),
			fmt.Sprintf("must be from %d to %d", config.MinDiskGB, config.MaxDiskGB), "osDisk", "diskSizeGB")
		w.OneOf(diskField(i, "type"), d.Type, config.PDStandard, config.PDSSD, config.PDBalanced, config.HyperdiskBalanced)
	}
}

func checkGPUs(w sdk.Webhook, spec *machineSpec) {
	w.Require(len(spec.GPUs) <= 1, "gpus", "must have at most one item")
	if len(spec.GPUs) != 1 {
		return
	}
	gpu := spec.GPUs[0].Type
	w.Require(gpu != "", "gpus[0].type", "is required", "gpus", "type")
	w.Require(gpu != "nvidia-tesla-a100", "gpus[0].type", "cannot be added to a machine; the types of the family a2 have it built in",
		"gpus", "type")
	w.Require(!isA2(spec), "gpus", "cannot be added to a type of the family a2, which has its own", "gpus")
}
