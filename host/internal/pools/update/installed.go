package update

import (
	"fmt"
	"maps"
	"slices"

	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/host/internal/pools/drift"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// installedPools returns the names of the install-config's pools, if the cluster has one.
func (u *updater) installedPools() []string {
	if base := u.generated.Base; base != nil && !base.Imported {
		return slices.Sorted(maps.Keys(base.Pools))
	}
	return nil
}

// checkInstalled reports the drift that only a change of the install-config can mend.
func (u *updater) checkInstalled(c comparison) {
	for _, name := range u.installedPools() {
		if !u.isChosen(name) {
			continue
		}
		sets := slices.DeleteFunc(slices.Clone(c.pairs), func(pair *drift.Pair) bool {
			o := c.generated.Objects[idOf(pair)]
			return o.Base == nil || o.Pool != name
		})
		if !slices.ContainsFunc(sets, func(pair *drift.Pair) bool { return pair.Cluster != nil }) {
			continue // only Git has the pool
		}
		field := fmt.Sprintf("compute[%d]", u.ComputeIndex(name))
		for _, pair := range sets {
			u.checkInstalledSet(pair, field)
		}
	}
}

func (u *updater) checkInstalledSet(pair *drift.Pair, field string) {
	const hint = "change that field, or run `capigen import --force` so that the cluster's own sets become its base"
	running, written := machineset.Of(pair.Cluster).Get(machineset.Replicas), machineset.Of(pair.Git).Get(machineset.Replicas)
	switch {
	case pair.Cluster == nil:
		u.refuse(hint, "the cluster lacks %s, which only %s.platform.%s.zones of the install-config can say", idOf(pair), field, u.Dump.Platform)
	case running != nil && !running.Equal(written) && len(pair.Faults) == 0 && written != nil:
		u.refuse(hint, "%s has %d replicas, which only %s.replicas of the install-config can say", idOf(pair), running.Int(), field)
	}
}

// leaveToInstallConfig takes out of a keyed content what capigen.yaml may not say of the install-config's pools.
func (u *updater) leaveToInstallConfig(content *tree.Node) {
	for _, name := range u.installedPools() {
		pool := content.Get("pools", name)
		if pool == nil {
			continue
		}
		for _, key := range []string{"replicas", "zones", "from"} {
			pool.Take(key)
		}
		for _, key := range keysOf(pool.Get("sets")) {
			set := pool.Get("sets", key)
			set.Take("replicas")
			set.Take("name")
			if len(set.Children) == 0 {
				pool.Get("sets").Take(key)
			}
		}
		if len(pool.Get("sets").Items()) == 0 {
			pool.Take("sets")
		}
	}
}
