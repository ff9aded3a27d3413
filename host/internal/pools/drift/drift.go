// Package drift compares a running cluster with the objects that Git gives. It returns
// both sides of each object without the differences that are not drift.
package drift

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/capigen/capigen/host/internal/input/conform"
	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/host/internal/pools/dump"
	"github.com/capigen/capigen/host/internal/pools/importer"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/providerv1"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// A Request is one cluster on both sides.
type Request struct {
	Dump *dump.Dump
	// Git has objects of [manifest.WorkerKinds]. They are not changed.
	Git      []*tree.Node
	Provider importer.Provider
	// ImageFields are JSON pointers to the boot image in a provider spec.
	ImageFields []string
	// ImageOwners has who owns that of each set in Git.
	ImageOwners map[manifest.ID]machineset.ImageOwner
}

// A Pair is an object on both sides, one of which may be nil. It has drifted if they differ, or if it has faults.
type Pair struct {
	Cluster, Git *tree.Node
	// Faults are drift that no field shows.
	Faults []string
	// Notes are about differences that are not drift.
	Notes []string

	live                  *dump.Object
	liveReport, gitReport *providerv1.SpecReport
}

// A Result has a pair for each object that is compared.
type Result struct {
	Pairs []*Pair
	// Warnings are about the dump.
	Warnings []conform.Diagnostic
	Notes    []string
}

// Compare pairs objects by their identities. An error means that the provider has failed.
func Compare(req Request) (Result, error) {
	var result Result
	result.pairUp(req)

	var sets []*Pair
	for _, p := range result.Pairs {
		if p.hasBoth() && p.live.Kind == manifest.KindMachineSet {
			sets = append(sets, p)
		}
	}
	if err := inspect(req.Provider, sets); err != nil {
		return Result{}, err
	}
	result.compareSizes(sets, req.Git)
	for _, p := range sets {
		p.reconcileSet(req.Provider.Annotator)
		p.reconcileImage(req)
	}
	for _, p := range result.Pairs {
		if p.hasBoth() {
			p.reconcile()
		}
	}
	result.checkMirrors(sets)
	return result, nil
}

func (p *Pair) hasBoth() bool { return p.Cluster != nil && p.Git != nil }

// pairUp leaves out what an import would, unless Git has it and no controller does.
func (r *Result) pairUp(req Request) {
	unpaired := map[manifest.ID]*dump.Object{}
	for _, o := range req.Dump.Objects {
		unpaired[o.ID] = o
	}
	for _, git := range req.Git {
		id := manifest.IDOf(git)
		if id.Kind != manifest.KindClusterAutoscaler {
			id.Namespace = cmp.Or(id.Namespace, machineset.Namespace)
		}
		if strings.HasSuffix(id.Group, "cluster.x-k8s.io") {
			mirror := manifest.ID{Group: manifest.MachineAPIGroup, Kind: id.Kind, Namespace: machineset.Namespace, Name: id.Name}
			delete(unpaired, mirror)
			r.Notes = append(r.Notes, fmt.Sprintf("%s is in Git, but is not compared, since it is Cluster API's", id))
			continue
		}
		live := unpaired[id]
		delete(unpaired, id)
		if live != nil && live.Managed {
			r.Notes = append(r.Notes, fmt.Sprintf("%s is in Git, but is not compared, since %s", id, live.LeftOut))
			continue
		}
		r.Pairs = append(r.Pairs, newPair(live, git.Clone()))
	}
	for _, o := range req.Dump.Objects {
		if o.LeftOut == "" && unpaired[o.ID] != nil {
			r.Pairs = append(r.Pairs, newPair(o, nil))
		}
	}
}

// checkMirrors reports each set that has drifted, and that no apply can mend.
func (r *Result) checkMirrors(sets []*Pair) {
	for _, p := range sets {
		if p.live.Set().IsMirror() && !p.Cluster.Get("spec").Equal(p.Git.Get("spec")) {
			r.Warnings = append(r.Warnings, conform.Diagnostic{
				Position: p.live.At, Warning: true, Harmless: true, Code: string(sdk.CodeCannotWork),
				Summary: p.live.String() + " has the authoritativeAPI ClusterAPI, so the cluster refuses a change to its spec",
				Hint:    "change its Cluster API set, or first set its authoritativeAPI to MachineAPI",
			})
		}
	}
}

func newPair(live *dump.Object, git *tree.Node) *Pair {
	p := &Pair{Git: git, live: live}
	if live == nil {
		return p
	}
	p.Cluster = live.Tree.Clone()
	if live.Deleted {
		p.Faults = append(p.Faults, "it is being deleted from the cluster")
	}
	return p
}

// inspect asks the provider about both provider specs of each set.
func inspect(provider importer.Provider, sets []*Pair) error {
	var specs []*tree.Node
	for _, p := range sets {
		specs = append(specs, p.live.ProviderSpec(), cmp.Or(machineset.Of(p.Git).ProviderSpec(), tree.NewMap()))
	}
	reports, err := provider.Reports(specs)
	if err != nil {
		return err
	}
	for i, p := range sets {
		p.liveReport, p.gitReport = reports[2*i], reports[2*i+1]
	}
	return nil
}
