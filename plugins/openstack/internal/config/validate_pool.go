package config

import (
	"slices"

	"github.com/capigen/capigen/sdk"
)

func (c *Cluster) validatePools(out *sdk.Diagnostics) {
	// Merged pools go first: their message for a mismatch says more than a section's.
	lengths := lengthValidator{out: out, reported: map[[2]sdk.Path]bool{}}
	for _, pool := range c.Pools() {
		if pool.Name != "" {
			c.validatePool(out, lengths, pool)
		}
	}
	for _, section := range c.Layers() {
		c.validateSection(out, lengths, section)
	}
	if c.ControlPlane.Replicas > 3 {
		out.Warning(c.ControlPlane.Path.Child("replicas"), sdk.CodeCannotWork,
			"the installer does not create an OpenStack cluster with more than 3 control-plane machines")
	}
}

// validatePool checks a pool after merging.
func (c *Cluster) validatePool(out *sdk.Diagnostics, lengths lengthValidator, pool Pool) {
	if pool.Platform.Type == "" && !c.InvalidSetting(pool.PoolSpec, "type") && !c.Invalid(c.Path("computeFlavor")) {
		out.Error(pool.Origin("type"), sdk.CodeMissing, "pool %s needs a Nova flavor", pool.Name).
			Hint("set it here, or for all pools in %s", c.Defaults.Path.Child("type"))
	}
	p := c.Placement(pool)
	if p.Invalid {
		return
	}
	lists := []List{p.Zones, p.VolumeZones, p.VolumeTypes}
	if first := slices.IndexFunc(lists, List.hasSeveral); first >= 0 {
		for _, later := range lists[first+1:] {
			lengths.validate("pool "+pool.Name, later, lists[first])
		}
	}
	// Unlike workers, the masters of all zones share a server group.
	severalZones := slices.ContainsFunc(p.Zones.Items, func(zone string) bool { return zone != p.Zones.Items[0] })
	if pool.IsControlPlane() && pool.Replicas > 1 && pool.Platform.ServerGroupPolicy == "affinity" && severalZones {
		out.Warning(pool.Origin("serverGroupPolicy"), sdk.CodeCannotWork,
			"keeps the control plane on one host, but its machines are in several zones").
			Hint("use another policy, or one zone")
	}
	if p.VolumeZones.hasSeveral() && !p.Zones.hasSeveral() {
		out.Warning(p.VolumeZones.Path, sdk.CodeCannotWork, "the installer rejects several volume zones without several compute zones").
			Hint("name one volume zone, or a compute zone for each")
	}
}

func (l List) hasSeveral() bool { return len(l.Items) > 1 }

// A lengthValidator reports each pair of lists of unequal length once, however many
// pools and sections share it.
type lengthValidator struct {
	out      *sdk.Diagnostics
	reported map[[2]sdk.Path]bool
}

func (v lengthValidator) validate(where string, list, other List) {
	pair := [2]sdk.Path{list.Path, other.Path}
	got, want := len(list.Items), len(other.Items)
	if got <= 1 || want <= 1 || got == want || v.reported[pair] {
		return
	}
	v.reported[pair] = true
	v.out.Error(list.Path, sdk.CodeConflict, "has %d entries, but in %s they pair up with the %d of %s", got, where, want, other.Path).
		Hint("give one entry for all machines, or %d", want)
}
