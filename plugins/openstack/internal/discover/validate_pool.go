package discover

import (
	"context"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/capigen/capigen/plugins/openstack/internal/config"
	"github.com/capigen/capigen/sdk"
)

type flavor struct {
	resource
	VCPUs int `json:"vcpus"`
	RAM   int `json:"ram"`  // MiB
	Disk  int `json:"disk"` // GiB
}

type zone struct {
	Name  string `json:"zoneName"`
	State struct {
		Available bool `json:"available"`
	} `json:"zoneState"`
}

func (d *discoverer) validateFlavor(ctx context.Context, at sdk.Path, pool config.Pool) {
	all, err := d.cloud.flavors()
	if err != nil {
		d.checkFailed(at, err)
		return
	}
	flavors := byName(all, func(f flavor) string { return f.Name })
	f, ok := flavors[pool.Platform.Type]
	if !ok {
		reportUnknown(d, at, "flavor", pool.Platform.Type, flavors)
		return
	}

	lacks := f.lacks(pool)
	smallDisk := pool.Platform.RootVolume == nil && config.MinimumDisk <= f.Disk && f.Disk < sdk.MinimumDiskGiB
	if len(lacks) == 0 && !smallDisk {
		return
	}
	// A bare-metal flavor's sizes say nothing of its machines.
	if bareMetal, err := d.isBareMetal(ctx, f); err != nil {
		d.checkFailed(at, err)
		return
	} else if bareMetal {
		return
	}
	if len(lacks) > 0 {
		d.out.Error(at, sdk.CodeDoesNotFit, "flavor %q is too small for pool %s: it has %s", f.Name, pool.Name, strings.Join(lacks, "; "))
	}
	if smallDisk {
		d.out.Warning(at, sdk.CodeRisky, "flavor %q has a disk of %d GiB: %d is recommended", f.Name, f.Disk, sdk.MinimumDiskGiB).
			Hint("choose a larger flavor, or add a rootVolume")
	}
}

// lacks describes each size of the flavor that is below the pool's minimum.
func (f flavor) lacks(pool config.Pool) []string {
	var lacks []string
	need := func(has, least int, unit string) {
		if has < least {
			lacks = append(lacks, fmt.Sprintf("%d of %d %s", has, least, unit))
		}
	}
	vCPUs, memory := pool.MinimumSize()
	need(f.VCPUs, vCPUs, "vCPUs")
	need(f.RAM, memory, "MiB of memory")
	if pool.Platform.RootVolume == nil {
		need(f.Disk, config.MinimumDisk, "GiB of disk")
	}
	return lacks
}

func (d *discoverer) isBareMetal(ctx context.Context, f flavor) (bareMetal bool, err error) {
	call := getExtraSpecs
	call.path = strings.Replace(call.path, "{id}", url.PathEscape(f.ID), 1)
	err = eachPage(ctx, d.cloud, call, nil, func(specs map[string]string) { bareMetal = strings.EqualFold(specs["baremetal"], "true") })
	return bareMetal, err
}

func (d *discoverer) validateZones(wanted config.List, noun string, fetch func() ([]zone, error)) {
	if len(wanted.Items) == 0 || wanted.Items[0] == "" { // the default zone
		return
	}
	all, err := fetch()
	if err != nil {
		d.checkFailed(wanted.Path, err)
		return
	}
	zones := byName(all, func(z zone) string { return z.Name })
	for i, name := range wanted.Items {
		if z, ok := zones[name]; !ok {
			reportUnknown(d, wanted.ItemPath(i), noun, name, zones)
		} else if !z.State.Available {
			d.out.Error(wanted.ItemPath(i), sdk.CodeDoesNotFit, "%s %q is not available", noun, name)
		}
	}
}

func (d *discoverer) validateVolumeTypes(wanted config.List) {
	if len(wanted.Items) == 0 {
		return
	}
	all, err := d.cloud.volumeTypes()
	if err != nil {
		d.checkFailed(wanted.Path, err)
		return
	}
	types := byName(all, func(t resource) string { return t.Name })
	for i, name := range wanted.Items {
		if _, ok := types[name]; !ok {
			reportUnknown(d, wanted.ItemPath(i), "volume type", name, types)
		}
	}
}

func (d *discoverer) validateIDs(ctx context.Context, wanted config.List, noun string, call call) {
	for i, id := range wanted.Items {
		found, err := list[resource](ctx, d.cloud, call, filter{"id": id})
		if err != nil {
			d.checkFailed(wanted.Path, err)
			return // the others would fail alike
		}
		one(d, wanted.ItemPath(i), noun+" with the id "+id, found, nil)
	}
}

func byName[T any](items []T, name func(T) string) map[string]T {
	index := make(map[string]T, len(items))
	for _, item := range items {
		index[name(item)] = item
	}
	return index
}

// reportUnknown reports a name that the cloud does not list, and offers those it does.
func reportUnknown[T any](d *discoverer, at sdk.Path, noun, name string, known map[string]T) {
	const maxListed = 10
	names := slices.Sorted(maps.Keys(known))
	diag := d.out.Error(at, sdk.CodeNotFound, "the project sees no %s %q", noun, name).Suggest(name, names)
	if 0 < len(names) && len(names) <= maxListed {
		diag.Hint("it sees %s", strings.Join(names, ", "))
	}
}
