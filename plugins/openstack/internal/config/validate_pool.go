package config

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/capigen/capigen/sdk"
)

// checkPool checks what only shows once a pool's sections are merged.
func (c *Cluster) checkPool(out *sdk.Diagnostics, counts countChecker, pool Pool) {
	if pool.Flavor.Value == "" && !c.InvalidSetting(pool.PoolSpec, "type") && !c.Invalid(c.Path("computeFlavor")) {
		out.Error(pool.Flavor.Path, sdk.CodeMissing, "pool %s needs a Nova flavor", pool.Name).
			Hint("set it here, or for all pools in %s", c.Defaults.Path.Child("type"))
	}
	if !c.listsKnown(pool) {
		return
	}
	lists := []List{pool.Zones, pool.VolumeZones, pool.VolumeTypes}
	if first := slices.IndexFunc(lists, List.hasSeveral); first >= 0 {
		for _, later := range lists[first+1:] {
			counts.check("pool "+pool.Name, later, lists[first])
		}
	}
	if pool.VolumeZones.hasSeveral() && !pool.Zones.hasSeveral() {
		out.Warning(pool.VolumeZones.Path, sdk.CodeRisky, "several volume zones without several compute zones: the installer refuses to create such a cluster").
			Hint("name one volume zone, or a compute zone for each")
	}
}

// listsKnown reports whether the lists that make the pool's domains are as written.
func (c *Cluster) listsKnown(pool Pool) bool {
	return !c.InvalidSetting(pool.PoolSpec, "zones") && !c.InvalidSetting(pool.PoolSpec, "rootVolume", "zones") && !c.InvalidSetting(pool.PoolSpec, "rootVolume", "types")
}

func (l List) hasSeveral() bool { return len(l.Items) > 1 }

// A countChecker reports lists that cannot be paired up into failure domains: each
// pair once, however many pools and sections it is found in.
type countChecker struct {
	out      *sdk.Diagnostics
	reported map[[2]sdk.Path]bool
}

func (cc countChecker) check(where string, list, other List) {
	pair := [2]sdk.Path{list.Path, other.Path}
	if !list.hasSeveral() || !other.hasSeveral() || len(list.Items) == len(other.Items) || cc.reported[pair] {
		return
	}
	cc.reported[pair] = true
	cc.out.Error(list.Path, sdk.CodeConflict, "has %d entries, but in %s they pair up with the %d of %s", len(list.Items), where, len(other.Items), other.Path).
		Hint("give one entry for all machines, or %d", len(other.Items))
}

// checkControlPlane warns of control planes that the installer writes but that
// cannot be created.
func (c *Cluster) checkControlPlane(out *sdk.Diagnostics) {
	pool := c.Master
	if pool.Replicas > 3 {
		out.Warning(pool.Path.Child("replicas"), sdk.CodeRisky, "the installer does not create an OpenStack cluster with more than 3 control-plane machines")
	}
	if !c.listsKnown(pool) {
		return
	}
	if pool.Replicas == 1 { // there is no ControlPlaneMachineSet, whose limits are the narrowest
		checkAPINames(out, pool.Zones, 256, "")
		checkAPINames(out, pool.VolumeZones, 255, " ")
		return
	}
	checkAPINames(out, pool.Zones, 63, ": ")
	checkAPINames(out, pool.VolumeZones, 63, " ")
	checkAPINames(out, pool.VolumeTypes, 255, "")

	// Within one section, or by an empty name among several, this is already an error.
	refused := lacksVolumeZones(c.Defaults.Value) || lacksVolumeZones(c.ControlPlane.Own.Value) || pool.VolumeZones.hasSeveral()
	if !refused && pool.VolumeSize > 0 && pool.Zones.forDomain(0) != "" && pool.VolumeZones.forDomain(0) == "" {
		out.Warning(pool.VolumeZones.Path, sdk.CodeRefusedByAPIServer, "an API server takes a ControlPlaneMachineSet with compute zones and a root volume only if that has a zone too").
			Hint("name one Cinder zone for all control-plane machines, or one for each compute zone")
	}
}

// checkAPINames warns of names that OpenStack allows, but the objects' schemas do not.
func checkAPINames(out *sdk.Diagnostics, list List, maxLength int, forbidden string) {
	for i, name := range list.Items {
		if j := strings.IndexAny(name, forbidden); j >= 0 {
			out.Warning(list.ItemPath(i), sdk.CodeRefusedByAPIServer, "an API server refuses %q in this name, for the control plane", name[j:j+1])
		} else if utf8.RuneCountInString(name) > maxLength {
			out.Warning(list.ItemPath(i), sdk.CodeRefusedByAPIServer, "an API server takes at most %d characters in this name, for the control plane", maxLength)
		}
	}
}
