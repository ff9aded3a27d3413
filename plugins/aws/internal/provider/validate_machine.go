package provider

import (
	"strings"

	"github.com/capigen/capigen/plugins/aws/internal/config"
	"github.com/capigen/capigen/sdk"
)

// The warnings here are of settings that the installer passes on, and that EC2 or
// OpenShift cannot work with. Each takes a path, so that a machine pool can share it.

func (p *planner) validateMachine(pool placedPool) {
	m, spec := pool.Platform, pool.PoolSpec
	if !p.KnownArchitecture(spec) {
		spec.Architecture = ""
	}
	validateInstanceType(p.out, pool.Origin("type"), m.Type, spec)
	imageAt := pool.Origin("amiID")
	if m.AMIID == "" {
		imageAt = p.FactsPath.Child("amis", string(pool.Architecture))
	}
	validateAMI(p.out, imageAt, pool.ami, spec.Architecture, p.Facts.AMIs)
	origin := func(keys ...string) sdk.Path { return pool.Origin(append([]string{"rootVolume"}, keys...)...) }
	validateRootVolume(p.out, origin, m.RootVolume, p.Platform.Region)
	validateSecurityGroups(p.out, pool.Origin("additionalSecurityGroupIDs"), m.SecurityGroups)
	if strings.HasPrefix(m.IAMProfile, "arn:") {
		p.out.Warning(pool.Origin("iamProfile"), sdk.CodeCannotWork, "is an ARN, but EC2 is given it as the profile's name").
			Hint("write only what follows the last /")
	}
}

// validateInstanceType checks a type by its name. The pool's architecture may be empty.
func validateInstanceType(out *sdk.Diagnostics, at sdk.Path, name string, pool sdk.PoolSpec) {
	if name != "" && !instanceTypeName.MatchString(name) {
		out.Warning(at, sdk.CodeCannotWork, "%.64q is not the name of an EC2 instance type", name).
			Hint("a name is a family and a size, in lowercase: m6i.xlarge")
		return
	}
	pool.CheckHardware(out, at, name, hardwareOf(name))
}

// validateAMI checks the image of a pool, whose architecture may be empty.
func validateAMI(out *sdk.Diagnostics, at sdk.Path, id string, architecture sdk.Architecture, facts sdk.ImageIDs) {
	const source = "`capigen discover` finds the image, and `openshift-install coreos print-stream-json` lists them all"
	if id == "" {
		return
	}
	other := map[sdk.Architecture]sdk.Architecture{sdk.AMD64: sdk.ARM64, sdk.ARM64: sdk.AMD64}[architecture]
	switch {
	case config.IsMadeUpAMI(id):
		out.Warning(at, sdk.CodeMadeUp, "%.64s is a made-up image, from which no machine boots", id).Hint(source)
	case !strings.HasPrefix(id, "ami-"):
		out.Warning(at, sdk.CodeCannotWork, `%.64q is not the ID of an image, which starts with "ami-"`, id).Hint(source)
	case other != "" && id == *facts.For(other):
		out.Warning(at, sdk.CodeCannotWork, "%.64s is the facts' %s image, but the pool is %s", id, other, architecture)
	}
}

// A volumeLimit is the least and the most that EBS gives a volume of one type.
type volumeLimit struct{ leastGiB, giB, iops int64 }

var volumeLimits = map[string]volumeLimit{
	"standard": {giB: 1 << 10},
	"st1":      {leastGiB: 125, giB: 16 << 10},
	"sc1":      {leastGiB: 125, giB: 16 << 10},
	"gp2":      {giB: 16 << 10},
	"gp3":      {giB: 64 << 10, iops: 80_000},
	"io1":      {leastGiB: 4, giB: 16 << 10, iops: 64_000},
	"io2":      {leastGiB: 4, giB: 64 << 10, iops: 256_000},
}

// validateRootVolume checks a whole volume. origin takes the keys below rootVolume.
func validateRootVolume(out *sdk.Diagnostics, origin func(keys ...string) sdk.Path, volume config.RootVolume, region string) {
	kind := strings.ToLower(volume.Type)
	if kind == "st1" || kind == "sc1" {
		out.Warning(origin("type"), sdk.CodeCannotWork, "EC2 does not boot from a volume of type %s", kind).Hint("use gp3")
	}
	sdk.CheckDiskSize(out, origin("size"), int(volume.Size))
	validateVolume(out, origin, volume, region)
}

// validateVolume checks what holds for a data volume too.
func validateVolume(out *sdk.Diagnostics, origin func(keys ...string) sdk.Path, volume config.RootVolume, region string) {
	kind := strings.ToLower(volume.Type)
	limit := volumeLimits[kind]
	if volume.Size > 0 && volume.Size < limit.leastGiB {
		out.Warning(origin("size"), sdk.CodeCannotWork, "AWS creates no %s volume of under %d GiB", kind, limit.leastGiB)
	}
	if limit.giB > 0 && volume.Size > limit.giB {
		out.Warning(origin("size"), sdk.CodeCannotWork, "AWS creates no %s volume of over %d GiB", kind, limit.giB)
	}
	if limit.iops > 0 && volume.IOPS > limit.iops {
		out.Warning(origin("iops"), sdk.CodeCannotWork, "AWS gives a %s volume at most %d IOPS", kind, limit.iops)
	}
	// arn:<partition>:kms:<region>:<account>:key/<ID>
	if arn := strings.Split(volume.KMSKeyARN, ":"); len(arn) > 5 && arn[0] == "arn" && isRegion(region) && arn[3] != region {
		out.Warning(origin("kmsKeyARN"), sdk.CodeCannotWork, "is a key in the region %.64q, but a volume in %s needs one of its own region",
			arn[3], region)
	}
}

func validateSecurityGroups(out *sdk.Diagnostics, at sdk.Path, ids []string) {
	for i, id := range ids {
		if !strings.HasPrefix(id, "sg-") {
			out.Warning(at.Index(i), sdk.CodeCannotWork, `%.64q is not the ID of a security group, which starts with "sg-"`, id)
		}
	}
}
