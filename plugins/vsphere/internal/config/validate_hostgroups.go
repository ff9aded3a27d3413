package config

import (
	"slices"

	"github.com/capigen/capigen/sdk"
)

func (c *Cluster) validateZoneTypes(out *sdk.Diagnostics, d *Domain) {
	regionTypes := []string{typeDatacenter, typeCluster}
	switch region, zone := d.RegionType, d.ZoneType; {
	case region.Value == "" && zone.Value != "":
		out.Error(region.Path, sdk.CodeMissing, "is required with zoneType").
			Hint("use Datacenter with zoneType ComputeCluster, and ComputeCluster with HostGroup")
	case region.Value != "" && !slices.Contains(regionTypes, region.Value):
		out.Error(region.Path, sdk.CodeInvalid, "must be Datacenter or ComputeCluster").Suggest(region.Value, regionTypes)
	case region.Value == typeCluster && zone.Value == typeCluster:
		out.Error(zone.Path, sdk.CodeConflict, "must be HostGroup, since regionType is ComputeCluster")
	case region.Value == typeDatacenter && d.IsHostGroup():
		out.Warning(region.Path, sdk.CodeRefusedByAPIServer,
			"OpenShift's Infrastructure object takes only ComputeCluster with zoneType HostGroup")
	}
	if d.RegionType.Value != "" && d.ZoneType.Value == "" {
		out.Error(d.ZoneType.Path, sdk.CodeMissing, "is required with regionType")
	}
}

func (c *Cluster) validateHostGroup(out *sdk.Diagnostics, d *Domain) {
	if !d.IsHostGroup() {
		if d.HostGroup.Value != "" && !c.Invalid(d.ZoneType.Path) {
			c.RequireGate(out, d.HostGroup.Path, "a host group", c.Profile.HostGroups)
			out.Warning(d.HostGroup.Path, sdk.CodeNotAsWritten, "is ignored, so machines may run on any host of the cluster").
				Hint("set regionType: ComputeCluster and zoneType: HostGroup, or remove it")
		}
		return
	}
	c.RequireGate(out, d.ZoneType.Path, "a host group", c.Profile.HostGroups)
	d.HostGroup.required(out)
	d.Region.given(out)
	d.Zone.given(out)

	const (
		maxName    = 169 // with the rest of a file's name, the host's limit of 200
		maxVMGroup = 80
	)
	if name := d.Name.Value; name != "" && (!sdk.IsDNSName(name) || len(name) > maxName) {
		out.Error(d.Name.Path, sdk.CodeInvalid, "must be a DNS name of at most %d characters with zoneType: HostGroup", maxName).
			Hint(`it names two objects and their files: use lowercase letters, digits, "-" and "."`)
	} else if group := c.VMGroup(d); len(group) > maxVMGroup && c.Wanted.MachineAPI {
		out.Warning(d.Name.Path, sdk.CodeRefusedByAPIServer, "the Machine API rejects the VM group %q, which is over %d characters",
			group, maxVMGroup).Hint("shorten the failure domain's name")
	}
}
