package sdk

import (
	"slices"

	"github.com/capigen/capigen/sdk/providerv1"
	"github.com/capigen/capigen/sdk/unstable/fieldpath"
)

// A Request is one cluster. It belongs to the call, which may change it.
type Request[P, M, F any] struct {
	Cluster

	// Platform is platform.<name> as written, with the `default` tags applied.
	Platform P
	// Defaults is platform.<name>.defaultMachinePlatform as written.
	Defaults Layer[M]
	// ControlPlane is the pool named "master". It has 1 to 99 replicas.
	ControlPlane Pool[M]
	// Compute is the other pools, in the user's order. One is named "worker".
	Compute []Pool[M]
	// Facts is what facts.yaml holds for this platform, or the zero value.
	Facts F
}

// Pools returns the control plane, and then the compute pools.
func (r *Request[P, M, F]) Pools() []Pool[M] {
	return append([]Pool[M]{r.ControlPlane}, r.Compute...)
}

// Layers returns every machine section that the user wrote: the defaults, and
// then each pool's own. It is for checks that apply before merging.
func (r *Request[P, M, F]) Layers() []Layer[M] {
	layers := []Layer[M]{r.Defaults}
	for _, pool := range r.Pools() {
		layers = append(layers, pool.Own)
	}
	return slices.DeleteFunc(layers, func(l Layer[M]) bool { return l.Value == nil })
}

// InvalidSetting is [Cluster.Invalid] for a field of a pool's merged settings, given its
// JSON keys: it looks at each layer that the field could have come from.
func (r *Request[P, M, F]) InvalidSetting(pool PoolSpec, keys ...string) bool {
	return r.Invalid(r.Defaults.Path.Child(keys...), pool.Path.Child("platform", r.platform).Child(keys...))
}

// Cluster is the part of a [Request] that is the same on every platform.
type Cluster struct {
	// InfraID starts the name of nearly every object.
	InfraID string
	// Release is the OpenShift release: one of [Provider.Releases].
	Release Release
	// Config is the common fields of the install-config.
	Config InstallConfig
	// PlatformPath is the path of platform.<name>.
	PlatformPath Path
	// FactsPath is the path of <name> in the facts.
	FactsPath Path
	// Env is the user's variables and files, for loading credentials.
	Env Env

	// Assume allows a documented assumption in place of a missing fact. Each
	// gets a warning with [CodeAssumed].
	Assume bool
	// Wanted says what the user will see of the objects. The host drops the rest,
	// so this matters only to do without the facts and credentials that they need.
	Wanted Wanted

	platform string
	profile  commonProfile
	pools    []commonPool
	arbiter  *commonPool
	invalid  map[providerv1.Document]fieldpath.Set
}

// commonPool is what [Cluster.CheckRules] needs to know of a pool.
type commonPool struct {
	PoolSpec
	DiskSetup []DiskSetup `json:"diskSetup"`
	Fencing   *struct {
		Credentials []struct{} `json:"credentials"` // the host keeps their content
	} `json:"fencing"`
}

// Wanted is a choice among a cluster's objects.
type Wanted struct {
	// ClusterAPI is the objects under cluster-api/.
	ClusterAPI bool
	// MachineAPI is the objects under openshift/.
	MachineAPI bool
	// Secrets is the objects of kind Secret among those. When it is false, add each
	// Secret all the same, with no data, so that the host can say what it left out.
	Secrets bool
}

// Invalid reports whether the host has found an invalid value at, above or below one
// of the paths. The provider may then see a default or a zero in its place, and a
// rule that depends on it should stay silent. (The host itself hides diagnostics at
// and below an invalid path.)
func (c *Cluster) Invalid(paths ...Path) bool {
	return slices.ContainsFunc(paths, func(p Path) bool { return c.invalid[p.doc].Touches(p.text) })
}
