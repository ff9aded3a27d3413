package provider

import (
	"cmp"
	"strings"

	"k8s.io/utils/ptr"

	"github.com/capigen/capigen/plugins/aws/internal/config"
	"github.com/capigen/capigen/sdk"
)

// checkSets reports what patches have lost, and subnets that are not in their sets' zones.
func checkSets(sets []poolSet, out *sdk.Diagnostics) {
	for _, set := range sets {
		if set.Patches("tags") {
			checkPatchedTags(set, out)
		}
		if set.Patches("blockDevices") {
			checkPatchedVolumes(set, out)
		}
	}
	checkSubnets(sets, out)
}

const replacesList = "a list in a patch replaces the whole list: use the setting %s, which adds to it"

func checkPatchedTags(set poolSet, out *sdk.Diagnostics) {
	lost := func(what, key string) {
		out.Warning(set.Origin("tags"), sdk.CodeNotAsWritten, "drops %s, %.128s", what, key).Hint(replacesList, "userTags")
	}
	for _, tag := range set.Base.Tags {
		if strings.HasPrefix(tag.Name, config.ClusterTagPrefix) && tagIndex(set.Spec, tag.Name) < 0 {
			lost("the cluster's ownership tag", tag.Name)
		}
	}
	for key := range set.Settings.UserTags {
		if tagIndex(set.Spec, key) < 0 {
			lost("one of the pool's userTags", key)
		}
	}
}

func checkPatchedVolumes(set poolSet, out *sdk.Diagnostics) {
	lost := func(what string) {
		out.Warning(set.Origin("blockDevices"), sdk.CodeNotAsWritten, "drops %s", what).Hint(replacesList, "rootVolume or dataVolumes")
	}
	for _, volume := range set.Settings.DataVolumes {
		if deviceIndex(set.Spec, volume.DeviceName) < 0 {
			lost("the pool's data volume " + volume.DeviceName)
		}
	}
	had, has := rootEBS(set.Base), rootEBS(set.Spec)
	if had == nil {
		return
	}
	hadKey := namesKey(had) || set.Settings.RootVolume.KMSKeyARN != ""
	switch {
	case has == nil:
		lost("the root volume, which then has the image's own size and encryption")
	case has.Encrypted == nil && (hadKey || ptr.Deref(had.Encrypted, false)):
		lost("the root volume's encryption")
	case hadKey && ptr.Deref(has.Encrypted, false) && !namesKey(has) && has.KMSKey.ARN == nil:
		lost("the root volume's encryption key")
	}
}

// checkSubnets goes by what the facts and the bases tell of each subnet's zone, and then by the first set that has it.
func checkSubnets(sets []poolSet, out *sdk.Diagnostics) {
	zones := map[string]string{}
	for _, set := range sets {
		zones[subnetOf(set.Base)] = set.Base.Placement.AvailabilityZone
	}
	if len(sets) > 0 {
		for _, subnet := range sets[0].Facts.Subnets {
			zones[subnet.ID] = subnet.Zone
		}
	}
	for _, set := range sets {
		subnet, zone := subnetOf(set.Spec), set.Spec.Placement.AvailabilityZone
		isInherited := subnet == subnetOf(set.Base) && zone == set.Base.Placement.AvailabilityZone
		if subnet == "" || zone == "" || isInherited {
			continue
		}
		if zones[subnet] == "" {
			zones[subnet] = cmp.Or(zoneInName(subnet, set.Spec.Placement.Region), zone)
		}
		if zones[subnet] != zone {
			reportSubnet(set, zones[subnet], out)
		}
	}
}

// zoneInName returns the availability zone that a subnet's name ends in, as the installer's do, or "".
func zoneInName(name, region string) string {
	i := strings.LastIndex(name, region)
	if region == "" || i < 0 || len(name) != i+len(region)+1 || name[len(name)-1] < 'a' {
		return ""
	}
	return name[i:]
}

func reportSubnet(set poolSet, otherZone string, out *sdk.Diagnostics) {
	const hint = "a subnet is in one zone: keep the pool to that with zones, or name one for each set under sets"
	at, subnet, zone := set.Origin("subnet", "subnet"), subnetOf(set.Spec), set.Spec.Placement.AvailabilityZone
	if subnet == subnetOf(set.Base) {
		at = set.Origin("placement.availabilityZone")
	}
	switch {
	case set.Spec.Subnet.ID != nil:
		out.Warning(at, sdk.CodeNotAsWritten, "the subnet %.64s cannot be in both %s and %s, and its ID wins over a set's zone",
			subnet, otherZone, zone).Hint(hint)
	case zoneInName(subnet, set.Spec.Placement.Region) != "":
		out.Warning(at, sdk.CodeCannotWork, "the subnet %.128s is in %s, so the machines in %s find none", subnet, otherZone, zone).Hint(hint)
	case !strings.ContainsAny(subnet, "*?"):
		out.Warning(at, sdk.CodeRisky, "both %s and %s need a subnet named %.128s", otherZone, zone, subnet).Hint(hint)
	}
}
