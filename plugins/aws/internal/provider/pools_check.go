package provider

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"github.com/capigen/capigen/plugins/aws/internal/config"
	"github.com/capigen/capigen/sdk"
)

var price = regexp.MustCompile(`^\d*\.?\d+$`)

// checkSpec checks a pool's finished spec.
func checkSpec(req *poolRequest, spec *machineSpec, out *sdk.Diagnostics) {
	checkWebhook(req.Webhook(out), spec)
	validateInstanceType(out, req.Origin("instanceType", "type"), spec.InstanceType, sdk.PoolSpec{Architecture: req.ImageArchitecture})
	checkOffered(req, spec, out)
	checkVolumes(req, spec, out)
	checkTagCount(req, spec, out)
	if spec.Subnet.ID != nil && len(spec.Subnet.Filters) > 0 && req.Patches("subnet.filters") && !req.Patches("subnet.id") {
		out.Warning(req.Origin("subnet.filters"), sdk.CodeNotAsWritten, "is ignored, since the subnet keeps its base's ID").
			Hint("add `id: null`, or use the setting subnet")
	}
	if spot := spec.SpotMarketOptions; spot != nil && spot.MaxPrice != nil && *spot.MaxPrice != "" && !price.MatchString(*spot.MaxPrice) {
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

func checkTagCount(req *poolRequest, spec *machineSpec, out *sdk.Diagnostics) {
	const most = 50 - 1 // of EC2, less the Name that the Machine API adds
	if len(spec.Tags) > most && tagIndex(spec, "Name") < 0 {
		out.Warning(req.Origin("tags", "userTags"), sdk.CodeCannotWork, "gives the machines %d tags, and EC2 takes %d besides their name",
			len(spec.Tags), most)
	}
}

func checkVolumes(req *poolRequest, spec *machineSpec, out *sdk.Diagnostics) {
	seen := map[string]bool{}
	for i, device := range spec.BlockDevices {
		if device.EBS == nil { // the Machine API skips it
			continue
		}
		name, volume := deviceName(device), volumeOf(device.EBS)
		origin := func(keys ...string) sdk.Path { return volumeOrigin(req, spec, i, keys[0]) }
		config.ValidatePoolVolume(out, volume, origin)
		checkThroughput(out, origin("throughput"), volume)
		switch at := req.Origin(fmt.Sprintf("blockDevices[%d]", i), "dataVolumes"); {
		case seen[name] && device.DeviceName == nil:
			out.Warning(at, sdk.CodeCannotWork, "has no deviceName, which only the root volume may lack").
				Hint("name its device, or add it under dataVolumes")
		case seen[name]:
			out.Warning(at, sdk.CodeCannotWork, "is a second volume for the device %.64s", name)
		case name == config.RootDevice:
			validateRootVolume(out, origin, volume, spec.Placement.Region)
		case volume.Size == 0:
			out.Error(origin("size"), sdk.CodeMissing, "is required for a data volume")
		default:
			validateVolume(out, origin, volume, spec.Placement.Region)
		}
		seen[name] = true
	}
}

// volumeOrigin returns where the pool sets a key of [config.PoolVolume] for one of the spec's devices.
func volumeOrigin(req *poolRequest, spec *machineSpec, device int, key string) sdk.Path {
	fields := map[string]string{"type": "volumeType", "size": "volumeSize", "throughput": "throughputMib", "kmsKeyARN": "kmsKey.arn"}
	field, name := volumeField(device, cmp.Or(fields[key], key)), deviceName(spec.BlockDevices[device])
	if name == config.RootDevice {
		return req.Origin(field, "rootVolume", key)
	}
	i := slices.IndexFunc(req.Settings.DataVolumes, func(v config.DataVolume) bool { return v.DeviceName == name })
	if i < 0 || req.Patches(field) {
		return req.Origin(field, "dataVolumes")
	}
	return req.Path.Child("dataVolumes").Index(i).Child(key)
}

func volumeField(device int, key string) string {
	return fmt.Sprintf("blockDevices[%d].ebs.%s", device, key)
}
