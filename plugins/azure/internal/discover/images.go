package discover

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/Azure/azure-sdk-for-go/sdk/resourcemanager/compute/armcompute/v6"

	"github.com/capigen/capigen/plugins/azure/internal/config"
	"github.com/capigen/capigen/sdk"
)

// An image is one version of a marketplace image.
type image struct {
	config.MarketplaceImage

	hasPlan    bool
	generation string
}

var errNoVersions = errors.New("the image has no versions")

// images returns the image of each pool, in order: nil if it has none, or if that was reported.
func (d *discoverer) images(ctx context.Context) []*image {
	var tasks []func()
	found, fetches := make([]*image, len(d.pools)), map[string]func() (*image, error){}
	for i, pool := range d.pools {
		wanted := pool.Platform.OSImage
		if !wanted.IsSet() {
			continue
		}
		urn := wanted.String()
		if fetches[urn] == nil { // pools often share an image
			fetches[urn] = sync.OnceValues(func() (*image, error) { return d.fetchImage(ctx, wanted) })
		}
		fetch := fetches[urn]
		tasks = append(tasks, func() {
			call := sdk.Call{
				At:         pool.Origin("osImage"),
				Action:     "read the image " + urn + " in " + d.Platform.Region,
				Permission: "Microsoft.Compute/locations/publishers/artifacttypes/offers/skus/versions/read",
			}
			var err error
			found[i], err = fetch()
			if errors.Is(err, errNoVersions) {
				d.out.CallFailed(call, sdk.CodeNotFound, err)
			} else if err != nil {
				d.failed(call, err)
			}
		})
	}
	sdk.Parallel(d.out, d.PlatformPath, tasks...)
	return found
}

func (d *discoverer) fetchImage(ctx context.Context, wanted config.Image) (*image, error) {
	client, err := armcompute.NewVirtualMachineImagesClient(d.Subscription, d.credential, d.options)
	if err != nil {
		return nil, err
	}
	region, version := d.Platform.Region, wanted.Version
	if strings.EqualFold(version, "latest") {
		// This list has no pages, and promises no order.
		list, err := client.List(ctx, region, wanted.Publisher, wanted.Offer, wanted.SKU, nil)
		if err != nil {
			return nil, err
		}
		versions := values(list.VirtualMachineImageResourceArray)
		if len(versions) == 0 {
			return nil, errNoVersions
		}
		version = value(slices.MaxFunc(versions, func(a, b armcompute.VirtualMachineImageResource) int {
			return slices.Compare(versionNumbers(value(a.Name)), versionNumbers(value(b.Name)))
		}).Name)
	}
	reply, err := client.Get(ctx, region, wanted.Publisher, wanted.Offer, wanted.SKU, version, nil)
	if err != nil {
		return nil, err
	}
	if reply.Properties == nil {
		return nil, errors.New("the reply does not describe an image")
	}
	return &image{
		MarketplaceImage: config.MarketplaceImage{
			Publisher: wanted.Publisher, Offer: wanted.Offer, SKU: wanted.SKU,
			PlanPublisher: value(value(reply.Properties.Plan).Publisher),
		},
		hasPlan:    reply.Properties.Plan != nil,
		generation: strings.ToUpper(string(value(reply.Properties.HyperVGeneration))),
	}, nil
}

// versionNumbers reads major.minor.build. A part that is not a number counts as 0.
func versionNumbers(version string) []int {
	var numbers []int
	for part := range strings.SplitSeq(version, ".") {
		number, _ := strconv.Atoi(part)
		numbers = append(numbers, number)
	}
	return numbers
}

// imageFacts has one entry for all versions and spellings of an image. If they
// differ, one that has a plan wins.
func imageFacts(images []*image) []config.MarketplaceImage {
	var facts []config.MarketplaceImage
	for _, image := range values(images) {
		facts = append(facts, image.MarketplaceImage)
	}
	key := func(m config.MarketplaceImage) string {
		return strings.ToLower(m.Publisher + " " + m.Offer + " " + m.SKU)
	}
	slices.SortStableFunc(facts, func(a, b config.MarketplaceImage) int {
		return cmp.Or(cmp.Compare(key(a), key(b)), cmp.Compare(b.PlanPublisher, a.PlanPublisher))
	})
	return slices.CompactFunc(facts, func(a, b config.MarketplaceImage) bool { return key(a) == key(b) })
}

// validateImage reports an image that does not go with the config, or with the size if that is known.
func (d *discoverer) validateImage(pool config.Pool, image *image, size *size) {
	at, wanted := pool.Origin("osImage"), pool.Platform.OSImage
	if size != nil && len(size.HyperVGenerations) > 0 &&
		image.generation != "" && !slices.Contains(size.HyperVGenerations, image.generation) {
		d.out.Warning(at, sdk.CodeCannotWork, "the image is of Hyper-V generation %s, but %s boots only %s",
			image.generation, size.name, strings.Join(size.HyperVGenerations, " and "))
	}
	switch {
	case image.hasPlan && !wanted.HasPlan():
		d.out.Warning(at.Child("plan"), sdk.CodeCannotWork, "the image has a purchase plan").Hint("use WithPurchasePlan")
	case !image.hasPlan && wanted.HasPlan():
		d.out.Warning(at.Child("plan"), sdk.CodeCannotWork, "the image has no purchase plan").Hint("use NoPurchasePlan")
	}
}
