package config

import (
	"slices"
	"strings"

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
	validateVolume(out, section.Path.Child("rootVolume"), section.Value.RootVolume)

	at, groups := section.Path.Child("additionalSecurityGroupIDs"), len(section.Value.SecurityGroups)
	if groups > maxSecurityGroups {
		out.Error(at, sdk.CodeInvalid, "has %d groups, but at most %d are allowed", groups, maxSecurityGroups)
	}
	if groups > 0 && c.ManagedVPC() {
		out.Error(at, sdk.CodeConflict, "can be set only with existing subnets").
			Hint("a security group belongs to a VPC: name its subnets in %s", c.SubnetsPath)
	}
}

// InRegion reports whether the zone's name is one of the cluster's region.
func (c *Cluster) InRegion(zone string) bool { return inRegion(zone, c.Platform.Region) }

func validateVolume(out *sdk.Diagnostics, at sdk.Path, volume RootVolume) {
	if volume.Type == "" {
		return
	}
	kind := strings.ToLower(volume.Type)
	needsIOPS := kind == "io1" || kind == "io2"
	if kind != "gp3" && !needsIOPS && !takesNoIOPS(kind) {
		out.Error(at.Child("type"), sdk.CodeInvalid, "%q is not an EBS volume type", volume.Type).
			Hint("use gp2, gp3, io1, io2, st1, sc1 or standard")
		return
	}
	if kind != volume.Type {
		out.Warning(at.Child("type"), sdk.CodeRisky, "is written out as %q, but AWS knows it as %q", volume.Type, kind)
	}
	if volume.Size == 0 {
		out.Error(at.Child("size"), sdk.CodeMissing, "is required where rootVolume.type is set").
			Hint("neither the default of 120 nor an inherited size counts")
	}
	if needsIOPS && volume.IOPS == 0 {
		out.Error(at.Child("iops"), sdk.CodeMissing, "is required where rootVolume.type is %s", kind)
	}
	if takesNoIOPS(kind) && volume.IOPS != 0 {
		out.Error(at.Child("iops"), sdk.CodeConflict, "cannot be set for a volume of type %s", kind).
			Hint("leave it out, or use gp3, io1 or io2")
	}
}

func takesNoIOPS(volumeType string) bool {
	return slices.Contains([]string{"gp2", "st1", "sc1", "standard"}, strings.ToLower(volumeType))
}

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
	c.validateMergedIOPS(out, pool)
	if !pool.IsControlPlane() {
		c.validateRepeatedZones(out, pool)
		c.validateSharedWithControlPlane(out, pool)
	}
	if pool.Name == sdk.PoolEdge {
		c.validateEdgePool(out, pool)
	}
}

func (c *Cluster) validateMergedIOPS(out *sdk.Diagnostics, pool Pool) {
	volume, at := pool.Platform.RootVolume, pool.Origin("rootVolume", "iops")
	if volume.IOPS == 0 || !takesNoIOPS(volume.Type) || c.InvalidSetting(pool.PoolSpec, "rootVolume") {
		return
	}
	section := pool.Own
	if at != section.Path.Child("rootVolume", "iops") {
		section = c.Defaults
	}
	if !takesNoIOPS(section.Value.RootVolume.Type) { // else validateVolume has reported it
		out.Warning(at, sdk.CodeRisky, "ends up on the %s pool's %s volume, which takes no IOPS", pool.Name, volume.Type)
	}
}

func (c *Cluster) validateRepeatedZones(out *sdk.Diagnostics, pool Pool) {
	at, zones := pool.Origin("zones"), pool.Platform.Zones
	for i := range sdk.Repeats(zones) {
		if zones[i] != "" && c.InRegion(zones[i]) {
			out.Error(at.Index(i), sdk.CodeDuplicate, "%s is listed twice, which would give two MachineSets one name", zones[i])
		}
	}
}

// validateSharedWithControlPlane warns of settings that can suit only one architecture.
func (c *Cluster) validateSharedWithControlPlane(out *sdk.Diagnostics, pool Pool) {
	master := c.ControlPlane
	if pool.Architecture == master.Architecture || !c.KnownArchitecture(pool.PoolSpec) || !c.KnownArchitecture(master.PoolSpec) {
		return
	}
	for _, key := range []string{"amiID", "type"} {
		at := pool.Origin(key)
		if at == master.Origin(key) && !c.InvalidSetting(pool.PoolSpec, key) && !c.InvalidSetting(master.PoolSpec, key) {
			out.Warning(at, sdk.CodeRisky, "is inherited by both amd64 and arm64 pools, and can suit only one").Hint("set it in each pool")
		}
	}
}

func (c *Cluster) validateEdgePool(out *sdk.Diagnostics, pool Pool) {
	if c.ManagedVPC() && !HasOwnZones(pool) {
		out.Error(pool.Own.Path.Child("zones"), sdk.CodeMissing, "is required for the edge pool, unless the cluster has existing subnets").
			Hint("list its Local Zones or Wavelength Zones here")
	}
	if mtu := c.Config.Networking.ClusterNetworkMTU; mtu > maxEdgeMTU && mtu <= maxMTU {
		out.Warning(sdk.Field("networking", "clusterNetworkMTU"), sdk.CodeRisky,
			"is over %d, the most that is sure to reach an edge zone", maxEdgeMTU)
	}
}

// HasOwnZones reports whether the pool's own section lists zones.
func HasOwnZones(pool Pool) bool { return pool.Own.Value != nil && len(pool.Own.Value.Zones) > 0 }
