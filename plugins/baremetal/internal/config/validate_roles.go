package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/capigen/capigen/sdk"
)

// validateArbiters refuses a spare arbiter, which the installer would drop, or give another role.
func (c *Cluster) validateArbiters(out *sdk.Diagnostics) {
	pool := c.Arbiter()
	if c.Invalid(pool.Path.Child("replicas")) {
		return
	}
	var found int32
	for _, h := range c.Hosts {
		if h.Role != sdk.PoolArbiter {
			continue
		}
		found++
		if found > pool.Replicas {
			out.Error(h.Path.Child("role"), sdk.CodeConflict, "makes this arbiter number %d, but arbiter.replicas is %d", found, pool.Replicas)
		}
	}
}

// validateCount checks that the hosts with no role make up for what each pool lacks.
func (c *Cluster) validateCount(out *sdk.Diagnostics) {
	pools := []sdk.PoolSpec{c.ControlPlane.PoolSpec, c.Arbiter(), c.Workers()}
	if slices.ContainsFunc(pools, func(pool sdk.PoolSpec) bool { return c.Invalid(pool.Path.Child("replicas")) }) {
		return
	}
	found := map[string]int{}
	for _, h := range c.Hosts {
		found[h.Role]++
	}
	lacking := 0
	var counts []string
	for _, pool := range pools {
		lacking += max(int(pool.Replicas)-found[pool.Name], 0)
		if pool.Replicas > 0 || found[pool.Name] > 0 {
			counts = append(counts, fmt.Sprintf("%s: %d wanted, %d found", pool.Name, pool.Replicas, found[pool.Name]))
		}
	}
	if lacking > found[""] {
		out.Error(c.HostsPath(), sdk.CodeConflict, "has too few hosts (%s; with no role: %d)", strings.Join(counts, "; "), found[""]).
			Hint("add %d, or lower a pool's replicas: compute defaults to 3, and a host serves only the pool of its role", lacking-found[""])
	}
}
