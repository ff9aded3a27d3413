// Package config is what users write for Nutanix, what it means, and the checks
// that need no facts. Generate and Discover both start from [Resolve].
package config

import (
	"cmp"
	"slices"

	"github.com/capigen/capigen/sdk"
)

// Request is one cluster on Nutanix.
type Request = sdk.Request[Platform, Machine, Facts]

// Pool is one of its machine pools.
type Pool = sdk.Pool[Machine]

// The default numbers of sockets.
const (
	masterSockets = 8
	workerSockets = 4
)

// A Cluster is a request with its defaults set, and the places where its machines can run.
type Cluster struct {
	*Request
	Profile Profile
	// Home is where the machines of a pool with no failure domains are. It has no name.
	Home    *Place
	Domains []*Place

	byName map[string]*Place
}

// A Place is a Prism Element and its subnets: a failure domain, or [Cluster.Home].
type Place struct {
	Domain
	// Path is that of the mapping with subnetUUIDs, and ElementPath that of the Prism Element.
	Path, ElementPath sdk.Path
}

// Resolve applies the defaults and validates the request. Objects can be built only if out has no errors.
func Resolve(req *Request, out *sdk.Diagnostics) *Cluster {
	c := &Cluster{Request: req, Profile: profiles.At(req.Release), byName: map[string]*Place{}}
	c.Home = &Place{Path: c.PlatformPath, ElementPath: c.PlatformPath.Child("prismElements").Index(0)}
	c.Home.SubnetUUIDs = c.Platform.SubnetUUIDs
	if elements := c.Platform.PrismElements; len(elements) > 0 {
		c.Home.PrismElement.UUID = elements[0].UUID
	}
	for i, domain := range c.Platform.FailureDomains {
		at := c.PlatformPath.Child("failureDomains").Index(i)
		c.Domains = append(c.Domains, &Place{Domain: domain, Path: at, ElementPath: at.Child("prismElement")})
	}
	for _, d := range slices.Backward(c.Domains) {
		c.byName[d.Name] = d
	}

	c.ControlPlane.Platform.CPUs = cmp.Or(c.ControlPlane.Platform.CPUs, masterSockets)
	for i := range c.Compute {
		c.Compute[i].Platform.CPUs = cmp.Or(c.Compute[i].Platform.CPUs, workerSockets)
	}
	c.validate(out)
	return c
}

// DomainsOf returns the failure domains that a pool names, in its order.
func (c *Cluster) DomainsOf(pool Pool) (domains []*Place) {
	for _, name := range pool.Platform.FailureDomains {
		if d := c.byName[name]; d != nil {
			domains = append(domains, d)
		}
	}
	return domains
}

// PlacesOf returns where a pool's machines can be. It is never empty.
func (c *Cluster) PlacesOf(pool Pool) []*Place {
	if domains := c.DomainsOf(pool); len(domains) > 0 {
		return domains
	}
	return []*Place{c.Home}
}

// BootImage returns the name of the image that machines boot.
func (c *Cluster) BootImage() string {
	return cmp.Or(c.Platform.PreloadedOSImageName, c.InfraID+"-rhcos")
}

// A Catalog is what a data disk's referenceName can mean in one failure domain.
type Catalog struct {
	Entries []Reference
	Path    sdk.Path
}

// Containers returns the domain's storage containers.
func (p *Place) Containers() Catalog {
	return Catalog{p.StorageContainers, p.Path.Child("storageContainers")}
}

// Images returns the domain's images.
func (p *Place) Images() Catalog {
	return Catalog{p.DataSourceImages, p.Path.Child("dataSourceImages")}
}

func (c Catalog) index(referenceName string) int {
	return slices.IndexFunc(c.Entries, func(r Reference) bool { return r.ReferenceName == referenceName })
}

// Resolve returns what a disk's reference, written at the path, stands for, and where that was written.
func (c Catalog) Resolve(r Reference, at sdk.Path) (Reference, sdk.Path) {
	if i := c.index(r.ReferenceName); r.UUID == "" && r.ReferenceName != "" && i >= 0 {
		return c.Entries[i], c.Path.Index(i)
	}
	return r, at
}
