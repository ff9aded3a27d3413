package discover

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/capigen/capigen/sdk"
)

type zone struct {
	Name   string `json:"name"`
	Region string `json:"region"`
	Status string `json:"status"`
}

// findZones reports whether the project exists, and the region has a zone.
func (d *discoverer) findZones(ctx context.Context) bool {
	var regions []string
	err := eachPage(ctx, d.client, d.client.computeURL(d.Platform.ProjectID, "zones"), "", func(zones []zone) {
		for _, z := range zones {
			region, onlyAccelerators := path.Base(z.Region), strings.Contains(z.Name, "-ai")
			regions = append(regions, region)
			if region == d.Platform.Region && z.Status == "UP" && !onlyAccelerators {
				d.zones = append(d.zones, z.Name)
			}
		}
	})
	if err != nil {
		d.failed(sdk.Call{At: d.PlatformPath.Child("projectID"), Action: "list the project's zones", Permission: "compute.zones.list"}, err)
		return false
	}
	if len(d.zones) == 0 {
		others := slices.DeleteFunc(regions, func(region string) bool { return region == d.Platform.Region })
		d.out.Error(d.PlatformPath.Child("region"), sdk.CodeNotFound, "the project has no zone in %s that is up", d.Platform.Region).
			Suggest(d.Platform.Region, others)
		return false
	}
	d.zones = sortedSet(d.zones)
	return true
}

func sortedSet(items []string) []string { return slices.Compact(slices.Sorted(slices.Values(items))) }
