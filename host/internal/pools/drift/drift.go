// Package drift compares a running cluster with the objects that Git gives. It returns
// both sides of each object without the differences that are not drift.
package drift

import (
	"fmt"
	"slices"

	"github.com/capigen/capigen/host/internal/input/conform"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/host/internal/pools"
	"github.com/capigen/capigen/host/internal/pools/dump"
	"github.com/capigen/capigen/host/internal/pools/importer"
	"github.com/capigen/capigen/sdk/providerv1"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// A Request is one cluster on both sides.
type Request struct {
	Dump *dump.Dump
	// Git has objects of [manifest.WorkerKinds]. They are not changed.
	Git      []*tree.Node
	Provider importer.Provider
	// ClustersFields are JSON pointers to the boot image in a provider spec, if the cluster owns that.
	ClustersFields []string
}

// A Pair is an object on both sides, one of which may be nil. They are equal unless it has drifted.
type Pair struct {
	Cluster, Git *tree.Node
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

// Compare pairs objects by kind and name. An error means that the provider has failed.
func Compare(req Request) (Result, error) {
	var result Result
	result.pairUp(req)
	reports, err := inspect(req, result.Pairs)
	if err != nil {
		return Result{}, err
	}
	checks := importer.HealthChecks(req.Dump, req.Provider, reports)
	result.Pairs = slices.DeleteFunc(result.Pairs, func(p *Pair) bool {
		return p.Git == nil && p.live.Kind == manifest.KindHealthCheck && !checks[p.live]
	})

	autoscaled := map[string]bool{}
	for _, o := range req.Git {
		autoscaled[o.Get("spec", "scaleTargetRef", "name").Str()] = true
	}
	for _, p := range result.Pairs {
		if p.Cluster == nil || p.Git == nil {
			continue
		}
		if p.live.Kind == manifest.KindMachineSet {
			if p.live.ReplicasApplied && p.Git.Get("spec", "replicas") == nil {
				result.Warnings = append(result.Warnings, p.live.LostReplicas())
			}
			p.reconcileSet(p.live.Autoscaled || autoscaled[p.live.Name], req.ClustersFields)
		}
		p.reconcile()
	}
	return result, nil
}

// pairUp leaves out what an import would, unless Git has it and no controller does.
func (r *Result) pairUp(req Request) {
	live := map[string]*dump.Object{}
	for _, o := range req.Dump.Objects {
		if namespace := o.Tree.Get("metadata", "namespace").Str(); namespace == dump.Namespace || o.Kind == manifest.KindClusterAutoscaler {
			live[o.String()] = o
		}
	}
	for _, git := range req.Git {
		name := git.Get("kind").Str() + "/" + git.Get("metadata", "name").Str()
		p := &Pair{Git: git.Clone(), live: live[name]}
		delete(live, name)
		switch {
		case p.live == nil:
			r.Pairs = append(r.Pairs, p)
		case p.live.Managed:
			r.Notes = append(r.Notes, fmt.Sprintf("%s is in Git, but is not compared, since %s", name, p.live.LeftOut))
		default:
			p.Cluster, r.Pairs = p.live.Tree.Clone(), append(r.Pairs, p)
		}
	}
	for _, o := range req.Dump.Objects {
		if live[o.String()] == o && o.LeftOut == "" {
			r.Pairs = append(r.Pairs, &Pair{Cluster: o.Tree.Clone(), live: o})
		}
	}
}

// inspect asks the provider about the pairs' provider specs. It returns the reports on all the dump's sets that are kept.
func inspect(req Request, pairs []*Pair) ([]*providerv1.SpecReport, error) {
	var specs []*tree.Node
	places := map[*dump.Object]int{}
	for i, o := range req.Dump.Kept(manifest.KindMachineSet) {
		specs, places[o] = append(specs, o.ProviderSpec()), i
	}
	var both []*Pair
	for _, p := range pairs {
		if spec := p.Git.Get(pools.ProviderSpecKeys...); spec != nil && p.live != nil {
			specs, both = append(specs, spec), append(both, p)
		}
	}
	reports, err := req.Provider.Reports(specs)
	if err != nil {
		return nil, err
	}
	for i, p := range both {
		p.liveReport, p.gitReport = reports[places[p.live]], reports[len(places)+i]
	}
	return reports[:len(places)], nil
}
