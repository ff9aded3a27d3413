package drift

import (
	"fmt"

	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/host/internal/pools/dump"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// compareSizes leaves of each set's replicas and range only what is drift. git has all of Git's objects.
func (r *Result) compareSizes(sets []*Pair, git []*tree.Node) {
	autoscalers := map[string]*tree.Node{} // by their targets
	for _, o := range git {
		autoscalers[machineset.TargetOf(o)] = o
	}
	var resets []*dump.Object
	for _, p := range sets {
		autoscaler := autoscalers[p.live.Name]
		p.compareRange(autoscaler)
		p.checkMinimum()

		live, git := machineset.Of(p.Cluster), machineset.Of(p.Git)
		pinned := git.Get(machineset.Replicas) != nil
		scaledInGit := autoscaler != nil || git.ScaledByAnnotation()
		switch {
		case !pinned && p.live.Owner == dump.Applier: // the field that an apply would delete stays a difference
			resets = append(resets, p.live)
			p.Faults = append(p.Faults, "an apply would reset its replicas")
			continue
		case !pinned && p.live.Owner == dump.UnknownOwner:
			resets = append(resets, p.live)
			p.Faults = append(p.Faults, "the dump does not tell whether an apply would reset its replicas")
		case pinned && !scaledInGit && p.live.Autoscaled:
			p.Faults = append(p.Faults, "it is autoscaled in the cluster, and Git has a fixed number, to which an apply would reset it")
			continue
		}
		if scaledInGit || p.live.Autoscaled {
			live.Put(machineset.Replicas, nil)
			git.Put(machineset.Replicas, nil)
		}
	}
	for _, warning := range dump.Resets(resets) {
		warning.Harmless = true // it is drift, and no reason not to compare
		r.Warnings = append(r.Warnings, warning)
	}
}

// compareRange holds the range in the cluster's annotations against that of Git's autoscaler, which may be nil.
func (p *Pair) compareRange(autoscaler *tree.Node) {
	if _, found := machineset.Of(p.Cluster).Range(); found && autoscaler != nil {
		machineset.Of(p.Git).PutRange(machineset.RangeOf(autoscaler))
	}
}

func (p *Pair) checkMinimum() {
	replicas := p.live.Set().Get(machineset.Replicas)
	if replicas == nil || replicas.Int() >= p.live.Min {
		return
	}
	p.Faults = append(p.Faults, fmt.Sprintf("its replicas are %d, and the autoscaler does not raise them to its minimum: "+
		"oc scale -n %s machinesets.machine.openshift.io/%s --replicas=%d", replicas.Int(), machineset.Namespace, p.live.Name, p.live.Min))
}
