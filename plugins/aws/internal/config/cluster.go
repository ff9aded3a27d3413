// Package config is what users write for AWS, what it means, and the checks of it
// that need no facts. Generate and Discover both start here.
package config

import (
	"cmp"
	"slices"

	"github.com/capigen/capigen/sdk"
)

// PublicOnlyVariable puts every machine in a public subnet, whatever it is set to.
const PublicOnlyVariable = "OPENSHIFT_INSTALL_AWS_PUBLIC_ONLY"

type (
	// A Request is one cluster as the host sends it.
	Request = sdk.Request[Platform, Machine, Facts]
	// A Pool is a group of like machines.
	Pool = sdk.Pool[Machine]
)

// A Cluster is a request with its aliases folded and its pools merged.
type Cluster struct {
	*Request

	// Pools are the control plane and then the compute pools, less any whose name
	// was refused. An implied edge pool is not among them: that takes facts.
	Pools []Pool
	// Subnets are the existing subnets, each once, in the user's order.
	Subnets []NamedSubnet
	// SubnetsPath is the list that they were written in.
	SubnetsPath sdk.Path
	// SubnetsRefused says that the list is at fault, so that nothing follows from it.
	SubnetsRefused bool
	// PublicOnly is the switch of [PublicOnlyVariable].
	PublicOnly bool
}

// A NamedSubnet is a subnet's ID, and where the user wrote it.
type NamedSubnet struct {
	ID   string
	Path sdk.Path
}

// Read interprets a request, and reports every mistake that shows without facts.
func Read(req *Request, out *sdk.Diagnostics) *Cluster {
	c := &Cluster{Request: req, PublicOnly: req.Env.Get(PublicOnlyVariable) != ""}
	c.readSubnets(out)
	for _, pool := range req.Pools() {
		if pool.Name != "" && !c.hasPool(pool.Name) {
			c.Pools = append(c.Pools, c.merge(pool))
		}
	}
	c.checkCommon(out)
	c.checkPlatform(out)
	c.checkTags(out)
	for _, section := range req.Layers() {
		c.checkSection(out, section)
	}
	for _, pool := range c.Pools {
		c.CheckPool(out, pool)
	}
	return c
}

func (c *Cluster) readSubnets(out *sdk.Diagnostics) {
	older, newer := c.PlatformPath.Child("subnets"), c.PlatformPath.Child("vpc", "subnets")
	c.SubnetsPath, c.SubnetsRefused = older, c.Invalid(older, newer)

	seen := map[string]bool{}
	add := func(id string, at sdk.Path) {
		if id == "" {
			c.SubnetsRefused = true
			out.Error(at, sdk.CodeMissing, "is empty")
		} else if !seen[id] {
			seen[id] = true
			c.Subnets = append(c.Subnets, NamedSubnet{id, at})
		}
	}
	for i, id := range c.Platform.Subnets {
		add(id, older.Index(i))
	}
	for i, subnet := range c.Platform.VPC.Subnets {
		c.SubnetsPath = newer
		add(subnet.ID, newer.Index(i).Child("id"))
		if len(subnet.Roles) > 0 {
			out.NotSupportedYet(newer.Index(i).Child("roles"))
		}
	}
	if len(c.Platform.Subnets) > 0 && len(c.Platform.VPC.Subnets) > 0 {
		c.SubnetsRefused = true
		out.Error(newer, sdk.CodeConflict, "cannot be set together with %s", older).Hint("keep one of the two lists")
	}
}

func (c *Cluster) merge(pool Pool) Pool {
	alias := sdk.Layer[Machine]{Value: &Machine{AMIID: c.Platform.AMIID}, Path: c.PlatformPath}
	pool = pool.Merge(alias, c.Defaults, pool.Own)
	volumeType := "gp3"
	if pool.Name == sdk.PoolEdge {
		volumeType = "gp2" // the one type that every edge zone has
	}
	pool.Platform.RootVolume.Type = cmp.Or(pool.Platform.RootVolume.Type, volumeType)
	return pool
}

// ImpliedEdgePool returns the pool that an edge subnet brings with it, unless the
// config has an edge pool of its own.
func (c *Cluster) ImpliedEdgePool() (Pool, bool) {
	if c.hasPool(sdk.PoolEdge) {
		return Pool{}, false
	}
	at := sdk.Field("compute").Index(len(c.Compute))
	return c.merge(Pool{
		PoolSpec: sdk.PoolSpec{Name: sdk.PoolEdge, Architecture: c.Compute[0].Architecture, Path: at},
		Own:      sdk.Layer[Machine]{Path: at.Child("platform", "aws")},
	}), true
}

func (c *Cluster) hasPool(name string) bool {
	return slices.ContainsFunc(c.Pools, func(p Pool) bool { return p.Name == name })
}

// ManagedVPC reports whether the cluster is sure to get a VPC of its own.
func (c *Cluster) ManagedVPC() bool { return len(c.Subnets) == 0 && !c.SubnetsRefused }

// External reports whether the cluster is sure to face the Internet.
func (c *Cluster) External() bool {
	return c.Config.Publish == sdk.PublishExternal && !c.Invalid(sdk.Field("publish"))
}

// Internal reports whether the cluster is sure not to face the Internet.
func (c *Cluster) Internal() bool { return c.Config.Publish == sdk.PublishInternal }

// KnownArchitecture reports whether the pool's architecture has been accepted.
// That of a compute pool must be the first one's too.
func (c *Cluster) KnownArchitecture(pool sdk.PoolSpec) bool {
	first := c.Compute[0].PoolSpec
	return c.validArchitecture(pool) && (pool.IsControlPlane() || pool.Architecture == first.Architecture && c.validArchitecture(first))
}

func (c *Cluster) validArchitecture(pool sdk.PoolSpec) bool {
	return slices.Contains(architectures(), pool.Architecture) && !c.Invalid(pool.Path.Child("architecture"))
}

// LacksAMI reports whether the config leaves the pool's image open.
func (c *Cluster) LacksAMI(pool Pool) bool {
	return pool.Platform.AMIID == "" && !c.InvalidSetting(pool.PoolSpec, "amiID") && !c.Invalid(c.PlatformPath.Child("amiID"))
}

// HasPublishedAMIs reports whether Red Hat's images can be had in the region.
func (c *Cluster) HasPublishedAMIs() bool {
	return !slices.Contains([]string{"cn-north-1", "cn-northwest-1", "us-iso-east-1", "us-iso-west-1", "us-isob-east-1"}, c.Platform.Region)
}

func architectures() []sdk.Architecture { return []sdk.Architecture{sdk.AMD64, sdk.ARM64} }
