package config

import (
	"slices"

	"github.com/capigen/capigen/sdk"
)

const (
	maxSecurityGroups = 10
	// maxEdgeMTU is what fits between most edge zones and their region.
	maxEdgeMTU = 1200
)

// validateSection checks a machine section as it was written, before merging.
func (c *Cluster) validateSection(out *sdk.Diagnostics, section sdk.Layer[Machine]) {
	for i, zone := range section.Value.Zones {
		if !c.InRegion(zone) {
			out.Error(section.Path.Child("zones").Index(i), sdk.CodeInvalid, "%q is not in the region %.64s", zone, c.Platform.Region)
		}
	}
	c.validateSectionVolume(out, section.Path.Child("rootVolume"), section.Value.RootVolume)

	at, groups := section.Path.Child("additionalSecurityGroupIDs"), len(section.Value.SecurityGroups)
	validateGroupCount(out, at, groups)
	if groups > 0 && c.ManagedVPC() {
		out.Error(at, sdk.CodeConflict, "can be set only with existing subnets").
			Hint("a security group belongs to a VPC: name its subnets in %s", c.SubnetsPath)
	}
}

func validateGroupCount(out *sdk.Diagnostics, at sdk.Path, groups int) {
	if groups > maxSecurityGroups {
		out.Error(at, sdk.CodeInvalid, "has %d groups, but at most %d are allowed", groups, maxSecurityGroups)
	}
}

// validateDefaults checks what holds for defaultMachinePlatform but not for every section.
func (c *Cluster) validateDefaults(out *sdk.Diagnostics) {
	defaults := Pool{Own: c.Defaults}.Merge(c.Defaults)
	c.validateHostPlacement(out, defaults)
	if c.Profile.MergedVolumes {
		c.validateVolumeType(out, defaults)
	}
}

// InRegion reports whether the zone's name is one of the cluster's region.
func (c *Cluster) InRegion(zone string) bool { return inRegion(zone, c.Platform.Region) }

// ValidatePool checks a pool's merged settings. [Resolve] has done so for [Cluster.NamedPools].
func (c *Cluster) ValidatePool(out *sdk.Diagnostics, pool Pool) {
	if c.LacksAMI(pool) && !c.HasPublishedAMIs() {
		out.Error(pool.Origin("amiID"), sdk.CodeMissing,
			"is required for the %s pool, since %s has no public RHCOS image", pool.Name, c.Platform.Region).
			Hint("upload one, and name it here or in %s", c.Defaults.Path.Child("amiID"))
	}
	if pool.Platform.IAMRole != "" && pool.Platform.IAMProfile != "" {
		out.Error(pool.Origin("iamRole"), sdk.CodeConflict, "cannot be set together with %s", pool.Origin("iamProfile")).
			Hint("a profile brings its own role")
	}
	if zone := c.Profile.ExcludedZone; zone != "" && c.ManagedVPC() && slices.Contains(pool.Platform.Zones, zone) {
		out.Error(pool.Origin("zones"), sdk.CodeUnsupported, "OpenShift %s creates no subnets in %s", c.Release, zone).
			Hint("use another zone, or name existing subnets in %s", c.SubnetsPath)
	}
	if pool.Platform.SEVSNP() && pool.Platform.Type == "" && !c.InvalidSetting(pool.PoolSpec, "type") {
		out.Warning(pool.Origin("cpuOptions"), sdk.CodeCannotWork, "no default instance type supports AMD SEV-SNP").
			Hint("set a type that does, such as m6a.xlarge")
	}
	c.validatePoolVolume(out, pool)
	c.validateHostPlacement(out, pool)
	c.validateRepeatedZones(out, pool)
	if !pool.IsControlPlane() {
		c.validateSharedWithControlPlane(out, pool)
	}
	if pool.Name == sdk.PoolEdge {
		c.validateEdgePool(out, pool)
	}
}

func (c *Cluster) validateHostPlacement(out *sdk.Diagnostics, pool Pool) {
	if pool.Own.Value == nil || pool.Own.Value.HostPlacement == nil {
		return
	}
	at, placement := pool.Own.Path.Child("hostPlacement"), pool.Own.Value.HostPlacement
	if pool.Name == sdk.PoolWorker || pool.Name == sdk.PoolEdge {
		c.RequireGate(out, at, "", c.Profile.DedicatedHosts)
	}
	switch hosts := at.Child("dedicatedHost"); {
	case pool.Name != sdk.PoolWorker:
		out.Error(at, sdk.CodeUnsupported, "can be set only in the worker pool")
	case placement.Affinity == affinityDedicated && len(placement.Hosts) == 0:
		out.Error(hosts, sdk.CodeMissing, "is required with affinity: %s", affinityDedicated)
	case placement.Affinity == affinityAny && len(placement.Hosts) > 0:
		out.Error(hosts, sdk.CodeConflict, "cannot be set with affinity: %s", affinityAny)
	}
}

func (c *Cluster) validateRepeatedZones(out *sdk.Diagnostics, pool Pool) {
	at, zones := pool.Origin("zones"), pool.Platform.Zones
	for i := range sdk.Repeats(zones) {
		if zones[i] == "" || !c.InRegion(zones[i]) { // it has been reported
			continue
		}
		if pool.IsControlPlane() {
			out.Warning(at.Index(i), sdk.CodeDuplicate, "%s is listed twice, so it gets more than its share of the control plane", zones[i])
		} else {
			out.Error(at.Index(i), sdk.CodeDuplicate, "%s is listed twice, which would give two MachineSets one name", zones[i])
		}
	}
}

// validateSharedWithControlPlane warns of an image that pools of two architectures inherit.
func (c *Cluster) validateSharedWithControlPlane(out *sdk.Diagnostics, pool Pool) {
	master := c.ControlPlane
	if pool.Architecture == master.Architecture || !c.KnownArchitecture(pool.PoolSpec) || !c.KnownArchitecture(master.PoolSpec) {
		return
	}
	at := pool.Origin("amiID")
	if at == master.Origin("amiID") && !c.InvalidSetting(pool.PoolSpec, "amiID") && !c.InvalidSetting(master.PoolSpec, "amiID") {
		out.Warning(at, sdk.CodeCannotWork, "is inherited by both amd64 and arm64 pools, and can suit only one").Hint("set it in each pool")
	}
}

func (c *Cluster) validateEdgePool(out *sdk.Diagnostics, pool Pool) {
	if c.ManagedVPC() && !HasOwnZones(pool) {
		out.Error(pool.Own.Path.Child("zones"), sdk.CodeMissing, "is required for the edge pool, unless the cluster has existing subnets").
			Hint("list its Local Zones or Wavelength Zones here")
	}
	if c.ManagedVPC() && c.DualStack() {
		out.Error(pool.Path, sdk.CodeUnsupported, "an edge pool needs existing subnets in a dual-stack cluster")
	}
	if mtu := c.Config.Networking.ClusterNetworkMTU; mtu > maxEdgeMTU && mtu <= maxMTU {
		out.Warning(sdk.Field("networking", "clusterNetworkMTU"), sdk.CodeRisky,
			"is over %d, the most that is sure to reach an edge zone", maxEdgeMTU)
	}
}

// HasOwnZones reports whether the pool's own section lists zones.
func HasOwnZones(pool Pool) bool { return pool.Own.Value != nil && len(pool.Own.Value.Zones) > 0 }
