package config

import (
	"slices"

	"github.com/capigen/capigen/sdk"
)

// Candidates returns the instance types for a pool that names none, best first.
func Candidates(pool sdk.PoolSpec) []string {
	return candidates(pool.Architecture, pool.IsControlPlane() && pool.Replicas == 1)
}

// AllCandidates returns every type that [Candidates] can give, some of them twice.
func AllCandidates() []string {
	var all []string
	for _, architecture := range architectures() {
		all = slices.Concat(all, candidates(architecture, false), candidates(architecture, true))
	}
	return all
}

func candidates(architecture sdk.Architecture, singleNode bool) []string {
	switch {
	case architecture == sdk.ARM64 && singleNode:
		return []string{"m6g.2xlarge"}
	case architecture == sdk.ARM64:
		return []string{"m6g.xlarge"}
	case singleNode:
		return []string{"m6i.2xlarge", "m5.2xlarge", "r5.2xlarge", "c5.2xlarge", "c5d.2xlarge"}
	}
	return []string{"m6i.xlarge", "m5.xlarge", "r5.xlarge", "c5.2xlarge", "m5.2xlarge", "c5d.2xlarge", "r5.2xlarge"}
}
