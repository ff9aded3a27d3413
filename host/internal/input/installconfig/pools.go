package installconfig

import (
	"github.com/capigen/capigen/host/internal/input/conform"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/unstable/text"
)

const maxUserDiskID = 12

var computeName = text.Pattern(`(?i)^compute\[\d+\]\.name$`)

func (c *Config) checkPools() {
	c.checkPool(c.file.ControlPlane.pool, sdk.Field("controlPlane"), true)
	for i, p := range c.file.Compute {
		c.checkPool(p.pool, sdk.Field("compute").Index(i), false)
	}
	if a := c.file.Arbiter; a != nil {
		c.checkPool(a.pool, sdk.Field("arbiter"), false)
	}
	for i, d := range c.Diagnostics {
		if d.Code == conform.CodeInvalid && d.Hint == "" && computeName().MatchString(d.Path) {
			c.Diagnostics[i].Hint = "openshift-install knows no other pool: put it under `pools` in capigen.yaml, beside this file"
		}
	}
	for i, first := range sdk.RepeatsFunc(c.file.Compute, func(p computePool) string { return p.Name }) {
		if name := c.file.Compute[i].Name; name != "" {
			c.Checks.Error(sdk.Field("compute").Index(i).Child("name"), sdk.CodeDuplicate, "compute[%d] is named %q too", first, name)
		}
	}
}

func (c *Config) checkPool(p pool, at sdk.Path, isControlPlane bool) {
	if p.Fencing != nil && c.profile.fencing {
		c.checkFencing(p.Fencing, at.Child("fencing"), isControlPlane)
	}
	if p.Management == sdk.ManagementClusterAPI {
		gate := c.profile.clusterAPIWorkers
		if isControlPlane {
			gate = c.profile.clusterAPIMasters
		}
		c.requireGate(at.Child("management"), "ClusterAPI", gate)
	}
	if len(p.DiskSetup) > 0 {
		c.checkDiskSetup(p.DiskSetup, at.Child("diskSetup"), isControlPlane)
	}
}

func (c *Config) checkDiskSetup(entries []sdk.DiskSetup, list sdk.Path, isControlPlane bool) {
	c.requireGate(list, "", c.profile.diskSetup)
	seen := map[string]bool{}
	for i, entry := range entries {
		disk, key := entry.Disk()
		at := list.Index(i).Child(key)
		if entry.Type == "" || c.isInvalid(at) {
			continue
		}
		switch {
		case disk == nil:
			c.Checks.Error(at, sdk.CodeMissing, "is required with type %s", entry.Type)
		case entry.Type == sdk.DiskEtcd && !isControlPlane:
			c.Checks.Error(at, sdk.CodeUnsupported, "can be set only in controlPlane")
		case entry.Type != sdk.DiskUserDefined && seen[entry.Type]:
			c.Checks.Error(at, sdk.CodeDuplicate, "a pool can have only one disk of type %s", entry.Type)
		case entry.Type == sdk.DiskUserDefined && len(disk.PlatformDiskID) > maxUserDiskID:
			c.Checks.Error(at.Child("platformDiskID"), sdk.CodeInvalid, "may have at most %d bytes", maxUserDiskID)
		case entry.Type == sdk.DiskSwap && entry.Etcd == nil:
			c.Checks.Warning(at, sdk.CodeRisky, "openshift-install crashes on a swap disk").
				Hint("it does not if the entry also has `etcd: {}`")
		}
		seen[entry.Type] = true
	}
	if seen[sdk.DiskSwap] {
		c.requireGate(list, "a swap disk", c.profile.swap)
	}
}
