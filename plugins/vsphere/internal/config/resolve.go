// Package config is what users write for vSphere, what it means, and the checks
// that need no facts. Generate and Discover both start from [Resolve].
package config

import (
	"cmp"
	"path"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/capigen/capigen/sdk"
)

// Request is one cluster on vSphere.
type Request = sdk.Request[Platform, Machine, Facts]

// Pool is one of its machine pools.
type Pool = sdk.Pool[Machine]

// A Cluster is a request with its vCenters and failure domains, however they were written.
type Cluster struct {
	*Request
	Profile  Profile
	VCenters []*VCenter
	Domains  []*Domain

	byName map[string]*Domain
}

// A Setting is a value, and the field at which diagnostics are reported.
type Setting struct {
	Value string
	Path  sdk.Path
	// Defaulted says that the user gave no value, and this one was derived.
	Defaulted bool
}

// The categories of the vCenter tags that a domain's region and zone name.
const (
	RegionCategory = "openshift-region"
	ZoneCategory   = "openshift-zone"
)

// A VCenter is an entry of vcenters, or what the flat fields make.
type VCenter struct {
	Server, User, Password Setting
	Port                   int
	// Index is its position in [Cluster.VCenters].
	Index int

	datacenters sets.Set[string]
}

// A Domain is an entry of failureDomains, or what the flat fields make.
type Domain struct {
	Name, Region, Zone, Server Setting
	VCenter                    *VCenter

	RegionType, ZoneType Setting

	Datacenter, Cluster, Datastore, ResourcePool, Folder, Template, HostGroup Setting

	// Networks is never empty: a missing list is one setting with no value.
	Networks []Setting
	TagIDs   []string
	// Path is that of the entry. It is the platform's if there is none.
	Path sdk.Path
}

// Resolve normalizes and validates the request. Values are final only if out has no errors.
func Resolve(req *Request, out *sdk.Diagnostics) *Cluster {
	c := &Cluster{Request: req, Profile: profiles.At(req.Release), byName: map[string]*Domain{}}
	c.resolveLists(out)
	c.validate(out)
	if !out.HasErrors() {
		for _, d := range c.Domains {
			c.finish(d)
		}
	}
	return c
}

// Domain returns the failure domain of that name, or nil.
func (c *Cluster) Domain(name string) *Domain {
	if name == "" {
		return nil
	}
	return c.byName[name]
}

// Zones returns the failure domains that a pool spreads over, in order.
func (c *Cluster) Zones(pool Pool) (domains []*Domain) {
	if len(pool.Platform.Zones) == 0 || hidesDefaultZones(pool) {
		return c.Domains
	}
	for _, name := range pool.Platform.Zones {
		if d := c.Domain(name); d != nil {
			domains = append(domains, d)
		}
	}
	return domains
}

// hidesDefaultZones is the one exception to merging field by field: the installer
// fills in the zones of any section that a pool has, even {}, before it merges.
func hidesDefaultZones(pool Pool) bool {
	return pool.Own.Value != nil && len(pool.Own.Value.Zones) == 0
}

// NetworkKey returns what identifies one of the domain's port groups in the facts. A port
// group that is written as a path needs no fact.
func (d *Domain) NetworkKey(network Setting) (key NetworkKey, byName bool) {
	key = NetworkKey{Server: d.Server.Value, ComputeCluster: d.Cluster.Value, Name: network.Value}
	return key, !strings.Contains(key.Name, "/")
}

// NetworkNames returns the port groups as written.
func (d *Domain) NetworkNames() (names []string) {
	for _, network := range d.Networks {
		names = append(names, network.Value)
	}
	return names
}

// IsHostGroup reports whether the domain's zone is a group of ESXi hosts.
func (d *Domain) IsHostGroup() bool { return d.ZoneType.Value == typeHostGroup }

// VMGroup is the DRS group that the installer makes for a host group's machines.
func (c *Cluster) VMGroup(d *Domain) string { return c.InfraID + "-" + d.Name.Value }

// TagsPath returns the path of the domain's tagIDs.
func (d *Domain) TagsPath() sdk.Path { return d.Path.Child("topology", "tagIDs") }

// finish gives the paths the form that the objects have. The installer cleans
// all of them but the datacenter and the folder.
func (c *Cluster) finish(d *Domain) {
	for _, s := range []*Setting{&d.Cluster, &d.Datastore, &d.ResourcePool, &d.Template} {
		if s.Value != "" {
			s.Value = path.Clean(s.Value)
		}
	}
	d.ResourcePool.defaultTo(rootPool(d.Cluster.Value))
	d.Folder.defaultTo(c.defaultFolder(d))
	d.Template.defaultTo(c.defaultTemplate(d))
}

// defaultFolder is the one that the installer makes.
func (c *Cluster) defaultFolder(d *Domain) string {
	return path.Join("/", d.Datacenter.Value, "vm", c.InfraID)
}

// defaultTemplate is the name under which the installer imports its OVA.
func (c *Cluster) defaultTemplate(d *Domain) string {
	if c.Profile.TemplateByDomainName {
		return c.InfraID + "-rhcos-" + d.Name.Value
	}
	return c.InfraID + "-rhcos-" + d.Region.Value + "-" + d.Zone.Value
}

// rootPool returns the path of the resource pool that every cluster has.
func rootPool(cluster string) string { return path.Join(cluster, "Resources") }

func (s *Setting) defaultTo(value string) {
	s.Value, s.Defaulted = cmp.Or(s.Value, value), s.Value == ""
}
