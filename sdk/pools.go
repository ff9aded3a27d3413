package sdk

import (
	"encoding/json"

	"github.com/capigen/capigen/sdk/providerv1"
	"github.com/capigen/capigen/sdk/unstable/schema"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// PoolSupport is the value of [Provider.Pools]: a [Pools] with the provider's type of facts.
type PoolSupport[F any] interface {
	describe() (*providerv1.PoolSupport, *schema.Schema, error)
	apply(req *PoolCluster[F], in []*providerv1.Pool, out *Diagnostics) ([]*providerv1.PoolSpecs, error)
	inspect(cluster *LiveCluster, in *providerv1.SpecQuery) (*providerv1.SpecReport, error)
}

// Pools is a provider's part in the machine pools of capigen.yaml. The host makes
// their MachineSets from the worker sets, or from an imported cluster's, and needs no
// provider for that. This adds the platform's settings and checks.
//
// S is what users write under a pool's platform.<name>: a struct with the usual tags,
// but no defaults, since a setting changes only what it names. Spec is the upstream
// type of the provider spec, and F the platform's facts.
//
// The functions are called for each set of a pool that has settings, a providerSpec
// patch or another architecture. Apply and Image change a typed spec in place: the SDK takes over
// only what has changed, and keeps the keys that Spec lacks. Check, CheckSets and Traits only read theirs.
type Pools[S, Spec, F any] struct {
	// Apply puts the pool's settings into the spec, and checks them. It is required.
	// It is not called for a pool that has none.
	Apply func(req *PoolRequest[S, F], spec *Spec, out *Diagnostics)
	// Image puts in the boot image of the pool's architecture, from the facts. It is
	// called if that architecture is not the base's, and neither the settings nor the
	// patch have changed one of BootImageFields. Without it the user must name an image.
	Image func(req *PoolRequest[S, F], spec *Spec, out *Diagnostics)
	// Check checks the finished spec, patch included. What it also reports of the base is
	// dropped, since the pool is not to blame. In an imported cluster its errors can be
	// accepted, since the cluster may run with what it has: most become [CodeCannotWork].
	Check func(req *PoolRequest[S, F], spec *Spec, out *Diagnostics)
	// CheckSets is given all the sets of a call at once, each with its base, for what one spec
	// does not show: what a patch has lost, or what two sets cannot share. Its reports are kept as they are.
	CheckSets func(sets []PoolSet[S, Spec, F], out *Diagnostics)

	// Kinds are the kinds of provider spec, by which an import tells the platform.
	// The default is the name of Spec.
	Kinds []string
	// ZoneFields say where a machine is. Like the next four, they are JSON pointers
	// into a provider spec, such as "/placement/availabilityZone".
	ZoneFields []string
	// SizeFields say how large it is, for the table of `capigen diff`.
	SizeFields []string
	// BootImageFields name the boot image.
	BootImageFields []string
	// PoolOnlyFields are those that no pool should inherit, such as spot. An import
	// keeps them out of the base.
	PoolOnlyFields []string
	// HostSelectorFields choose among hosts that exist already, on a platform that creates
	// none. capigen warns of a new pool that leaves them as its base has them, and of one
	// that scales from zero with no annotations to tell the machines' size.
	HostSelectorFields []string
	// ClusterOwnsBootImages is the first release that rewrites the boot images in its
	// MachineSets, such as "4.19", or "" if none does.
	ClusterOwnsBootImages string
	// Controllers is what else the cluster's own controllers do with MachineSets.
	Controllers Controllers

	// Zone returns the name of a spec's zone for an import, or "" if it has none.
	Zone func(cluster *LiveCluster, spec *Spec) string
	// Capacity returns the virtual processors and the memory of one machine, for
	// `capigen list`. What the spec does not say is 0.
	Capacity func(spec *Spec) (cpus, memoryMiB int)
	// Traits returns those of a pool's finished spec, given the one that it started from.
	Traits func(base, spec *Spec) Traits
	// Lift returns, for an import, the settings that take base as near to spec as
	// settings can. What they leave becomes a patch.
	Lift func(base, spec *Spec) S
	// Default fills in what the Machine API's webhook does on creation, so that
	// `capigen diff --live` does not take it for drift.
	Default func(cluster *LiveCluster, spec *Spec)
}

// PoolSettings is a pool of capigen.yaml, or those of its sets that share an exception.
type PoolSettings[S any] struct {
	Name string
	// Settings is platform.<name> as written, with any exception merged in.
	Settings S
	// Path is that of Settings. Below it, the host finds the line that set each.
	Path Path
	// Architecture is BaseArchitecture unless the pool names another.
	Architecture, BaseArchitecture Architecture
	// ArchitecturePath is where the pool would name it.
	ArchitecturePath Path
}

// A PoolCluster is what pools are told of their cluster. An imported one has no
// install-config, so none is given: the spec has the region and the rest.
type PoolCluster[F any] struct {
	InfraID string
	// Release is, for an imported cluster, the nearest of [Provider.Releases].
	Release Release
	// OSImageStream is as [Cluster.OSImageStream], or empty for an imported cluster.
	OSImageStream string
	// Facts must not be changed. FactsPath and Assume are as in a [Cluster].
	Facts     F
	FactsPath Path
	Assume    bool
	// Imported is set for a cluster that has a base, and so nothing to discover facts for.
	Imported bool
}

// A PoolRequest is one pool of one cluster.
type PoolRequest[S, F any] struct {
	*PoolCluster[F]
	PoolSettings[S]
	// ZoneIndex is the place of the set's zone among the pool's ZoneCount zones, for a
	// setting that is a list with an item for each.
	ZoneIndex, ZoneCount int
	// ImageArchitecture is, for Check, that of the finished spec's image. It is empty if
	// the pool names an image and no architecture, or the reverse.
	ImageArchitecture Architecture

	patches     []*tree.Node
	patchesPath Path
}

// A PoolSet is one finished set of a pool.
type PoolSet[S, Spec, F any] struct {
	PoolRequest[S, F]
	// Base is the provider spec that it started from.
	Base, Spec *Spec
}

// A LiveCluster is a running cluster, as far as its dump tells.
type LiveCluster struct {
	InfraID string
	// Release is the nearest of [Provider.Releases].
	Release Release
	// Infrastructure is that object as JSON, or nil if the dump lacks it.
	Infrastructure []byte
}

// PoolsOf returns the pools of capigen.yaml that have settings or another architecture,
// so that Discover can fetch the facts that they need. S is that of [Provider.Pools].
func PoolsOf[S, P, M, F any](req *DiscoverRequest[P, M, F]) []PoolSettings[S] {
	pools := make([]PoolSettings[S], len(req.machinePools))
	for i, wire := range req.machinePools {
		pools[i], _ = decodePool[S](wire, i) // the host has read them by the schema of S
	}
	return pools
}

func poolPath(i int) Path {
	return Path{doc: providerv1.Document_DOCUMENT_POOLS}.Child("pools").Index(i)
}

func decodePool[S any](wire *providerv1.Pool, i int) (PoolSettings[S], error) {
	pool := PoolSettings[S]{
		Name:             wire.GetName(),
		Path:             poolPath(i).Child("settings"),
		Architecture:     Architecture(wire.GetArchitecture()),
		BaseArchitecture: Architecture(wire.GetBaseArchitecture()),
		ArchitecturePath: poolPath(i).Child("architecture"),
	}
	err := json.Unmarshal(wire.GetSettings(), &pool.Settings)
	return pool, err
}
