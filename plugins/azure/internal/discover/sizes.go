package discover

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/Azure/azure-sdk-for-go/sdk/resourcemanager/compute/armcompute/v6"

	"github.com/capigen/capigen/plugins/azure/internal/config"
	"github.com/capigen/capigen/sdk"
)

// A size is a VM size, as the cluster's region offers it.
type size struct {
	config.VMSize

	name         string
	capabilities capabilities
	zoneDetails  []armcompute.ResourceSKUZoneDetails
	restrictions []armcompute.ResourceSKURestrictions
}

// capabilities are a SKU's named values.
type capabilities []*armcompute.ResourceSKUCapabilities

func (c capabilities) get(name string) string {
	for _, capability := range values(c) {
		if strings.EqualFold(value(capability.Name), name) {
			return value(capability.Value)
		}
	}
	return ""
}

func (c capabilities) has(name string) bool { return strings.EqualFold(c.get(name), "True") }

// sizes returns the size of each pool, in order: nil if it was reported.
func (d *discoverer) sizes(ctx context.Context) []*size {
	region, found := d.Platform.Region, make([]*size, len(d.pools))
	skus, err := d.listSKUs(ctx)
	if err != nil {
		const permission = "Microsoft.Compute/skus/read"
		d.failed(sdk.Call{At: d.PlatformPath.Child("region"), Action: "list the VM sizes of " + region, Permission: permission}, err)
		return found
	}
	for i, pool := range d.pools {
		name, at := pool.Platform.Type, pool.Origin("type")
		sku, offered := skus[strings.ToLower(name)]
		switch {
		case offered:
			found[i] = d.newSize(sku, at)
		case len(skus) == 0:
			d.out.Error(at, sdk.CodeNotFound, "the region %s does not offer %s, nor any other VM size", region, name).
				Hint("check %s: `az account list-locations` gives the names", d.PlatformPath.Child("region"))
		default:
			var names []string
			for _, key := range slices.Sorted(maps.Keys(skus)) {
				names = append(names, value(skus[key].Name))
			}
			d.out.Error(at, sdk.CodeNotFound, "the region %s does not offer %s", region, name).Suggest(name, names)
		}
	}
	return found
}

// listSKUs returns the region's VM sizes, by their names in lowercase.
func (d *discoverer) listSKUs(ctx context.Context) (map[string]armcompute.ResourceSKU, error) {
	client, err := armcompute.NewResourceSKUsClient(d.Subscription, d.credential, d.options)
	if err != nil {
		return nil, err
	}
	skus, followed := map[string]armcompute.ResourceSKU{}, map[string]bool{}
	pager := client.NewListPager(&armcompute.ResourceSKUsClientListOptions{Filter: new("location eq '" + d.Platform.Region + "'")})
	for pager.More() {
		page, err := pager.NextPage(ctx)
		if err != nil {
			return nil, err
		}
		if followed[value(page.NextLink)] {
			return nil, errors.New("pagination token repeated")
		}
		followed[value(page.NextLink)] = true
		for _, sku := range values(page.Value) {
			// Hosts and disks have SKUs too, and their names may be those of VM sizes.
			if strings.EqualFold(value(sku.ResourceType), "virtualMachines") && (len(sku.Locations) == 0 || d.hasRegion(sku.Locations)) {
				skus[strings.ToLower(value(sku.Name))] = sku
			}
		}
	}
	return skus, nil
}

func (d *discoverer) hasRegion(locations []*string) bool {
	return slices.ContainsFunc(locations, d.isRegion)
}

// isRegion ignores letter case and spaces, since Azure spells a region as EastUS or East US too.
func (d *discoverer) isRegion(location *string) bool {
	return strings.EqualFold(strings.ReplaceAll(value(location), " ", ""), d.Platform.Region)
}

func (d *discoverer) newSize(sku armcompute.ResourceSKU, at sdk.Path) *size {
	v := &size{name: value(sku.Name), capabilities: sku.Capabilities, restrictions: values(sku.Restrictions)}
	v.AcceleratedNetworking = v.capabilities.has("AcceleratedNetworkingEnabled")
	for _, info := range values(sku.LocationInfo) {
		if d.isRegion(info.Location) {
			v.Zones = append(v.Zones, values(info.Zones)...)
			v.zoneDetails = append(v.zoneDetails, values(info.ZoneDetails)...)
		}
	}
	for generation := range strings.SplitSeq(v.capabilities.get("HyperVGenerations"), ",") {
		if generation = strings.TrimSpace(generation); generation != "" {
			v.HyperVGenerations = append(v.HyperVGenerations, strings.ToUpper(generation))
		}
	}

	if key, typed := config.FindKey(d.Facts.VMSizes, v.name); typed && len(v.HyperVGenerations) == 0 {
		v.HyperVGenerations = d.Facts.VMSizes[key].HyperVGenerations
	}
	if len(v.HyperVGenerations) == 0 {
		d.out.Warning(at, sdk.CodeMissingFact, "Azure does not tell the Hyper-V generations of %s", v.name).
			Hint("add %s to facts.yaml by hand: later runs keep it", d.FactsPath.Child("vmSizes", v.name, "hyperVGenerations"))
	}
	v.Zones, v.HyperVGenerations = config.SortedSet(v.Zones), config.SortedSet(v.HyperVGenerations)
	return v
}
