package config

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/capigen/capigen/sdk"
)

const defaultPort = 443

// resolveLists reads the lists, and lets the deprecated flat fields stand in for one
// that is absent. Each value keeps the path at which it was written.
func (c *Cluster) resolveLists(out *sdk.Diagnostics) {
	for i, spec := range c.Platform.VCenters {
		c.VCenters = append(c.VCenters, listedVCenter(i, spec, c.PlatformPath.Child("vcenters").Index(i)))
	}
	for i, spec := range c.Platform.FailureDomains {
		c.Domains = append(c.Domains, listedDomain(spec, c.PlatformPath.Child("failureDomains").Index(i)))
	}

	flat := c.flatFields()
	flat.warn(out, c.VCenters, c.Domains)
	// A list or a field that the host found invalid was written all the same.
	standsIn := func(list string, fields ...Setting) bool {
		return !c.Invalid(c.PlatformPath.Child(list)) &&
			slices.ContainsFunc(fields, func(s Setting) bool { return s.Value != "" || c.Invalid(s.Path) })
	}
	if len(c.VCenters) == 0 && standsIn("vcenters", flat.server, flat.user, flat.password) {
		c.VCenters = []*VCenter{flat.vCenter(c.Domains)}
	}
	if len(c.Domains) == 0 && standsIn("failureDomains", flat.datacenter, flat.cluster, flat.datastore, flat.network) {
		c.Domains = []*Domain{flat.domain(c.VCenters, c.PlatformPath)}
	}

	for _, d := range slices.Backward(c.Domains) {
		c.byName[d.Name.Value] = d
	}
}

func setting(value string, parent sdk.Path, key string) Setting {
	return Setting{Value: value, Path: parent.Child(key)}
}

func listedVCenter(i int, spec VCenterSpec, at sdk.Path) *VCenter {
	return &VCenter{
		Server:      setting(spec.Server, at, "server"),
		User:        setting(spec.User, at, "user"),
		Password:    setting(spec.Password, at, "password"),
		Port:        spec.Port,
		Index:       i,
		datacenters: sets.New(spec.Datacenters...),
	}
}

func listedDomain(spec DomainSpec, at sdk.Path) *Domain {
	t, in := spec.Topology, at.Child("topology")
	d := &Domain{
		Name:         setting(spec.Name, at, "name"),
		Region:       setting(spec.Region, at, "region"),
		Zone:         setting(spec.Zone, at, "zone"),
		Server:       setting(spec.Server, at, "server"),
		RegionType:   setting(spec.RegionType, at, "regionType"),
		ZoneType:     setting(spec.ZoneType, at, "zoneType"),
		Datacenter:   setting(t.Datacenter, in, "datacenter"),
		Cluster:      setting(t.ComputeCluster, in, "computeCluster"),
		Datastore:    setting(t.Datastore, in, "datastore"),
		HostGroup:    setting(t.HostGroup, in, "hostGroup"),
		ResourcePool: setting(t.ResourcePool, in, "resourcePool"),
		Folder:       setting(t.Folder, in, "folder"),
		Template:     setting(t.Template, in, "template"),
		TagIDs:       t.TagIDs,
		Path:         at,
	}
	for i, name := range t.Networks {
		d.Networks = append(d.Networks, Setting{Value: name, Path: in.Child("networks").Index(i)})
	}
	if len(t.Networks) == 0 {
		d.Networks = []Setting{setting("", in, "networks")}
	}
	return d
}
