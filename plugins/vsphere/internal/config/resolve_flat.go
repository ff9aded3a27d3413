package config

import (
	"path"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/capigen/capigen/sdk"
)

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

// warn reports each flat field. One that a list overrides is harmless if the list names the same object.
func (f flatFields) warn(out *sdk.Diagnostics, vCenters []*VCenter, domains []*Domain) {
	listed := map[sdk.Path][]Setting{}
	for _, v := range vCenters {
		listed[f.server.Path] = append(listed[f.server.Path], v.Server)
	}
	for _, d := range domains {
		for flat, own := range map[sdk.Path][]Setting{
			f.datacenter.Path: {d.Datacenter}, f.cluster.Path: {d.Cluster}, f.datastore.Path: {d.Datastore},
			f.network.Path: d.Networks, f.folder.Path: {d.Folder}, f.resourcePool.Path: {d.ResourcePool},
		} {
			listed[flat] = append(listed[flat], own...)
		}
	}

	const topology = "failureDomains[].topology."
	hasVCenters, hasDomains := len(vCenters) > 0, len(domains) > 0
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
		sameName := func(s Setting) bool { return path.Base(s.Value) == path.Base(field.Value) }
		switch others := listed[field.Path]; {
		case field.Value == "":
		case !field.ignored:
			out.Deprecated(field.Path, field.successor)
		case others == nil || slices.ContainsFunc(others, sameName):
			out.Warning(field.Path, sdk.CodeDeprecated, "deprecated, and ignored here: only %s counts", field.successor)
		default:
			out.Warning(field.Path, sdk.CodeNotAsWritten, "deprecated, and ignored here, so no machine uses it").
				Hint("write it as %s, or remove it", field.successor)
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
