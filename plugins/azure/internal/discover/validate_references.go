package discover

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/Azure/azure-sdk-for-go/sdk/resourcemanager/compute/armcompute/v6"

	"github.com/capigen/capigen/plugins/azure/internal/config"
	"github.com/capigen/capigen/sdk"
)

// validateReferences looks for the key sets, storage accounts and identities that machines
// name. They yield no fact, so all that it reports are warnings.
func (d *discoverer) validateReferences(ctx context.Context) {
	var calls sync.WaitGroup
	asked := map[sdk.Path]bool{}
	once := func(at sdk.Path, validate func(at sdk.Path)) {
		if !asked[at] { // several pools may have it from the defaults
			asked[at] = true
			calls.Go(func() { validate(at) })
		}
	}
	for _, pool := range d.Pools() {
		m := pool.Platform
		if set := m.OSDisk.DiskEncryptionSet; set != nil {
			once(pool.Origin("osDisk", "diskEncryptionSet"), func(at sdk.Path) { d.validateKeySet(ctx, at, set, false) })
		}
		if profile := m.OSDisk.SecurityProfile; m.OSDisk.EncryptionType() != "" && profile.DiskEncryptionSet != nil {
			once(pool.Origin("osDisk", "securityProfile", "diskEncryptionSet"), func(at sdk.Path) {
				d.validateKeySet(ctx, at, profile.DiskEncryptionSet, true)
			})
		}
		if boot := m.BootDiagnostics; boot != nil && boot.Type == config.DiagnosticsUserManaged {
			once(pool.Origin("bootDiagnostics", "storageAccountName"), func(at sdk.Path) { d.validateStorageAccount(ctx, at, boot) })
		}
		if d.Profile.VerifyReferences && len(m.Identities()) > 0 {
			once(pool.Origin("identity", "userAssignedIdentities"), func(at sdk.Path) { d.validateIdentities(ctx, at, m.Identities()) })
		}
	}
	calls.Wait()
}

func (d *discoverer) validateKeySet(ctx context.Context, at sdk.Path, set *config.DiskEncryptionSet, confidential bool) {
	const forConfidentialVMs = armcompute.DiskEncryptionSetTypeConfidentialVMEncryptedWithCustomerKey
	subscription := cmp.Or(set.SubscriptionID, d.Subscription)
	if d.Profile.VerifyReferences && !strings.EqualFold(subscription, d.Subscription) {
		d.out.Warning(at.Child("subscriptionId"), sdk.CodeDoesNotFit, "is not the cluster's subscription, as the installer requires")
	}
	found, err := d.getKeySet(ctx, subscription, set)
	if err != nil {
		d.failed(lookUp(at, "disk encryption set", set.Name, set.ResourceGroup, "Microsoft.Compute/diskEncryptionSets/read"), err)
		return
	}
	if kind := value(value(found.Properties).EncryptionType); confidential && kind != forConfidentialVMs {
		d.out.Warning(at, sdk.CodeDoesNotFit, "the set is of type %q, but a confidential VM needs %s", kind, forConfidentialVMs)
	}
	if d.Profile.VerifyReferences {
		d.validateRegion(at, "set", value(found.Location))
	}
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
		d.out.Warning(at, sdk.CodeDoesNotFit, "the storage account is %q, but boot diagnostics need one of %s", account.SKU.Name,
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
		d.out.Warning(at, sdk.CodeDoesNotFit, "the %s is in %s, but the cluster is in %s", what, location, d.Platform.Region)
	}
}

func lookUp(at sdk.Path, what, name, group, permission string) call {
	return call{at: at, subject: fmt.Sprintf("the %s %q in the resource group %q", what, name, group), permission: permission, optional: true}
}
