// Package config is what users write for vSphere, what it means, and what is
// refused. Both Generate and Discover start from its [Resolve].
package config

import (
	"cmp"
	"path"
	"strings"

	"github.com/capigen/capigen/sdk"
)

// A Site is the vCenters and failure domains of a cluster, however they were written.
type Site struct {
	VCenters []*VCenter
	Domains  []*Domain

	byName map[string]*Domain
}

// A Setting is a value, and the field at which findings about it are reported.
type Setting struct {
	Value string
	Path  sdk.Path
	// Defaulted says that the user gave no value, and this one was derived.
	Defaulted bool
}

// A VCenter is an entry of vcenters, or what the flat fields make.
type VCenter struct {
	Server, User, Password Setting
	Port                   int
	// Index is its position in [Site.VCenters].
	Index int

	datacenters map[string]bool
}

// A Domain is an entry of failureDomains, or what the flat fields make.
type Domain struct {
	Name, Region, Zone, Server Setting
	VCenter                    *VCenter

	Datacenter, Cluster, Datastore, Network, ResourcePool, Folder, Template Setting

	TagIDs []string
	// Path is that of the entry. It is the platform's if there is none.
	Path sdk.Path
}

// Resolve makes every check that needs neither a login nor the facts. The Site is
// fit for use only if out has no errors afterwards.
func Resolve(req *Request, out *sdk.Diagnostics) *Site {
	req.CheckRules(out, sdk.Rules{NameWithoutDots: true, IPv6: true})
	vips := req.FoldVIPs(out, req.Platform.VIPFields)
	req.CheckVIPs(out, vips, sdk.VIPRules{})

	site := normalize(req, out)
	c := checker{req: req, site: site, out: out}
	c.vCenters()
	c.domains()
	c.pools()
	c.hosts(vips)
	if !out.HasErrors() {
		for _, d := range site.Domains {
			d.finish(req.InfraID)
		}
	}
	return site
}

// Domain returns the failure domain of that name, or nil.
func (s *Site) Domain(name string) *Domain { return s.byName[name] }

// NetworkKey returns what identifies the domain's port group in the facts. A port
// group that is written as a path needs no fact.
func (d *Domain) NetworkKey() (key NetworkKey, byName bool) {
	key = NetworkKey{Server: d.Server.Value, ComputeCluster: d.Cluster.Value, Name: d.Network.Value}
	return key, !strings.Contains(key.Name, "/")
}

// TagsPath returns the path of the domain's tagIDs.
func (d *Domain) TagsPath() sdk.Path { return d.Path.Child("topology", "tagIDs") }

// finish gives the paths the form that the objects have. The installer cleans
// all of them but the datacenter and the folder.
func (d *Domain) finish(infraID string) {
	for _, s := range []*Setting{&d.Cluster, &d.Datastore, &d.ResourcePool, &d.Template} {
		if s.Value != "" {
			s.Value = path.Clean(s.Value)
		}
	}
	d.ResourcePool.defaultTo(rootPool(d.Cluster.Value))
	d.Folder.defaultTo(path.Join("/", d.Datacenter.Value, "vm", infraID))
	d.Template.defaultTo(d.defaultTemplate(infraID))
}

// defaultTemplate is the name under which the installer imports its OVA.
func (d *Domain) defaultTemplate(infraID string) string {
	return infraID + "-rhcos-" + d.Region.Value + "-" + d.Zone.Value
}

// rootPool returns the path of the resource pool that every cluster has.
func rootPool(cluster string) string { return path.Join(cluster, "Resources") }

func (s *Setting) defaultTo(value string) {
	s.Value, s.Defaulted = cmp.Or(s.Value, value), s.Value == ""
}
