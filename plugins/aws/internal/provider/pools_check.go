package provider

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"sync"

	"github.com/capigen/capigen/plugins/aws/internal/config"
	"github.com/capigen/capigen/sdk"
)

var price = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\d*\.?\d+$`) })

// checkSpec checks a pool's finished spec.
func checkSpec(req *poolRequest, spec *machineSpec, out *sdk.Diagnostics) {
	checkWebhook(req.Webhook(out), spec)
	validateInstanceType(out, req.Origin("instanceType", "type"), spec.InstanceType, sdk.PoolSpec{Architecture: req.ImageArchitecture})
	checkOffered(req, spec, out)
	checkRootVolume(req, spec, out)
	if spot := spec.SpotMarketOptions; spot != nil && spot.MaxPrice != nil && *spot.MaxPrice != "" && !price().MatchString(*spot.MaxPrice) {
		out.Error(req.Origin("spotMarketOptions.maxPrice", "spot", "maxPrice"), sdk.CodeInvalid, "must be a number of US dollars, such as 0.25")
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
		out.Warning(req.Origin("instanceType", "type"), sdk.CodeCannotWork, "%s is not offered in %s, where the pool's machines will not start",
			spec.InstanceType, spec.Placement.AvailabilityZone).Hint("list the other zones in the pool's zones")
	}
}

func checkRootVolume(req *poolRequest, spec *machineSpec, out *sdk.Diagnostics) {
	fields := map[string]string{"type": "volumeType", "size": "volumeSize", "throughput": "throughputMib", "kmsKeyARN": "kmsKey.arn"}
	origin := func(keys ...string) sdk.Path {
		return req.Origin(volumeField(rootDevice(spec), cmp.Or(fields[keys[0]], keys[0])), "rootVolume", keys[0])
	}
	config.ValidatePoolVolume(out, rootVolume(spec), origin)
	validateRootVolume(out, origin, rootVolume(spec), spec.Placement.Region)
}

func volumeField(device int, key string) string {
	return fmt.Sprintf("blockDevices[%d].ebs.%s", device, key)
}
