package provider

import (
	"cmp"
	"fmt"
	"strings"

	machinev1beta1 "github.com/openshift/api/machine/v1beta1"
	corev1 "k8s.io/api/core/v1"

	"github.com/capigen/capigen/plugins/vsphere/internal/config"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/kube"
)

// What the Machine API's webhook does with a provider spec: its defaults, then its rules.

func defaultSpec(_ *sdk.LiveCluster, spec *machineSpec) {
	spec.UserDataSecret = cmp.Or(spec.UserDataSecret, &corev1.LocalObjectReference{Name: kube.UserDataSecret(sdk.PoolWorker)})
	spec.CredentialsSecret = cmp.Or(spec.CredentialsSecret, &corev1.LocalObjectReference{Name: credentialsSecret})
}

func checkWebhook(w sdk.Webhook, spec *machineSpec) {
	w.Require(spec.Template != "", "template", "is required")
	w.Require(spec.UserDataSecret == nil || spec.UserDataSecret.Name != "", "userDataSecret.name", "is required")
	w.Require(spec.CredentialsSecret == nil || spec.CredentialsSecret.Name != "", "credentialsSecret.name", "is required")
	checkWorkspace(w, cmp.Or(spec.Workspace, &machinev1beta1.Workspace{}))

	devices := spec.Network.Devices
	w.Require(1 <= len(devices) && len(devices) <= 10, "network.devices", "must have 1 to 10 devices")
	for i, device := range devices {
		w.Require(device.NetworkName != "", fmt.Sprintf("network.devices[%d].networkName", i), "is required")
	}
	w.Require(len(spec.TagIDs) <= 10, "tagIDs", "may have 10 tags at most")
	for i, id := range spec.TagIDs {
		w.Require(config.IsTagID(id), fmt.Sprintf("tagIDs[%d]", i), "must be urn:vmomi:InventoryServiceTag:<UUID>:GLOBAL")
	}
	checkDataDisks(w, spec.DataDisks)
}

func checkWorkspace(w sdk.Webhook, workspace *machinev1beta1.Workspace) {
	prefix := "/" + workspace.Datacenter + "/vm/"
	w.Require(workspace.Server != "", "workspace.server", "is required")
	w.Require(workspace.Folder == "" || strings.HasPrefix(workspace.Folder, prefix), "workspace.folder", "must start with "+prefix)
	w.Require(len(workspace.VMGroup) <= 80, "workspace.vmGroup", "may have 80 characters at most")
}

func checkDataDisks(w sdk.Webhook, disks []machinev1beta1.VSphereDisk) {
	w.Require(len(disks) <= 29, "dataDisks", "may have 29 disks at most")
	for i, disk := range disks {
		field := fmt.Sprintf("dataDisks[%d].", i)
		w.Require(config.IsDiskName(disk.Name), field+"name", `must be up to 80 letters, digits, "-" and "_", with a letter or digit at each end`)
		w.Require(1 <= disk.SizeGiB && disk.SizeGiB <= 16384, field+"sizeGiB", "must be from 1 to 16384")
		w.OneOf(field+"provisioningMode", string(disk.ProvisioningMode), "Thin", "Thick", "EagerlyZeroed")
	}
}
