package randomconfig

import (
	"fmt"
	"math/rand/v2"
)

// Pools returns the pools of a capigen.yaml that the cluster accepts, perhaps with warnings.
// They are all new, and start from worker. Given the suffixes of the worker sets, some
// choose among those and have exceptions.
func (c Cluster) Pools(r *rand.Rand, suffixes ...string) (pools []Object) {
	for _, name := range some(r, []string{"infra", "storage", "gpu", "spot", "arm", "batch"}) {
		pool := Object{"name": name}
		zones := suffixes
		if len(suffixes) > 0 && oneIn(r, 3) {
			zones = some(r, suffixes)
			pool["zones"] = zones
		}
		scale(r, pool)
		describeNodes(r, pool)
		if len(zones) > 1 && oneIn(r, 3) {
			pool["sets"] = Object{pick(r, zones...): c.exception(r)}
		}
		if settings := c.poolSettings(r, name == "arm"); len(settings) > 0 {
			pool["platform"] = Object{c.platform(): settings}
		}
		if name == "arm" {
			pool["architecture"] = "arm64"
		}
		pools = append(pools, pool)
	}
	return pools
}

// scale gives a pool or an exception replicas, autoscaling or both.
func scale(r *rand.Rand, section Object) {
	least, spare := r.IntN(8), 1+r.IntN(20)
	choice := r.IntN(4)
	if choice != 0 {
		section["replicas"] = least + r.IntN(spare)
	}
	if choice == 0 {
		section["autoscaling"] = Object{"minReplicas": least, "maxReplicas": least + spare}
	}
}

func describeNodes(r *rand.Rand, pool Object) {
	role := fmt.Sprint("node-role.kubernetes.io/", pool["name"])
	maybe(r, pool, "labels", Object{role: "", "example.com/tier": pick(r, "gold", "true", "1.10", "null")})
	maybe(r, pool, "taints", []Object{{"key": role, "value": pick(r, "", "reserved"), "effect": pick(r, "NoSchedule", "NoExecute")}})
	maybe(r, pool, "healthCheck", pick(r, Object{}, Object{"maxUnhealthy": "40%"},
		Object{"maxUnhealthy": 2, "unhealthyAfter": "8m", "nodeStartupTimeout": "20m"}))
	for _, rare := range []struct {
		key   string
		value any
	}{
		{"role", "worker"},
		{"machineLabels", Object{"example.com/team": "search"}},
		{"deletePolicy", pick(r, "Random", "Newest", "Oldest")},
		{"patch", Object{"metadata": Object{"annotations": Object{"example.com/owner": "Search: on call"}}}},
	} {
		if oneIn(r, 5) {
			pool[rare.key] = rare.value
		}
	}
}

func (c Cluster) exception(r *rand.Rand) Object {
	exception := Object{}
	if oneIn(r, 2) {
		scale(r, exception)
	}
	maybe(r, exception, "name", fmt.Sprint("by-hand-", r.Uint32()))
	maybe(r, exception, "platform", Object{c.platform(): c.poolSettings(r, false)})
	return exception
}

func (c Cluster) platform() (name string) {
	for name = range c.Config["platform"].(Object) {
		break
	}
	return name
}
