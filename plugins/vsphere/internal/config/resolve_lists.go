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
	flat.warn(out, len(c.VCenters) > 0, len(c.Domains) > 0)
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

// flatFields is the deprecated fields, which describe one vCenter and one failure domain.
type flatFields struct {
	server, user, password                                        Setting
	datacenter, cluster, datastore, network, folder, resourcePool Setting
}

func (c *Cluster) flatFields() flatFields {
	p, at := &c.Platform, c.PlatformPath
	return flatFields{
		server:       setting(p.VCenter, at, "vCenter"),
		user:         setting(p.Username, at, "username"),
		password:     setting(p.Password, at, "password"),
		datacenter:   setting(p.Datacenter, at, "datacenter"),
		cluster:      setting(p.Cluster, at, "cluster"),
		datastore:    setting(p.DefaultDatastore, at, "defaultDatastore"),
		network:      setting(p.Network, at, "network"),
		folder:       setting(p.Folder, at, "folder"),
		resourcePool: setting(p.ResourcePool, at, "resourcePool"),
	}
}

func (f flatFields) warn(out *sdk.Diagnostics, hasVCenters, hasDomains bool) {
	const topology = "failureDomains[].topology."
	for _, field := range []struct {
		Setting
		successor string
		ignored   bool
	}{
		{f.server, "vcenters[0].server", hasVCenters},
		{f.user, "vcenters[0].user", hasVCenters},
		{f.password, "vcenters[0].password", hasVCenters},
		{f.datacenter, topology + "datacenter", hasVCenters && hasDomains},
		{f.cluster, topology + "computeCluster", hasDomains},
		{f.datastore, topology + "datastore", hasDomains},
		{f.network, topology + "networks[0]", hasDomains},
		{f.folder, topology + "folder", hasDomains},
		{f.resourcePool, topology + "resourcePool", hasDomains},
	} {
		if field.Value == "" {
			continue
		}
		if field.ignored {
			out.Warning(field.Path, sdk.CodeDeprecated, "deprecated, and ignored here: only %s counts", field.successor)
		} else {
			out.Deprecated(field.Path, field.successor)
		}
	}
}

// vCenter makes the only vCenter, and fills the gaps that it may fill in the listed domains.
func (f flatFields) vCenter(domains []*Domain) *VCenter {
	v := &VCenter{Server: f.server, User: f.user, Password: f.password, Port: defaultPort, datacenters: sets.New(f.datacenter.Value)}
	for _, d := range domains {
		v.datacenters.Insert(d.Datacenter.Value)
		if d.Server.Value == "" {
			d.Server = f.server
		}
		if d.Datacenter.Value == "" && f.datacenter.Value != "" {
			d.Datacenter = f.datacenter
		}
	}
	v.datacenters.Delete("")
	return v
}

// domain makes the only failure domain, with the names that the installer gives it.
func (f flatFields) domain(vCenters []*VCenter, at sdk.Path) *Domain {
	generated := func(what string) Setting { return Setting{Value: "generated-" + what, Path: at, Defaulted: true} }
	d := &Domain{
		Name:         generated("failure-domain"),
		Region:       generated("region"),
		Zone:         generated("zone"),
		Server:       Setting{Path: at, Defaulted: true},
		Datacenter:   f.datacenter,
		Cluster:      f.cluster,
		Datastore:    f.datastore,
		Networks:     []Setting{f.network},
		ResourcePool: f.resourcePool,
		Folder:       f.folder,
		Template:     Setting{Path: at},
		Path:         at,
	}
	if len(vCenters) > 0 {
		d.Server = vCenters[0].Server
	}
	return d
}
