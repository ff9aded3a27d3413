package provider

import (
	"fmt"
	"regexp"
	"slices"
	"sync"

	"github.com/capigen/capigen/plugins/aws/internal/config"
	"github.com/capigen/capigen/sdk"
)

var (
	// gravitonType matches the types with Arm processors, whose family has a g after its generation.
	gravitonType = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(a1\.|[a-z]+\d+g)`) })
	price        = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\d*\.?\d+$`) })
)

// checkSpec checks a pool's finished spec.
func checkSpec(req *poolRequest, spec *machineSpec, out *sdk.Diagnostics) {
	checkWebhook(req.Webhook(out), spec)
	checkArchitecture(req, spec, out)
	checkOffered(req, spec, out)
	checkRootVolume(req, spec, out)
	if spot := spec.SpotMarketOptions; spot != nil && spot.MaxPrice != nil && *spot.MaxPrice != "" && !price().MatchString(*spot.MaxPrice) {
		out.Error(req.Origin("spotMarketOptions.maxPrice", "spot", "maxPrice"), sdk.CodeInvalid, "must be a number of US dollars, such as 0.25")
	}
}

// checkArchitecture warns of an instance type that cannot boot the pool's image.
func checkArchitecture(req *poolRequest, spec *machineSpec, out *sdk.Diagnostics) {
	at, isARM := req.Origin("instanceType", "type"), gravitonType().MatchString(spec.InstanceType)
	ownImage := req.Settings.AMIID != "" || req.Patches("ami")
	switch {
	case isARM == (req.Architecture == sdk.ARM64), ownImage && req.Architecture == req.BaseArchitecture:
		return
	case isARM:
		out.Warning(at, sdk.CodeDoesNotFit, "the instance type is arm64, but the pool boots an %s image", req.Architecture).
			Hint("use another type, or set architecture: arm64")
	default:
		out.Warning(at, sdk.CodeDoesNotFit, "the instance type is amd64, but the pool boots an arm64 image").
			Hint("use a Graviton type, such as m6g.xlarge")
	}
}

// checkOffered warns of a zone that lacks the instance type. The facts list only the
// types that were asked for, so one that no zone has tells nothing.
func checkOffered(req *poolRequest, spec *machineSpec, out *sdk.Diagnostics) {
	lists := func(z config.Zone) bool { return slices.Contains(z.InstanceTypes, spec.InstanceType) }
	lacks := func(z config.Zone) bool {
		return z.Name == spec.Placement.AvailabilityZone && z.InstanceTypes != nil && !lists(z)
	}
	if slices.ContainsFunc(req.Facts.Zones, lacks) && slices.ContainsFunc(req.Facts.Zones, lists) {
		out.Warning(req.Origin("instanceType", "type"), sdk.CodeRisky, "%s is not offered in %s, where the pool's machines will not start",
			spec.InstanceType, spec.Placement.AvailabilityZone).Hint("list the other zones in the pool's zones")
	}
}

func checkRootVolume(req *poolRequest, spec *machineSpec, out *sdk.Diagnostics) {
	fields := map[string]string{"iops": "iops", "throughput": "throughputMib"}
	config.ValidatePoolVolume(out, rootVolume(spec), func(key string) sdk.Path {
		return req.Origin(volumeField(rootDevice(spec), fields[key]), "rootVolume", key)
	})
}

func volumeField(device int, key string) string {
	return fmt.Sprintf("blockDevices[%d].ebs.%s", device, key)
}
