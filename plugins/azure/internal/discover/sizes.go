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

// sizes returns each pool's size by the pool's name. It lacks those that it has reported.
func (s *session) sizes(ctx context.Context) map[string]*size {
	region := s.Platform.Region
	skus, err := s.listSKUs(ctx)
	if err != nil {
		s.failed(call{at: s.PlatformPath.Child("region"), subject: "the VM sizes of " + region, permission: "Microsoft.Compute/skus/read"}, err)
		return nil
	}
	found := map[string]*size{}
	for _, pool := range s.Pools() {
		name, at := pool.Platform.Type, pool.Origin("type")
		sku, offered := skus[strings.ToLower(name)]
		switch {
		case offered:
			found[pool.Name] = s.newSize(sku, at)
		case len(skus) == 0:
			s.out.Error(at, sdk.CodeNotFound, "the region %s does not offer %s, nor any other VM size", region, name).
				Hint("check %s: `az account list-locations` gives the names", s.PlatformPath.Child("region"))
		default:
			var names []string
			for _, key := range slices.Sorted(maps.Keys(skus)) {
				names = append(names, value(skus[key].Name))
			}
			s.out.Error(at, sdk.CodeNotFound, "the region %s does not offer %s", region, name).Suggest(name, names)
		}
	}
	return found
}

// listSKUs returns the region's VM sizes, by their names in small letters.
func (s *session) listSKUs(ctx context.Context) (map[string]armcompute.ResourceSKU, error) {
	client, err := armcompute.NewResourceSKUsClient(s.subscription, s.credential, s.options)
	if err != nil {
		return nil, err
	}
	skus, followed := map[string]armcompute.ResourceSKU{}, map[string]bool{}
	pager := client.NewListPager(&armcompute.ResourceSKUsClientListOptions{Filter: new("location eq '" + s.Platform.Region + "'")})
	for pager.More() {
		page, err := pager.NextPage(ctx)
		if err != nil {
			return nil, err
		}
		if followed[value(page.NextLink)] {
			return nil, errors.New("its pages go round in a circle")
		}
		followed[value(page.NextLink)] = true
		for _, sku := range values(page.Value) {
			// Hosts and disks have SKUs too, and their names may be those of VM sizes.
			if strings.EqualFold(value(sku.ResourceType), "virtualMachines") && (len(sku.Locations) == 0 || s.hasRegion(sku.Locations)) {
				skus[strings.ToLower(value(sku.Name))] = sku
			}
		}
	}
	return skus, nil
}

func (s *session) hasRegion(locations []*string) bool {
	return slices.ContainsFunc(locations, s.isRegion)
}

// isRegion ignores letter case, since Azure spells some regions with capitals.
func (s *session) isRegion(location *string) bool {
	return strings.EqualFold(value(location), s.Platform.Region)
}

func (s *session) newSize(sku armcompute.ResourceSKU, at sdk.Path) *size {
	v := &size{name: value(sku.Name), capabilities: sku.Capabilities, restrictions: values(sku.Restrictions)}
	v.AcceleratedNetworking = v.capabilities.has("AcceleratedNetworkingEnabled")
	for _, info := range values(sku.LocationInfo) {
		if s.isRegion(info.Location) {
			v.Zones = append(v.Zones, values(info.Zones)...)
			v.zoneDetails = append(v.zoneDetails, values(info.ZoneDetails)...)
		}
	}
	for generation := range strings.SplitSeq(v.capabilities.get("HyperVGenerations"), ",") {
		if generation = strings.TrimSpace(generation); generation != "" {
			v.HyperVGenerations = append(v.HyperVGenerations, strings.ToUpper(generation))
		}
	}

	if key, typed := s.Facts.SizeKey(v.name); typed && len(v.HyperVGenerations) == 0 {
		v.HyperVGenerations = s.Facts.VMSizes[key].HyperVGenerations
	}
	if len(v.HyperVGenerations) == 0 {
		s.out.Warning(at, sdk.CodeMissingFact, "Azure does not tell the Hyper-V generations of %s", v.name).
			Hint("add %s to facts.yaml by hand: later runs keep it", s.FactsPath.Child("vmSizes", v.name, "hyperVGenerations"))
	}
	v.Zones, v.HyperVGenerations = sortedSet(v.Zones), sortedSet(v.HyperVGenerations)
	return v
}

func sortedSet(list []string) []string { return slices.Compact(slices.Sorted(slices.Values(list))) }
