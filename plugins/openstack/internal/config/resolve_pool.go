package config

import (
	"cmp"

	"github.com/capigen/capigen/sdk"
)

func (c *Cluster) resolvePools(out *sdk.Diagnostics) {
	flavor := Setting{Path: c.Defaults.Path.Child("type")}
	if c.Defaults.Value != nil {
		flavor.Value = c.Defaults.Value.Type
	}
	c.defaultFlavor = fold(out, Setting{c.Platform.ComputeFlavor, c.Path("computeFlavor")}, flavor, "defaultMachinePlatform.type")
	c.resolvePool(&c.ControlPlane)
	for i := range c.Compute {
		c.resolvePool(&c.Compute[i])
	}
}

// resolvePool folds the deprecated fields into the merged settings.
func (c *Cluster) resolvePool(pool *Pool) {
	m := &pool.Platform
	m.Type = cmp.Or(m.Type, c.defaultFlavor.Value)
	if volume := m.RootVolume; volume != nil {
		m.RootVolume = &RootVolume{Size: volume.Size, Zones: volume.Zones, Types: c.Placement(*pool).VolumeTypes.Items}
	}
}

// FlavorPath returns where a pool's flavor was written, which may be computeFlavor.
func (c *Cluster) FlavorPath(pool Pool) sdk.Path {
	if own := pool.Own.Value; own != nil && own.Type != "" {
		return pool.Origin("type")
	}
	return c.defaultFlavor.Path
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

// A Placement is the lists that pair up into a pool's failure domains.
type Placement struct {
	Zones, VolumeZones, VolumeTypes List
	// Invalid is set if the host has dropped one of them.
	Invalid bool
}

// Placement returns a pool's lists.
func (c *Cluster) Placement(pool Pool) Placement {
	invalid := func(keys ...string) bool { return c.InvalidSetting(pool.PoolSpec, keys...) }
	p := Placement{
		Zones:   List{Items: pool.Platform.Zones, Path: pool.Origin("zones")},
		Invalid: invalid("zones") || invalid("rootVolume", "zones") || invalid("rootVolume", "types"),
	}
	volume := pool.Platform.RootVolume
	if volume == nil {
		return p
	}

	// The last section with a root volume sets the types. Only zones are inherited.
	last := c.Defaults
	if own := pool.Own.Value; own != nil && own.RootVolume != nil {
		last = pool.Own
	}
	at := last.Path.Child("rootVolume")
	p.VolumeTypes = volumeTypes(last.Value.RootVolume, at)
	p.VolumeZones = List{Items: volume.Zones, Path: at.Child("zones")}
	if len(volume.Zones) > 0 {
		p.VolumeZones.Path = pool.Origin("rootVolume", "zones")
	}
	return p
}

// volumeTypes folds the deprecated type of the root volume at that path.
func volumeTypes(volume *RootVolume, at sdk.Path) List {
	if len(volume.Types) == 0 && volume.Type != "" {
		return List{Items: []string{volume.Type}, Path: at.Child("type"), scalar: true}
	}
	return List{Items: volume.Types, Path: at.Child("types")}
}
