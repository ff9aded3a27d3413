package discover

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore/arm"
	"github.com/Azure/azure-sdk-for-go/sdk/resourcemanager/compute/armcompute/v6"

	"github.com/capigen/capigen/plugins/azure/internal/config"
	"github.com/capigen/capigen/sdk"
)

// validateReferences looks for the key sets, storage accounts and identities that machines name.
func (d *discoverer) validateReferences(ctx context.Context) {
	tasks := map[sdk.Path]func(){} // by path, since several pools may have a reference from the defaults
	for _, pool := range d.pools {
		m := pool.Platform
		if set := m.OSDisk.DiskEncryptionSet; set != nil {
			at := pool.Origin("osDisk", "diskEncryptionSet")
			tasks[at] = func() { d.validateKeySet(ctx, at, set, false) }
		}
		if profile := m.OSDisk.SecurityProfile; profile != nil && profile.DiskEncryptionSet != nil {
			at := pool.Origin("osDisk", "securityProfile", "diskEncryptionSet")
			tasks[at] = func() { d.validateKeySet(ctx, at, profile.DiskEncryptionSet, true) }
		}
		if len(m.DataDisks) > 0 {
			at := pool.Origin("dataDisks")
			tasks[at] = func() { d.validateDataDiskKeys(ctx, at, m.DataDisks) }
		}
		if boot := m.BootDiagnostics; boot != nil && boot.Type == config.DiagnosticsUserManaged {
			at := pool.Origin("bootDiagnostics", "storageAccountName")
			tasks[at] = func() { d.validateStorageAccount(ctx, at, boot) }
		}
		if len(m.Identities()) > 0 {
			at := pool.Origin("identity", "userAssignedIdentities")
			tasks[at] = func() { d.validateIdentities(ctx, at, m.Identities()) }
		}
	}
	sdk.Parallel(d.out, d.PlatformPath, slices.Collect(maps.Values(tasks))...)
}

func (d *discoverer) validateDataDiskKeys(ctx context.Context, at sdk.Path, disks []config.DataDisk) {
	validate := func(at sdk.Path, reference *config.KeySetReference) {
		if value(reference).ID == "" {
			return
		}
		id, err := arm.ParseResourceID(reference.ID)
		if err != nil || id.ResourceGroupName == "" {
			d.out.Error(at, sdk.CodeInvalid, "is not the resource ID of a disk encryption set")
			return
		}
		set := &config.DiskEncryptionSet{SubscriptionID: id.SubscriptionID, ResourceGroup: id.ResourceGroupName, Name: id.Name}
		d.validateKeySet(ctx, at, set, false)
	}
	for i, disk := range disks {
		managed, at := value(disk.ManagedDisk), at.Index(i).Child("managedDisk")
		validate(at.Child("diskEncryptionSet"), managed.DiskEncryptionSet)
		validate(at.Child("securityProfile", "diskEncryptionSet"), value(managed.SecurityProfile).DiskEncryptionSet)
	}
}

func (d *discoverer) validateKeySet(ctx context.Context, at sdk.Path, set *config.DiskEncryptionSet, confidential bool) {
	const forConfidentialVMs = armcompute.DiskEncryptionSetTypeConfidentialVMEncryptedWithCustomerKey
	subscription := cmp.Or(set.SubscriptionID, d.Subscription)
	if !strings.EqualFold(subscription, d.Subscription) {
		d.out.Warning(at, sdk.CodeCannotWork, "the set is in another subscription than the cluster")
	}
	found, err := d.getKeySet(ctx, subscription, set)
	if err != nil {
		d.failed(lookUp(at, "disk encryption set", set.Name, set.ResourceGroup, "Microsoft.Compute/diskEncryptionSets/read"), err)
		return
	}
	if kind := value(value(found.Properties).EncryptionType); confidential && kind != forConfidentialVMs {
		d.out.Warning(at, sdk.CodeCannotWork, "the set is of type %q, but a confidential VM needs %s", kind, forConfidentialVMs)
	}
	d.validateRegion(at, "set", value(found.Location))
}

func (d *discoverer) getKeySet(ctx context.Context, subscription string,
	set *config.DiskEncryptionSet) (armcompute.DiskEncryptionSet, error) {
	client, err := armcompute.NewDiskEncryptionSetsClient(subscription, d.credential, d.options)
	if err != nil {
		return armcompute.DiskEncryptionSet{}, err
	}
	reply, err := client.Get(ctx, set.ResourceGroup, set.Name, nil)
	return reply.DiskEncryptionSet, err
}

func (d *discoverer) validateStorageAccount(ctx context.Context, at sdk.Path, boot *config.BootDiagnostics) {
	const kind = "Microsoft.Storage/storageAccounts"
	var account struct {
		Location string
		SKU      struct{ Name string }
	}
	if err := d.get(ctx, resourcePath(d.Subscription, boot.ResourceGroup, kind, boot.StorageAccountName), "2023-05-01", &account); err != nil {
		d.failed(lookUp(at, "storage account", boot.StorageAccountName, boot.ResourceGroup, kind+"/read"), err)
		return
	}
	d.validateRegion(at, "storage account", account.Location)
	if allowed := []string{"Standard_LRS", "Standard_GRS", "Standard_RAGRS"}; !slices.Contains(allowed, account.SKU.Name) {
		d.out.Warning(at, sdk.CodeCannotWork, "the storage account is %q, but boot diagnostics need one of %s", account.SKU.Name,
			strings.Join(allowed, ", "))
	}
}

func (d *discoverer) validateIdentities(ctx context.Context, at sdk.Path, identities []config.UserAssignedIdentity) {
	const kind = "Microsoft.ManagedIdentity/userAssignedIdentities"
	for i, identity := range identities {
		if err := d.get(ctx, resourcePath(identity.Subscription, identity.ResourceGroup, kind, identity.Name), "2023-01-31",
			&struct{}{}); err != nil {
			d.failed(lookUp(at.Index(i), "identity", identity.Name, identity.ResourceGroup, kind+"/read"), err)
		}
	}
}

// validateRegion says nothing of a location that Azure does not tell.
func (d *discoverer) validateRegion(at sdk.Path, what, location string) {
	if location != "" && !d.isRegion(&location) {
		d.out.Warning(at, sdk.CodeCannotWork, "the %s is in %s, but the cluster is in %s", what, location, d.Platform.Region)
	}
}

func lookUp(at sdk.Path, what, name, group, permission string) sdk.Call {
	action := fmt.Sprintf("read the %s %q in the resource group %q", what, name, group)
	return sdk.Call{At: at, Action: action, Permission: permission, Optional: true}
}
