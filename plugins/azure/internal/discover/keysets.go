package discover

import (
	"context"
	"fmt"
	"sync"

	"github.com/Azure/azure-sdk-for-go/sdk/resourcemanager/compute/armcompute/v6"

	"github.com/capigen/capigen/plugins/azure/internal/config"
	"github.com/capigen/capigen/sdk"
)

// validateKeySets looks for each disk encryption set that reaches a machine.
func (d *discoverer) validateKeySets(ctx context.Context) {
	var calls sync.WaitGroup
	asked := map[sdk.Path]bool{}
	check := func(at sdk.Path, set *config.DiskEncryptionSet, confidential bool) {
		if set != nil && !asked[at] { // both pools may have it from the defaults
			asked[at] = true
			calls.Go(func() { d.validateKeySet(ctx, at, set, confidential) })
		}
	}
	for _, pool := range d.Pools() {
		disk := pool.Platform.OSDisk
		check(pool.Origin("osDisk", "diskEncryptionSet"), disk.DiskEncryptionSet, false)
		if disk.EncryptionType() != "" {
			check(pool.Origin("osDisk", "securityProfile", "diskEncryptionSet"), disk.SecurityProfile.DiskEncryptionSet, true)
		}
	}
	calls.Wait()
}

func (d *discoverer) validateKeySet(ctx context.Context, at sdk.Path, set *config.DiskEncryptionSet, confidential bool) {
	const forConfidentialVMs = armcompute.DiskEncryptionSetTypeConfidentialVMEncryptedWithCustomerKey
	switch kind, err := d.keySetType(ctx, set); {
	case err != nil:
		d.failed(call{
			at:         at,
			subject:    fmt.Sprintf("the disk encryption set %q in the resource group %q", set.Name, set.ResourceGroup),
			permission: "Microsoft.Compute/diskEncryptionSets/read",
			optional:   true,
		}, err)
	case confidential && kind != forConfidentialVMs:
		d.out.Warning(at, sdk.CodeDoesNotFit, "the set is of type %q, but a confidential VM needs %s", kind, forConfidentialVMs)
	}
}

func (d *discoverer) keySetType(ctx context.Context, set *config.DiskEncryptionSet) (armcompute.DiskEncryptionSetType, error) {
	// The set may be in another subscription than the cluster.
	client, err := armcompute.NewDiskEncryptionSetsClient(set.SubscriptionID, d.credential, d.options)
	if err != nil {
		return "", err
	}
	reply, err := client.Get(ctx, set.ResourceGroup, set.Name, nil)
	return value(value(reply.Properties).EncryptionType), err
}
