// Package randomconfig makes valid install-configs at random, from a seed.
package randomconfig

import (
	"fmt"
	"math/rand/v2"
)

// An Object is a YAML mapping.
type Object = map[string]any

// A Cluster is a config that capigen accepts, perhaps with warnings and with errors that can be accepted.
// Credentials are not part of it: they come from the usual variables and files, with the
// OpenStack cloud named "openstack".
type Cluster struct {
	// Config and Facts are install-config.yaml and facts.yaml. Facts may be nil.
	Config, Facts Object
	Release       Release
	// Replicas is how many machines each pool must end up with, by the pool's name.
	Replicas map[string]int
}

// newCluster returns a cluster with a name and replica counts. A nil section is left out.
func newCluster(r *rand.Rand, release Release, platform string, section, master, worker Object) Cluster {
	masters := pick(r, 1, 2, 3, 3, 3, 3, 5)
	noSingleNode := platform == "nutanix" || platform == "openstack" || platform == "vsphere"
	if masters == 2 && release >= 19 || masters == 1 && release >= 18 && noSingleNode {
		masters = 3
	}
	c := Cluster{Release: release, Replicas: map[string]int{"master": masters, "worker": r.IntN(13)}}
	pool := func(name string, section Object) Object {
		p := Object{"name": name, "replicas": c.Replicas[name]}
		if section != nil {
			p["platform"] = Object{platform: section}
		}
		return p
	}
	c.Config = Object{
		"apiVersion":   "v1",
		"baseDomain":   pick(r, "example.com", "lab.example.org."),
		"metadata":     Object{"name": fmt.Sprintf("%s%d", pick(r, "c", "team-", "a-rather-long-cluster-name-"), r.IntN(1_000_000))},
		"platform":     Object{platform: section},
		"controlPlane": pool("master", master),
		"compute":      []Object{pool("worker", worker)},
	}
	return c
}

// pick returns one of the choices.
func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// oneIn is true once in n times.
func oneIn(r *rand.Rand, n int) bool { return r.IntN(n) == 0 }

// some returns at least one of the choices, in any order.
func some[T any](r *rand.Rand, choices []T) []T {
	chosen := make([]T, 1+r.IntN(len(choices)))
	for i, j := range r.Perm(len(choices))[:len(chosen)] {
		chosen[i] = choices[j]
	}
	return chosen
}

// maybe sets the key half of the time.
func maybe(r *rand.Rand, o Object, key string, value any) {
	if oneIn(r, 2) {
		o[key] = value
	}
}

// uuid returns a UUID of version 4.
func uuid(r *rand.Rand) string {
	return fmt.Sprintf("%08x-%04x-4%03x-8%03x-%012x", r.Uint32(), r.IntN(1<<16), r.IntN(1<<12), r.IntN(1<<12), r.Int64N(1<<48))
}
