// Package importer turns a running cluster into a base and its pools. Grouping the sets
// is a best effort, and exactness does not depend on it: each object is generated from a
// draft of the files, and whatever still differs from the cluster's becomes a patch.
package importer

import (
	"fmt"
	"slices"

	"github.com/capigen/capigen/host/internal/input/conform"
	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/host/internal/pools"
	"github.com/capigen/capigen/host/internal/pools/dump"
	"github.com/capigen/capigen/sdk/providerv1"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// CodeInexact is the code of an import that would not give the cluster's objects back.
const CodeInexact = "inexact-import"

// BaseFile is the name of the base, beside capigen.yaml.
const BaseFile = "base.yaml"

// A Provider is a provider's part in an import. The zero value stands for none.
type Provider struct {
	*providerv1.PoolSupport
	// UpdatesImages is set if the cluster, at its release, updates boot images by default.
	UpdatesImages bool
	// KeepsImages is set if the cluster is of a kind that updates none, at any release.
	KeepsImages bool
	Annotator   machineset.Annotator
	// Inspect returns one report for each query.
	Inspect func([]*providerv1.SpecQuery) ([]*providerv1.SpecReport, error)
}

// Reports returns what the provider says of each spec. A report may be nil.
func (p Provider) Reports(specs []*tree.Node) ([]*providerv1.SpecReport, error) {
	return p.reports(specs, make([]*tree.Node, len(specs)))
}

// reports is Reports with settings, for each spec that has a base.
func (p Provider) reports(specs, bases []*tree.Node) ([]*providerv1.SpecReport, error) {
	if p.Inspect == nil || len(specs) == 0 {
		return make([]*providerv1.SpecReport, len(specs)), nil
	}
	queries := make([]*providerv1.SpecQuery, len(specs))
	for i, spec := range specs {
		if queries[i] = (&providerv1.SpecQuery{ProviderSpec: spec.AppendJSON(nil)}); bases[i] != nil {
			queries[i].Base = bases[i].AppendJSON(nil)
		}
	}
	return p.Inspect(queries)
}

// lift returns the settings that take each base as near to its spec as settings can. One may be nil.
func (p Provider) lift(specs, bases []*tree.Node) ([]*tree.Node, error) {
	reports, err := p.reports(specs, bases)
	lifted := make([]*tree.Node, len(reports))
	for i, report := range reports {
		if settings, _ := tree.ParseJSON(report.GetSettings()); len(settings.Items()) > 0 && settings.Kind == tree.Map {
			lifted[i] = settings
		}
	}
	return lifted, err
}

// Files are the text of capigen.yaml and of the base.
type Files struct{ Settings, Base []byte }

// Generated is what some files give.
type Generated struct {
	// Objects is nil if the files were refused.
	Objects map[manifest.ID]pools.Object
	// Base is what pools start from, and BaseSets are its sets with those of the file's zones.
	Base     *pools.Base
	BaseSets []*pools.BaseSet
	// Warnings has the code and field path of each diagnostic that does not refuse the files.
	Warnings []string
	// Errors has the field path of each error.
	Errors []string
	// Acceptable has the entries of acceptWarnings, by code, for the errors that are facts of the cluster.
	Acceptable map[string][]string
}

// A Request is one cluster to import.
type Request struct {
	Dump     *dump.Dump
	Provider Provider
	// Generate is `capigen generate`. Its last call is with the files of the Result.
	Generate func(Files) (Generated, error)
}

// A Result is of no use if its diagnostics, or those of the last call of Generate, have an error.
type Result struct {
	Files
	// Diagnostics are about the dump.
	Diagnostics []conform.Diagnostic
	Notes       []string
}

type importer struct {
	Request
	*cluster
	result Result
	// generated is what result.Files give.
	generated Generated
	// accepted is the acceptWarnings of capigen.yaml.
	accepted map[string][]string
}

// Import returns the files of a dump that has a platform and an infra ID. An error means that the provider has failed.
func Import(req Request) (Result, error) {
	im := &importer{Request: req}
	if !slices.ContainsFunc(req.Dump.Objects, isUsable) {
		im.result.Notes = leftOut(req.Dump, nil)
		im.report(nil, dump.Code, "", "the dump has no MachineSet that is Git's to keep: %s", im.result.Notes[0])
		return im.result, nil
	}
	im.requireAutoscalers()
	if len(im.result.Diagnostics) > 0 {
		return im.result, nil
	}
	var err error
	if im.cluster, err = newCluster(req.Dump, req.Provider); err != nil {
		return Result{}, err
	}
	im.result.Base = im.baseFile()
	if err := im.fit(); err != nil {
		return Result{}, err
	}
	if err := im.accept(); err != nil {
		return Result{}, err
	}
	im.verify()
	im.checkResets()
	im.result.Notes = slices.Concat(im.summary(), leftOut(req.Dump, im.cluster))
	return im.result, nil
}

// report adds an error about an object, or with nil about the whole dump.
func (im *importer) report(o *dump.Object, code, hint, format string, args ...any) {
	d := conform.Diagnostic{Code: code, Summary: fmt.Sprintf(format, args...), Hint: hint}
	if o != nil {
		d.Position = o.At
	}
	im.result.Diagnostics = append(im.result.Diagnostics, d)
}

// verify reports each object that the files do not give as the cluster has it.
func (im *importer) verify() {
	const hint = "import the cluster without it, by taking it out of the dump"
	if im.generated.Objects == nil {
		im.report(nil, CodeInexact, "", "the cluster cannot be imported, since its capigen.yaml would be refused")
		return
	}
	wanted := im.wanted()
	for _, o := range im.Dump.Objects {
		if want := wanted[o]; want != nil && !want.Equal(im.generated.Objects[o.ID].Tree) {
			im.report(o, CodeInexact, hint, "%s cannot be written so that it is generated as it is", o)
		}
	}
	if got := len(im.generated.Objects); got != len(wanted) && len(im.result.Diagnostics) == 0 {
		im.report(nil, CodeInexact, "", "the files would give %d objects in place of %d", got, len(wanted))
	}
}

// wanted returns what the files must give for each object that is imported.
func (c *cluster) wanted() map[*dump.Object]*tree.Node {
	wanted := map[*dump.Object]*tree.Node{}
	for _, p := range c.pools {
		for _, s := range p.sets {
			wanted[s.Object] = s.want.Tree
			if s.Autoscaler != nil {
				wanted[s.Autoscaler] = s.Autoscaler.Tree
			}
		}
	}
	for _, check := range c.checks {
		wanted[check.Object] = check.Tree
	}
	if c.autoscaler != nil {
		wanted[c.autoscaler] = dump.OnlySpec(c.autoscaler.Tree)
	}
	return wanted
}

// requireAutoscalers reports a dump that did not ask for them. Git would get the count of the moment.
func (im *importer) requireAutoscalers() {
	present := map[string]bool{}
	for _, o := range im.Dump.Objects {
		if o.Kind == manifest.KindAutoscaler {
			present[o.Name] = true
		}
	}
	for _, set := range im.Dump.Kept(manifest.KindMachineSet) {
		if name := set.NamedAutoscaler; name != "" && !present[name] {
			im.report(set, dump.Code, "this makes a whole dump:\n"+dump.Command,
				"%s is scaled by the MachineAutoscaler %q, which the dump lacks", set, name)
			return
		}
	}
}

// accept has capigen.yaml accept the errors that the running sets raise, so that it generates.
func (im *importer) accept() error {
	im.accepted = im.generated.Acceptable
	return im.generate(false)
}

func (im *importer) checkResets() {
	autoscaled := slices.DeleteFunc(im.Dump.Kept(manifest.KindMachineSet), func(set *dump.Object) bool { return !set.Autoscaled })
	im.result.Diagnostics = append(im.result.Diagnostics, dump.Resets(autoscaled)...)
}
