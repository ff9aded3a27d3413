package provider

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/capigen/capigen/plugins/gcp/internal/config"
	"github.com/capigen/capigen/sdk"
)

// zones returns those that a pool lists, or else those that offer its machine type.
func (p *planner) zones(pool config.Pool) []string {
	machineType, region := pool.Platform.Type, p.Platform.Region
	if region == "" || p.InvalidSetting(pool.PoolSpec, "type") || p.InvalidSetting(pool.PoolSpec, "zones") {
		return nil
	}
	if listed := pool.Platform.Zones; len(listed) > 0 {
		for i, zone := range listed {
			if config.InRegion(zone, region) && p.Facts.Lacks(machineType, region, zone) {
				reportNotOffered(p.out, pool.Origin("zones").Index(i), machineType, zone)
			}
		}
		return listed
	}

	fact := p.FactsPath.Child("machineTypes", machineType)
	offered, found := p.Facts.MachineTypes[machineType]
	if !found {
		usual := usualZones(region)
		p.reportMissing(missingFact{
			at: pool.Origin("zones"), fact: fact, assumed: strings.Join(usual, ", "), otherwise: "list the pool's zones",
			example: fmt.Sprintf("machineTypes:\n    %s: {zones: [%s, ...]}", machineType, usual[0]),
		})
		return usual
	}
	p.validateOffered(fact.Child("zones"), offered.Zones)
	return slices.Sorted(slices.Values(offered.Zones))
}

func (p *planner) validateOffered(at sdk.Path, zones []string) {
	if len(zones) == 0 {
		p.out.Error(at, sdk.CodeMissing, "needs at least one zone")
	}
	for i, first := range sdk.Repeats(zones) {
		p.out.Error(at.Index(i), sdk.CodeDuplicate, "repeats item %d", first)
	}
	for i, zone := range zones {
		if !config.InRegion(zone, p.Platform.Region) {
			p.out.Error(at.Index(i), sdk.CodeStaleFacts, "is not a zone of %s", p.Platform.Region).Hint("run `capigen discover`")
		}
	}
}

func reportNotOffered(out *sdk.Diagnostics, at sdk.Path, machineType, zone string) {
	out.Warning(at, sdk.CodeCannotWork, "%.64s is not offered in %s, where the pool's machines will not start", machineType, zone).
		Hint("list only other zones in the pool's zones; if the facts are out of date, run `capigen discover`")
}

// usualZones returns what --assume takes for the zones of any machine type.
func usualZones(region string) (zones []string) {
	exceptions := map[string]string{"us-central1": "abcf", "us-east1": "bcd", "europe-west1": "bcd"}
	for _, suffix := range cmp.Or(exceptions[region], "abc") {
		zones = append(zones, region+"-"+string(suffix))
	}
	return zones
}

// failureDomains returns the zones that the config lists, or nil if a pool is free to use any.
func (p *plan) failureDomains() (zones []string) {
	if slices.ContainsFunc(p.Pools(), func(pool config.Pool) bool { return len(pool.Platform.Zones) == 0 }) {
		return nil
	}
	for _, layer := range p.Layers() {
		zones = append(zones, layer.Value.Zones...)
	}
	slices.Sort(zones)
	return slices.Compact(zones)
}
