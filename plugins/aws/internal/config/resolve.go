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
	// A Pool is a group of identical machines.
	Pool = sdk.Pool[Machine]
)

// A Cluster is a request with its aliases folded and its pools merged.
type Cluster struct {
	*Request

	// Subnets are the existing subnets, each once, in the user's order.
	Subnets []NamedSubnet
	// SubnetsPath is the list that they were written in.
	SubnetsPath sdk.Path
	// SubnetsInvalid is set if the list has an error, so that rules which depend on it are skipped.
	SubnetsInvalid bool
	// PublicOnly is set by [PublicOnlyVariable].
	PublicOnly bool
}

// A NamedSubnet is a subnet's ID, and where the user wrote it.
type NamedSubnet struct {
	ID   string
	Path sdk.Path
}

// Resolve interprets a request, and reports every mistake that shows without facts.
func Resolve(req *Request, out *sdk.Diagnostics) *Cluster {
	c := &Cluster{Request: req, PublicOnly: req.Env.Get(PublicOnlyVariable) != ""}
	c.resolveSubnets(out)
	c.ControlPlane = c.merge(c.ControlPlane)
	for i, pool := range c.Compute {
		c.Compute[i] = c.merge(pool)
	}
	c.validate(out)
	return c
}

func (c *Cluster) resolveSubnets(out *sdk.Diagnostics) {
	legacy, current := c.PlatformPath.Child("subnets"), c.PlatformPath.Child("vpc", "subnets")
	c.SubnetsPath, c.SubnetsInvalid = legacy, c.Invalid(legacy, current)

	seen := map[string]bool{}
	add := func(id string, at sdk.Path) {
		if id == "" {
			c.SubnetsInvalid = true
			out.Error(at, sdk.CodeMissing, "is empty")
		} else if !seen[id] {
			seen[id] = true
			c.Subnets = append(c.Subnets, NamedSubnet{id, at})
		}
	}
	for i, id := range c.Platform.Subnets {
		add(id, legacy.Index(i))
	}
	for i, subnet := range c.Platform.VPC.Subnets {
		c.SubnetsPath = current
		add(subnet.ID, current.Index(i).Child("id"))
		if len(subnet.Roles) > 0 {
			out.NotSupportedYet(current.Index(i).Child("roles"))
		}
	}
	if len(c.Platform.Subnets) > 0 && len(c.Platform.VPC.Subnets) > 0 {
		c.SubnetsInvalid = true
		out.Error(current, sdk.CodeConflict, "cannot be set together with %s", legacy).Hint("keep one of the two lists")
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
	if slices.ContainsFunc(c.Compute, func(p Pool) bool { return p.Name == sdk.PoolEdge }) {
		return Pool{}, false
	}
	at := sdk.Field("compute").Index(len(c.Compute))
	return c.merge(Pool{
		PoolSpec: sdk.PoolSpec{Name: sdk.PoolEdge, Architecture: c.leadPool().Architecture, Path: at},
		Own:      sdk.Layer[Machine]{Path: at.Child("platform", "aws")},
	}), true
}

// NamedPools returns the pools without those whose names are invalid. An implied
// edge pool is not among them: that takes facts.
func (c *Cluster) NamedPools() []Pool {
	return slices.DeleteFunc(c.Pools(), func(p Pool) bool { return p.Name == "" })
}

// leadPool is the first compute pool, whose architecture the others must share.
func (c *Cluster) leadPool() sdk.PoolSpec { return c.Compute[0].PoolSpec }

// ManagedVPC reports whether the cluster gets a VPC of its own.
func (c *Cluster) ManagedVPC() bool { return len(c.Subnets) == 0 && !c.SubnetsInvalid }

// External reports whether the cluster is known to be public.
func (c *Cluster) External() bool {
	return c.Config.Publish == sdk.PublishExternal && !c.Invalid(sdk.Field("publish"))
}

// Internal reports whether the cluster is known to be private.
func (c *Cluster) Internal() bool { return c.Config.Publish == sdk.PublishInternal }

// KnownArchitecture reports whether the pool's architecture is valid.
func (c *Cluster) KnownArchitecture(pool sdk.PoolSpec) bool {
	lead := c.leadPool()
	return c.validArchitecture(pool) &&
		(pool.IsControlPlane() || pool.Architecture == lead.Architecture && c.validArchitecture(lead))
}

func (c *Cluster) validArchitecture(pool sdk.PoolSpec) bool {
	return slices.Contains(architectures(), pool.Architecture) && !c.Invalid(pool.Path.Child("architecture"))
}

// LacksAMI reports whether the config names no image for the pool.
func (c *Cluster) LacksAMI(pool Pool) bool {
	return pool.Platform.AMIID == "" && !c.InvalidSetting(pool.PoolSpec, "amiID") && !c.Invalid(c.PlatformPath.Child("amiID"))
}

// HasPublishedAMIs reports whether Red Hat's images are available in the region.
func (c *Cluster) HasPublishedAMIs() bool {
	without := []string{"cn-north-1", "cn-northwest-1", "us-iso-east-1", "us-iso-west-1", "us-isob-east-1"}
	return !slices.Contains(without, c.Platform.Region)
}

func architectures() []sdk.Architecture { return []sdk.Architecture{sdk.AMD64, sdk.ARM64} }
