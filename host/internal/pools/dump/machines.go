package dump

import (
	"github.com/capigen/capigen/host/internal/input/source"
	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

const kindMachine = "Machine"

// A Machine is what a dump tells of one.
type Machine struct {
	// Owner is the MachineSet that owns it, and SetLabel the value of [machineset.SetLabel]. Either may be empty.
	Owner, SetLabel string
	// Deleted is set if it is being deleted. Its set then counts it no more.
	Deleted      bool
	ProviderSpec *tree.Node
}

// A Status has the numbers that a MachineSet's controller has counted.
type Status struct{ Replicas, Ready int }

func readStatus(set *tree.Node) Status {
	return Status{set.Get("status", "replicas").Int(), set.Get("status", "readyReplicas").Int()}
}

// machine reads a Machine of the Machine API, and no more of it than is needed: there may be thousands.
func (r *reader) machine(n *source.Node) {
	r.entries(n)
	metadata := n.Find("metadata")
	if namespace := metadata.Find("namespace").Str(); namespace != "" && namespace != machineset.Namespace {
		return
	}
	m := Machine{
		SetLabel:     metadata.Find("labels", machineset.SetLabel).Str(),
		Deleted:      metadata.Find("deletionTimestamp").Str() != "",
		ProviderSpec: tree.NewMap(),
	}
	if spec := n.Find("spec", "providerSpec", "value"); spec != nil && spec.Kind == source.Map {
		m.ProviderSpec = r.value(spec, "")
	}
	if owners := metadata.Find("ownerReferences"); owners != nil {
		for _, owner := range r.value(owners, "").Items() {
			if owner.Get("kind").Str() == "MachineSet" {
				m.Owner = owner.Get("name").Str()
			}
		}
	}
	r.Machines[metadata.Find("name").Str()] = m
}

// MachinesBySet returns the machines that are not being deleted, by the names of their sets.
// One with no owner goes to the set that would adopt it.
func (d *Dump) MachinesBySet() map[string][]Machine {
	byLabel := map[string]string{}
	for _, o := range d.Objects {
		if label := o.Set().MachineLabel(machineset.SetLabel); label != "" {
			byLabel[label] = o.Name
		}
	}
	bySet := map[string][]Machine{}
	for _, m := range d.Machines {
		set := m.Owner
		if set == "" {
			set = byLabel[m.SetLabel]
		}
		if set != "" && !m.Deleted {
			bySet[set] = append(bySet[set], m)
		}
	}
	return bySet
}
