package discover

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/capigen/capigen/plugins/gcp/internal/config"
	"github.com/capigen/capigen/sdk"
)

type machineType struct {
	Zone      string `json:"zone"`
	CPUs      int    `json:"guestCpus"`
	MemoryMiB int    `json:"memoryMb"`
}

// An offering is a machine type, and the region's zones that have it.
type offering struct {
	machineType
	zones []string
}

// findMachineTypes returns the zones of each pool's machine type.
func (d *discoverer) findMachineTypes(ctx context.Context) map[string]config.MachineType {
	var firsts []pool // one for each type
	for _, p := range d.pools {
		if p.machineType != "" && !slices.ContainsFunc(firsts, func(first pool) bool { return first.machineType == p.machineType }) {
			firsts = append(firsts, p)
		}
	}
	offerings := make([]*offering, len(firsts))
	var tasks []func()
	for i, p := range firsts {
		tasks = append(tasks, func() { offerings[i] = d.findOffering(ctx, p.origin("type"), p.machineType) })
	}
	sdk.Parallel(&d.out.Diagnostics, d.PlatformPath, tasks...)

	facts := map[string]config.MachineType{}
	for i, offered := range offerings {
		if offered == nil {
			continue
		}
		name := firsts[i].machineType
		facts[name] = config.MachineType{Zones: offered.zones}
		for _, p := range d.pools {
			if p.machineType == name {
				d.validateOffering(p, offered)
			}
		}
	}
	return facts
}

// findOffering returns nil after an error.
func (d *discoverer) findOffering(ctx context.Context, at sdk.Path, name string) *offering {
	type scope struct { // one without the type has only a warning
		MachineTypes []machineType `json:"machineTypes"`
	}
	var offered offering
	listed := false
	filter := fmt.Sprintf("name = %q AND zone : %s-*", name, d.Platform.Region)
	err := eachPage(ctx, d.client, d.client.computeURL(d.Platform.ProjectID, "aggregated", "machineTypes"), filter,
		func(scopes map[string]scope) {
			for _, s := range scopes {
				for _, entry := range s.MachineTypes {
					listed = true
					if zone := path.Base(entry.Zone); slices.Contains(d.zones, zone) {
						offered.machineType = entry
						offered.zones = append(offered.zones, zone)
					}
				}
			}
		})
	if err != nil {
		d.failed(sdk.Call{At: at, Action: "list the zones of " + name, Permission: "compute.machineTypes.list"}, err)
		return nil
	}
	if !listed {
		return d.findCustomOffering(ctx, at, name)
	}
	offered.zones = sortedSet(offered.zones)
	return &offered
}

// findCustomOffering looks for a type that no list has, and takes one zone's word for all.
func (d *discoverer) findCustomOffering(ctx context.Context, at sdk.Path, name string) *offering {
	var offered offering
	err := d.client.get(ctx, d.client.computeURL(d.Platform.ProjectID, "zones", d.zones[0], "machineTypes", name), &offered.machineType)
	if err == nil {
		offered.zones = d.zones
	} else if !notFound(err) {
		d.failed(sdk.Call{At: at, Action: "read the machine type " + name, Permission: "compute.machineTypes.get"}, err)
		return nil
	}
	return &offered
}

func (d *discoverer) validateOffering(p pool, offered *offering) {
	if len(offered.zones) == 0 {
		d.out.Error(p.origin("type"), sdk.CodeNotFound, "no zone of %s offers %s", d.Platform.Region, p.machineType)
		return
	}
	config.CheckSize(&d.out.Diagnostics, p.origin("type"), p.PoolSpec, p.machineType, offered.CPUs, offered.MemoryMiB)
	for i, zone := range p.zones {
		switch at := p.origin("zones").Index(i); {
		case !slices.Contains(d.zones, zone):
			d.out.Error(at, sdk.CodeNotFound, "is not a zone of %s that takes machines", d.Platform.Region).
				Hint("those are %s", strings.Join(d.zones, ", "))
		case !slices.Contains(offered.zones, zone):
			d.out.Error(at, sdk.CodeDoesNotFit, "%s does not offer %s", zone, p.machineType).
				Hint("it is offered in %s", strings.Join(offered.zones, ", "))
		}
	}
}

// validateDiskTypes looks for each pool's disk type in its zones, once the machine types are known.
func (d *discoverer) validateDiskTypes(ctx context.Context) {
	var tasks []func()
	asked := map[[2]string]bool{}
	for _, p := range d.pools {
		zones := p.zones
		if len(zones) == 0 {
			zones = d.out.Facts.MachineTypes[p.machineType].Zones
		}
		for _, zone := range zones {
			if key := [2]string{zone, p.diskType}; p.diskType != "" && slices.Contains(d.zones, zone) && !asked[key] {
				asked[key] = true
				tasks = append(tasks, func() { d.validateDiskType(ctx, p, zone) })
			}
		}
	}
	sdk.Parallel(&d.out.Diagnostics, d.PlatformPath, tasks...)
}

func (d *discoverer) validateDiskType(ctx context.Context, p pool, zone string) {
	at := p.origin("osDisk", "diskType")
	err := d.client.get(ctx, d.client.computeURL(d.Platform.ProjectID, "zones", zone, "diskTypes", p.diskType), &struct{}{})
	if notFound(err) {
		d.out.Warning(at, sdk.CodeNotFound, "%s has no disks of type %s", zone, p.diskType)
	} else if err != nil {
		d.failed(sdk.Call{At: at, Action: "read the disk type " + p.diskType, Permission: "compute.diskTypes.get", Advisory: true}, err)
	}
}
