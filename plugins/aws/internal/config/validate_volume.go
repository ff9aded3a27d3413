package config

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/capigen/capigen/sdk"
)

// A gp3 volume has 3000 IOPS unless it asks for more, and needs 4 for each MiB/s.
const (
	baselineIOPS = 3000
	iopsPerMiB   = 4
)

func needsIOPS(volumeType string) bool {
	return slices.Contains([]string{"io1", "io2"}, strings.ToLower(volumeType))
}

func takesNoIOPS(volumeType string) bool {
	return slices.Contains([]string{"gp2", "st1", "sc1", "standard"}, strings.ToLower(volumeType))
}

func isVolumeType(name string) bool {
	return strings.EqualFold(name, "gp3") || needsIOPS(name) || takesNoIOPS(name)
}

// validateSectionVolume checks a root volume as it was written, before merging.
func (c *Cluster) validateSectionVolume(out *sdk.Diagnostics, at sdk.Path, volume RootVolume) {
	if volume.Type == "" {
		return
	}
	if !isVolumeType(volume.Type) {
		out.Error(at.Child("type"), sdk.CodeInvalid, "%q is not an EBS volume type", volume.Type).
			Hint("use gp2, gp3, io1, io2, st1, sc1 or standard")
		return
	}
	kind := strings.ToLower(volume.Type)
	if kind != volume.Type {
		out.Warning(at.Child("type"), sdk.CodeRisky, "is written out as %q, but AWS knows it as %q", volume.Type, kind)
	}
	if c.Profile.MergedVolumes {
		return
	}
	if volume.Size == 0 {
		out.Error(at.Child("size"), sdk.CodeMissing, "is required where rootVolume.type is set").
			Hint("neither the default of 120 nor an inherited size counts")
	}
	if needsIOPS(kind) && volume.IOPS == 0 {
		out.Error(at.Child("iops"), sdk.CodeMissing, "is required where rootVolume.type is %s", kind)
	}
	validateNoIOPS(out, at.Child("iops"), volume)
}

func validateNoIOPS(out *sdk.Diagnostics, at sdk.Path, volume RootVolume) {
	if takesNoIOPS(volume.Type) && volume.IOPS != 0 {
		out.Error(at, sdk.CodeConflict, "cannot be set for a volume of type %s", strings.ToLower(volume.Type)).
			Hint("leave it out, or use gp3, io1 or io2; an edge pool's default is gp2")
	}
}

// validatePoolVolume checks a pool's root volume after merging.
func (c *Cluster) validatePoolVolume(out *sdk.Diagnostics, pool Pool) {
	volume, at := pool.Platform.RootVolume, pool.Origin("rootVolume", "iops")
	valid := !c.InvalidSetting(pool.PoolSpec, "rootVolume")
	if c.Profile.MergedVolumes {
		c.validateVolumeType(out, pool)
		if valid && needsIOPS(volume.Type) && volume.IOPS == 0 {
			code := sdk.CodeCannotWork
			if c.WantsClusterAPISpec(pool.PoolSpec) && volume.Type == strings.ToLower(volume.Type) {
				code = sdk.CodeRefusedByAPIServer // by the webhook of an AWSMachine or its template
			}
			out.Warning(at, code, "is not set, and AWS creates no %s volume without it", volume.Type)
		}
		return
	}
	if !valid || volume.IOPS == 0 || !takesNoIOPS(volume.Type) {
		return
	}
	section := pool.Own
	if at != section.Path.Child("rootVolume", "iops") {
		section = c.Defaults
	}
	if !takesNoIOPS(section.Value.RootVolume.Type) { // else it is already an error
		code := sdk.CodeRisky // the Machine API leaves them out
		if pool.IsControlPlane() {
			code = sdk.CodeCannotWork // Cluster API passes them to EC2
		}
		out.Warning(at, code, "ends up on the %s pool's %s volume, which takes no IOPS", pool.Name, volume.Type)
	}
}

// validateVolumeType checks that a merged volume's type takes its IOPS and throughput.
func (c *Cluster) validateVolumeType(out *sdk.Diagnostics, pool Pool) {
	volume := pool.Platform.RootVolume
	if !isVolumeType(volume.Type) || c.InvalidSetting(pool.PoolSpec, "rootVolume", "type") {
		return
	}
	validateNoIOPS(out, pool.Origin("rootVolume", "iops"), volume)
	if volume.Throughput == nil {
		return
	}
	at := pool.Origin("rootVolume", "throughput")
	if kind := strings.ToLower(volume.Type); kind != "gp3" {
		out.Error(at, sdk.CodeConflict, "cannot be set for a volume of type %s", kind).
			Hint("leave it out, or use gp3; an edge pool's default is gp2")
		return
	}
	problem := throughputProblem(volume)
	switch {
	case problem == "" || c.InvalidSetting(pool.PoolSpec, "rootVolume", "iops"):
	case c.Profile.ThroughputNeedsIOPS:
		out.Error(at, sdk.CodeConflict, "%s", problem).Hint(throughputHint)
	case pool.Name != "": // the defaults alone make no volume
		out.Warning(at, sdk.CodeCannotWork, "%s", problem).Hint(throughputHint)
	}
}

const throughputHint = "lower it, or raise iops"

// throughputProblem returns why a gp3 volume lacks the IOPS for its throughput, or "".
func throughputProblem(volume RootVolume) string {
	needed, iops := iopsPerMiB*int64(*volume.Throughput), cmp.Or(volume.IOPS, baselineIOPS)
	if needed <= iops {
		return ""
	}
	return fmt.Sprintf("needs %d IOPS, but the volume has %d", needed, iops)
}
