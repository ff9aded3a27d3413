package config

import (
	"slices"

	"github.com/capigen/capigen/sdk"
)

// A Pool is a pool with its sections merged.
type Pool struct {
	sdk.PoolSpec

	Flavor Setting
	// VolumeSize is the root volume's, in GiB; or 0, and the two volume lists are empty.
	VolumeSize int
	// Zones, VolumeZones and VolumeTypes make the pool's failure domains.
	Zones, VolumeZones, VolumeTypes List
	// Networks and SecurityGroups are the UUIDs of the additional ones.
	Networks, SecurityGroups List
}

// A List is a list of names and where it was written, or would be.
type List struct {
	Items []string
	Path  sdk.Path

	scalar bool // written as one value, in a deprecated field
}

// ItemPath returns where item i was written.
func (l List) ItemPath(i int) sdk.Path {
	if l.scalar {
		return l.Path
	}
	return l.Path.Index(i)
}

func (c *Cluster) resolvePools(out *sdk.Diagnostics) {
	defaultFlavor := Setting{Path: c.Defaults.Path.Child("type")}
	if c.Defaults.Value != nil {
		defaultFlavor.Value = c.Defaults.Value.Type
	}
	defaultFlavor = fold(out, Setting{c.Platform.ComputeFlavor, c.Path("computeFlavor")}, defaultFlavor, "defaultMachinePlatform.type")

	// Any other compute pool has been refused, for its name.
	worker := slices.IndexFunc(c.Compute, func(p sdk.Pool[Machine]) bool { return p.Name == sdk.PoolWorker })
	c.Master, c.Worker = c.resolvePool(c.ControlPlane, defaultFlavor), c.resolvePool(c.Compute[worker], defaultFlavor)

	// The merged pools go first: their account of a mismatch says more than a section's.
	counts := countChecker{out: out, reported: map[[2]sdk.Path]bool{}}
	c.checkPool(out, counts, c.Master)
	c.checkPool(out, counts, c.Worker)
	for _, section := range c.Layers() {
		c.checkSection(out, counts, section)
	}
	c.checkControlPlane(out)
}

func (c *Cluster) resolvePool(merged sdk.Pool[Machine], defaultFlavor Setting) Pool {
	m := merged.Platform
	pool := Pool{
		PoolSpec:       merged.PoolSpec,
		Flavor:         Setting{m.Type, merged.Origin("type")},
		Zones:          List{Items: m.Zones, Path: merged.Origin("zones")},
		Networks:       List{Items: m.AdditionalNetworkIDs, Path: merged.Origin("additionalNetworkIDs")},
		SecurityGroups: List{Items: m.AdditionalSecurityGroupIDs, Path: merged.Origin("additionalSecurityGroupIDs")},
	}
	if m.Type == "" && defaultFlavor.Value != "" {
		pool.Flavor = defaultFlavor
	}
	if m.RootVolume == nil {
		return pool
	}

	// The last section with a root volume has its say on all of it but the zones.
	last := c.Defaults
	if own := merged.Own.Value; own != nil && own.RootVolume != nil {
		last = merged.Own
	}
	at := last.Path.Child("rootVolume")
	pool.VolumeSize = last.Value.RootVolume.Size
	pool.VolumeTypes = volumeTypes(last.Value.RootVolume, at)
	pool.VolumeZones = List{Items: m.RootVolume.Zones, Path: at.Child("zones")}
	if len(m.RootVolume.Zones) > 0 {
		pool.VolumeZones.Path = merged.Origin("rootVolume", "zones")
	}
	return pool
}

// volumeTypes folds the deprecated type of the root volume at that path.
func volumeTypes(volume *RootVolume, at sdk.Path) List {
	if len(volume.Types) == 0 && volume.Type != "" {
		return List{Items: []string{volume.Type}, Path: at.Child("type"), scalar: true}
	}
	return List{Items: volume.Types, Path: at.Child("types")}
}
