package pools

import (
	"strings"

	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// A Base is the MachineSets that pools start from.
type Base struct {
	InfraID string
	// Imported is set if the sets are only patterns. Otherwise they are the installer's
	// objects, which a pool of the same name adjusts.
	Imported bool
	// Pools has the architecture of each pool that the install-config or the import has.
	Pools map[string]sdk.Architecture
	// Sets are in the order in which replicas are spread.
	Sets []*BaseSet
	// SetsUnknown says that the provider gave no MachineSets, after an error or since
	// none was wanted. Only the checks that need none are made.
	SetsUnknown bool
	// NoMachineAPI is set if the install-config turns that capability off.
	NoMachineAPI bool
	// AppliedReplicas has the names of the imported sets that an apply without replicas would reset.
	AppliedReplicas []string
	// Mirrors has the digest of each imported set that was handed to Cluster API, by its name.
	Mirrors map[string]string
	// ControlPlaneReplicas is the install-config's. An imported cluster is taken to have the usual number.
	ControlPlaneReplicas int
	// Taken has the objects that the cluster has without pools.
	Taken []manifest.ID
}

// A BaseSet is one MachineSet of a base.
type BaseSet struct {
	Pool string
	// Suffix ends the names of the sets that start from it. It is unique in its pool, and may be empty.
	Suffix string
	// Zone is empty if the set has none.
	Zone string
	machineset.Set
	// From is nil for the base's own sets. A zone of capigen.yaml has the one that it started from.
	From *BaseSet
}

// Origin returns the base's own set that s is or started from. s may be nil.
func (s *BaseSet) Origin() *BaseSet {
	if s != nil && s.From != nil {
		return s.From
	}
	return s
}

// Add adds one of a provider's MachineSets to the base and returns it, if it belongs to one of the base's pools.
func (b *Base) Add(machineSet *tree.Node, zone string) *BaseSet {
	set := &BaseSet{Zone: zone, Set: machineset.Of(machineSet)}
	name := strings.TrimPrefix(set.Name(), b.InfraID+"-")
	set.Pool, set.Suffix, _ = strings.Cut(name, "-")
	if b.Pools[set.Pool] == "" {
		set.Pool, set.Suffix = set.MachineLabel(machineset.RoleLabel), name
	}
	if b.Pools[set.Pool] == "" {
		return nil
	}
	b.Sets = append(b.Sets, set)
	return set
}

// An index finds the sets of one pool of a base.
type index struct {
	sets []*BaseSet
	// places has the indexes in sets of what each suffix and zone means. A suffix hides a zone of the same name.
	places map[string][]int
	// known lists those names for a hint, once one is needed.
	known string
}

// indexes returns one for each pool that has sets.
func indexes(sets []*BaseSet) map[string]*index {
	all := map[string]*index{}
	for _, set := range sets {
		if all[set.Pool] == nil {
			all[set.Pool] = &index{places: map[string][]int{}}
		}
		x := all[set.Pool]
		if set.Zone != "" {
			x.places[set.Zone] = append(x.places[set.Zone], len(x.sets))
		}
		x.sets = append(x.sets, set)
	}
	for _, x := range all {
		for i, set := range x.sets {
			x.places[set.Suffix] = []int{i}
		}
	}
	return all
}
