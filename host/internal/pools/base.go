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

func (b *Base) indexes() map[string]*index {
	all := map[string]*index{}
	for _, set := range b.Sets {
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
