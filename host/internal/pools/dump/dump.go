// Package dump reads what `oc get -o yaml` prints of a running cluster. It keeps the
// objects that pools give, without what the cluster has added to them. It never looks
// inside an object of another kind, and its diagnostics quote no line: a dump may have Secrets.
package dump

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/input/conform"
	"github.com/capigen/capigen/host/internal/input/source"
	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/sdk/unstable/release"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// Code is that of a diagnostic about a file that is not the dump of one cluster.
const Code = "invalid-dump"

// MaxSize is the largest dump, in bytes: 2,000 MachineSets with their autoscalers
// and managed fields come to about 50 MiB of indented JSON.
const MaxSize = 128 << 20

// Limits are those of a dump.
var Limits = source.Limits{Bytes: MaxSize, Nodes: 3_000_000}

// Command makes a dump.
const Command = "oc get infrastructure,clusterversion,machinesets.machine.openshift.io,machinehealthchecks.machine.openshift.io," +
	"machineautoscalers,clusterautoscalers -n openshift-machine-api -o yaml --show-managed-fields"

// A Dump is a running cluster.
type Dump struct {
	// InfraID, Platform and Release are zero if the dump does not tell.
	InfraID, Platform string
	Release           release.Version
	// Server is the address of its API, or "".
	Server string
	// Whole is set if the cluster was asked for every kind, so that it has none of a kind that is absent.
	Whole bool
	// SpecKind is the kind of the sets' provider specs, if they have one.
	SpecKind string
	// Infrastructure is nil if the dump lacks it.
	Infrastructure *tree.Node
	// Objects are those of the kinds that pools give, by kind and name.
	Objects []*Object
	// Machines are by their names.
	Machines map[string]Machine
	// Others counts the objects of each other kind.
	Others map[string]int
	// If Diagnostics has an error, the rest is of no use.
	Diagnostics []conform.Diagnostic
}

// An Object is one of the kinds that pools give.
type Object struct {
	manifest.ID
	// Tree has sorted keys, no null in a mapping, and nothing that [Clean] drops. A set
	// has the annotations of a range only if no MachineAutoscaler of the dump has that range.
	Tree *tree.Node
	At   source.Position
	// LeftOut says why the object is not Git's to keep, in words that follow "since".
	LeftOut string
	// Managed is set if that is because a controller keeps it, and Deleted if it is being deleted.
	Managed, Deleted bool
	// ByHive is set if that controller is Hive, whose sets are a cluster's ordinary workers.
	ByHive bool
	// Scaling and Status are a MachineSet's.
	Scaling
	Status Status
}

// Set returns a MachineSet's content.
func (o *Object) Set() machineset.Set { return machineset.Of(o.Tree) }

// ProviderSpec returns that of a MachineSet.
func (o *Object) ProviderSpec() *tree.Node { return o.Set().ProviderSpec() }

// Read reads a List or a stream of documents, in YAML or JSON.
func Read(data []byte) *Dump { return read(data, false) }

// ReadWhole reads what a cluster has answered when asked for every kind. It may have no MachineSet.
// No user sees that text, so nothing has a position in it.
func ReadWhole(data []byte) *Dump {
	d := read(data, true)
	for _, o := range d.Objects {
		o.At = source.Position{}
	}
	for i := range d.Diagnostics {
		d.Diagnostics[i].Position = source.Position{}
	}
	return d
}

func read(data []byte, whole bool) *Dump {
	r := &reader{Dump: &Dump{Whole: whole, Machines: map[string]Machine{}, Others: map[string]int{}}, seen: map[manifest.ID]*Object{}}
	r.read(data)
	if !r.Refused() {
		slices.SortStableFunc(r.Objects, func(a, b *Object) int { return cmp.Or(strings.Compare(a.Kind, b.Kind), compareNames(a.Name, b.Name)) })
		r.identify()
		r.linkAutoscalers()
	}
	return r.Dump
}

// Refused reports whether any diagnostic is an error.
func (d *Dump) Refused() bool { return slices.ContainsFunc(d.Diagnostics, conform.Diagnostic.IsError) }

// HasSets reports whether there is any MachineSet. Only a dump that is Whole may have none.
func (d *Dump) HasSets() bool {
	return slices.ContainsFunc(d.Objects, func(o *Object) bool { return o.Kind == manifest.KindMachineSet })
}

// Kept returns the objects of a kind that are not left out.
func (d *Dump) Kept(kind string) []*Object {
	return slices.DeleteFunc(slices.Clone(d.Objects), func(o *Object) bool { return o.Kind != kind || o.LeftOut != "" })
}

func (d *Dump) refuse(at source.Position, hint, format string, args ...any) {
	d.Diagnostics = append(d.Diagnostics, conform.Diagnostic{Position: at, Code: Code, Summary: fmt.Sprintf(format, args...), Hint: hint})
}

// compareNames puts worker-2 before worker-10, as the installer numbers its sets.
func compareNames(a, b string) int {
	stemA, stemB := strings.TrimRight(a, "0123456789"), strings.TrimRight(b, "0123456789")
	return cmp.Or(strings.Compare(stemA, stemB), cmp.Compare(len(a), len(b)), strings.Compare(a, b))
}
