package config

import (
	"cmp"

	"github.com/capigen/capigen/sdk"
)

// merge lays a pool's own section over the default one, and fills in the defaults that depend on other values.
func (c *Cluster) merge(pool Pool) Pool {
	defaults, own := c.Defaults, pool.Own
	if c.Profile.KeyDefaults == BeforeMerging {
		defaults.Value = c.withKeyDefaults(defaults.Value)
		own.Value = c.withKeyDefaults(own.Value)
	}
	if c.Profile.DiskTypeDefault == BeforeMerging && own.Value != nil && FamilyOf(own.Value.Type).Known() {
		own.Value = c.withDiskType(own.Value)
	}

	pool = pool.Merge(defaults, own)
	machine := &pool.Platform
	machine.Type = cmp.Or(machine.Type, c.defaultType(pool.Architecture))
	if c.Profile.KeyDefaults == AfterMerging {
		machine = c.withKeyDefaults(machine)
	}
	if c.Profile.DiskTypeDefault == AfterMerging {
		machine = c.withDiskType(machine)
	}
	machine.OSDisk.Type = cmp.Or(machine.OSDisk.Type, PDSSD)
	pool.Platform = *machine
	return pool
}

func (c *Cluster) defaultType(architecture sdk.Architecture) string {
	switch {
	case c.Sovereign():
		return "c3-standard-4"
	case architecture == sdk.ARM64:
		return "t2a-standard-4"
	}
	return "n2-standard-4"
}

// withDiskType returns a copy of the settings that has a disk type.
func (c *Cluster) withDiskType(settings *Machine) *Machine {
	m := *settings
	m.OSDisk.Type = cmp.Or(m.OSDisk.Type, FamilyOf(m.Type).defaultDiskType(c.Sovereign()))
	return &m
}

// withKeyDefaults returns a copy of the settings whose key, if they have one, has a project and a location.
func (c *Cluster) withKeyDefaults(settings *Machine) *Machine {
	if settings.kmsKey() == nil {
		return settings
	}
	m, key := *settings, *settings.kmsKey()
	key.ProjectID = cmp.Or(key.ProjectID, c.Platform.ProjectID)
	key.Location = cmp.Or(key.Location, c.Platform.Region)
	m.OSDisk.EncryptionKey = &EncryptionKey{KMSKey: &key, ServiceAccount: m.OSDisk.EncryptionKey.ServiceAccount}
	return &m
}

// kmsKey is nil for a section that has none, or is absent.
func (m *Machine) kmsKey() *KMSKey {
	if m == nil || m.OSDisk.EncryptionKey == nil {
		return nil
	}
	return m.OSDisk.EncryptionKey.KMSKey
}
