// Package config is what users write for Azure, what it means, and the checks that
// need no facts. Generate and Discover both start from it.
package config

import (
	"cmp"
	"net/netip"

	"github.com/capigen/capigen/sdk"
)

type (
	// Request is one Azure cluster, as written.
	Request = sdk.Request[Platform, Machine, Facts]
	// Pool is a group of identical Azure machines.
	Pool = sdk.Pool[Machine]
)

// A Cluster is a request whose pools have every default set.
type Cluster struct {
	*Request
}

// Resolve merges each pool over the built-in defaults, and validates the result.
func Resolve(req *Request, out *sdk.Diagnostics) *Cluster {
	c := &Cluster{Request: req}
	req.ControlPlane = c.resolvePool(req.ControlPlane)
	for i, pool := range req.Compute {
		req.Compute[i] = c.resolvePool(pool)
	}
	c.validate(out)
	return c
}

func (c *Cluster) resolvePool(pool Pool) Pool {
	if own := pool.Own; own.Value != nil && !own.Value.EncryptsAtHost() {
		// A pool's false counts as unset, so that it cannot undo the defaults' true.
		own.Value = new(*own.Value)
		own.Value.EncryptionAtHost = nil
		pool = pool.Merge(c.Defaults, own)
	}
	size, diskGB := builtIn(c.Platform.OnStack(), pool.PoolSpec)
	pool.Platform.Type = cmp.Or(pool.Platform.Type, size)
	pool.Platform.OSDisk.DiskSizeGB = cmp.Or(pool.Platform.OSDisk.DiskSizeGB, diskGB)
	return pool
}

func builtIn(onStack bool, pool sdk.PoolSpec) (size string, diskGB int32) {
	switch master, arm := pool.IsControlPlane(), pool.Architecture == sdk.ARM64; {
	case onStack && master:
		return "Standard_DS4_v2", 128
	case onStack:
		return "Standard_DS3_v2", 128
	case arm && master:
		return "Standard_D8ps_v5", 1024
	case arm:
		return "Standard_D4ps_v5", 128
	case master:
		return "Standard_D8s_v3", 1024
	default:
		return "Standard_D4s_v3", 128
	}
}

// ResourceGroup returns the group that holds the cluster's resources.
func (c *Cluster) ResourceGroup() string {
	return cmp.Or(c.Platform.ResourceGroupName, c.InfraID+"-rg")
}

// Network returns the first machine network, the only one that reaches the objects.
func (c *Cluster) Network() netip.Prefix { return c.Config.Networking.MachineNetwork[0].CIDR }

// CloudKnown reports whether cloudName is what the user meant, and not the default
// in place of an invalid value.
func (c *Cluster) CloudKnown() bool { return !c.Invalid(c.PlatformPath.Child("cloudName")) }

// DefaultLoadBalancerIP returns the address that the Cluster API controller gives an
// internal load balancer that has none.
func DefaultLoadBalancerIP() netip.Addr { return netip.AddrFrom4([4]byte{10, 0, 0, 100}) }
