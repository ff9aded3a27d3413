// Package config is what users write for AWS, what it means, and the checks of it
// that need no facts. Generate and Discover both start here.
package config

import (
	"cmp"
	"slices"
	"strings"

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
	Profile Profile

	// Subnets are the existing subnets, each once, in the user's order.
	Subnets []NamedSubnet
	// SubnetsPath is the list that they were written in.
	SubnetsPath sdk.Path
	// SubnetsInvalid is set if the list has an error, so that rules which depend on it are skipped.
	SubnetsInvalid bool
	// HasRoles is set if any subnet has a role.
	HasRoles bool
	// PublicOnly is set by [PublicOnlyVariable].
	PublicOnly bool
}

// Resolve interprets a request, and reports every mistake that shows without facts.
func Resolve(req *Request, out *sdk.Diagnostics) *Cluster {
	c := &Cluster{Request: req, Profile: profiles.At(req.Release), PublicOnly: req.Env.Get(PublicOnlyVariable) != ""}
	c.resolveSubnets(out)
	c.ControlPlane = c.merge(c.ControlPlane)
	for i, pool := range c.Compute {
		c.Compute[i] = c.merge(pool)
	}
	c.validate(out)
	return c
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

// External reports whether the cluster is known to be public.
func (c *Cluster) External() bool {
	return c.Config.Publish == sdk.PublishExternal && !c.Invalid(sdk.Field("publish"))
}

// Internal reports whether the cluster is known to be private.
func (c *Cluster) Internal() bool { return c.Config.Publish == sdk.PublishInternal }

// DualStack reports whether ipFamily asks for both IPv4 and IPv6.
func (c *Cluster) DualStack() bool {
	return c.Platform.IPFamily == "DualStackIPv4Primary" || c.IPv6Primary()
}

// IPv6Primary reports whether ipFamily asks for a dual stack with IPv6 first.
func (c *Cluster) IPv6Primary() bool { return c.Platform.IPFamily == "DualStackIPv6Primary" }

// HasClusterAPISets reports whether the pool gets Cluster API sets in place of the Machine API's.
func (c *Cluster) HasClusterAPISets(pool sdk.PoolSpec) bool {
	return c.ClusterAPIManages(pool, c.Profile.ClusterAPIWorkers)
}

// WantsClusterAPISpec reports whether the pool's settings reach an AWSMachine or a template that the user will see.
func (c *Cluster) WantsClusterAPISpec(pool sdk.PoolSpec) bool {
	return pool.IsControlPlane() && c.Wanted.ClusterAPI || c.HasClusterAPISets(pool) && c.Wanted.MachineAPI
}

// SovereignCloud reports whether the release treats the region as the European Sovereign Cloud.
func (c *Cluster) SovereignCloud() bool {
	return c.Profile.SovereignCloud.Name != "" && strings.HasPrefix(c.Platform.Region, "eusc-")
}

// KnownArchitecture reports whether the pool's architecture is valid.
func (c *Cluster) KnownArchitecture(pool sdk.PoolSpec) bool {
	lead := c.leadPool()
	return c.validArchitecture(pool) &&
		(pool.IsControlPlane() || pool.Architecture == lead.Architecture && c.validArchitecture(lead))
}

func (c *Cluster) validArchitecture(pool sdk.PoolSpec) bool {
	return Supports(pool.Architecture) && !c.Invalid(pool.Path.Child("architecture"))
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

// A NamedHost is a Dedicated Host's ID, and where the user wrote it.
type NamedHost struct {
	ID   string
	Path sdk.Path
}

// NamedHosts returns the Dedicated Hosts that a pool's machines run on.
func NamedHosts(pool Pool) []NamedHost {
	own := pool.Own.Value
	if pool.Name != sdk.PoolWorker || own == nil || own.HostPlacement == nil || own.HostPlacement.Affinity != affinityDedicated {
		return nil
	}
	var hosts []NamedHost
	for i, host := range own.HostPlacement.Hosts {
		if host.ID != "" {
			hosts = append(hosts, NamedHost{host.ID, pool.Own.Path.Child("hostPlacement", "dedicatedHost").Index(i)})
		}
	}
	return hosts
}

func architectures() []sdk.Architecture { return []sdk.Architecture{sdk.AMD64, sdk.ARM64} }
