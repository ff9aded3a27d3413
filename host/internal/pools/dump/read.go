package dump

import (
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/input/conform"
	"github.com/capigen/capigen/host/internal/input/source"
	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

const (
	hintMake  = "this makes one:\n" + Command
	hintAgain = "make the dump again, and check that oc ends without an error"

	kindInfrastructure = "Infrastructure"
	kindClusterVersion = "ClusterVersion"
)

// apiVersionOf returns that in which a kind is read, or "".
func apiVersionOf(kind string) string {
	switch kind {
	case manifest.KindMachineSet, manifest.KindHealthCheck:
		return "machine.openshift.io/v1beta1"
	case manifest.KindAutoscaler:
		return "autoscaling.openshift.io/v1beta1"
	case manifest.KindClusterAutoscaler:
		return "autoscaling.openshift.io/v1"
	case kindInfrastructure, kindClusterVersion:
		return "config.openshift.io/v1"
	}
	return ""
}

type reader struct {
	*Dump
	seen map[manifest.ID]*Object
	// about has the Infrastructure and ClusterVersion objects.
	about []*Object
	// last is the file's last object, and before the MachineSet before that.
	last, before *source.Node
	// closed is set if something follows the last object.
	closed bool
}

func (r *reader) read(data []byte) {
	if r.checkTerminal(data) {
		return
	}
	file, err := source.ParseStream(data, Limits)
	if err != nil {
		r.explain(file, err)
		return
	}
	for _, document := range file.Root.Children {
		r.document(document)
	}
	if !r.Refused() {
		r.checkEnd(file)
	}
	if !r.Refused() && !r.Whole {
		r.requireSets()
	}
}

func (r *reader) explain(file *source.File, err *source.Error) {
	d := conform.Diagnostic{Position: err.Position, Code: err.Code, Summary: err.Summary, Hint: err.Hint}
	if err.Code == source.CodeSyntax && (file.EndsAt(err.Line) || strings.Contains(err.Summary, "never closed")) {
		d.Summary, d.Hint = "the dump seems to be cut short, since it is "+err.Summary, hintAgain
	}
	r.Diagnostics = append(r.Diagnostics, d)
}

// document reads an object or a list of them.
func (r *reader) document(n *source.Node) {
	if len(r.Diagnostics) >= maxErrors {
		return
	}
	kind, apiVersion, items := n.Find("kind").Str(), n.Find("apiVersion").Str(), n.Find("items")
	switch {
	case n.Kind == source.List:
		for _, item := range n.Children {
			r.document(item)
		}
	case items != nil && strings.HasSuffix(kind, "List"):
		r.list(n, items)
	case items != nil && apiVersion != "" && strings.HasPrefix("List", kind): //nolint:gocritic // any start of the word
		r.refuse(items.KeyPosition(), hintAgain, `the dump is cut short: this list's last lines, with "kind: List", are missing`)
	case kind == "" && apiVersion != "" && len(r.Objects) > 0:
		r.refuse(n.Position(), hintAgain, "this object has no kind, as in a dump that is cut short")
	case kind == "" || apiVersion == "":
		r.refuse(n.Position(), hintMake, "this is not a Kubernetes object, which has an apiVersion and a kind")
	default:
		r.object(n, kind, apiVersion)
	}
}

// maxErrors is few, since a file with more is no dump at all.
const maxErrors = 10

func (r *reader) list(n, items *source.Node) {
	r.entries(n)
	if more := n.Find("metadata", "continue"); more.Str() != "" {
		r.refuse(more.KeyPosition(), hintMake, "the dump is cut short: this is one page of a longer list")
	}
	if items.Kind != source.List && items.Kind != source.Null {
		r.refuse(items.Position(), hintMake, "the items of a List must be a list")
		return
	}
	for _, item := range items.Children {
		r.document(item)
	}
	r.closed = n.Children[len(n.Children)-1] != items
}

func (r *reader) object(n *source.Node, kind, apiVersion string) {
	if r.last.Find("kind").Str() == manifest.KindMachineSet {
		r.before = r.last
	}
	r.last, r.closed = n, false
	if kind == kindMachine && apiVersion == apiVersionOf(manifest.KindMachineSet) {
		r.machine(n)
		return
	}
	if known := apiVersionOf(kind); known != apiVersion {
		r.entries(n)
		if known != "" {
			kind += " of " + apiVersion
		}
		r.Others[kind]++
		return
	}
	o := &Object{At: n.Position(), Tree: r.value(n, "")}
	o.ID = manifest.IDOf(o.Tree)
	if !slices.Contains(manifest.WorkerKinds, kind) {
		r.about = append(r.about, o)
		return
	}
	if r.checkWhole(o) {
		o.readMetadata()
		r.add(o)
	}
}

func (r *reader) checkWhole(o *Object) bool {
	const hint = "if the dump was cut short, make it again"
	switch spec := o.ProviderSpec(); {
	case o.Name == "":
		r.refuse(o.At, hint, "this %s has no name", o.Kind)
	case !sdk.IsDNSName(o.Name):
		r.refuse(o.At, "a cluster takes only a DNS name: fill in any placeholder", "the name %q is not that of a %s", o.Name, o.Kind)
	case o.Kind == manifest.KindMachineSet && (spec == nil || spec.Kind != tree.Map):
		r.refuse(o.At, hint, "%s has no provider spec", o)
	case o.Kind == manifest.KindAutoscaler && o.Tree.Get("spec", "scaleTargetRef", "name") == nil:
		r.refuse(o.At, hint, "%s has no target", o)
	default:
		return true
	}
	return false
}

// add keeps one of two copies, as when two commands' output overlaps.
func (r *reader) add(o *Object) {
	first := r.seen[o.ID]
	if first == nil {
		r.seen[o.ID] = o
		r.Objects = append(r.Objects, o)
	} else if !first.Tree.Equal(o.Tree) {
		r.refuse(o.At, "a dump is of one cluster, at one time", "%s is on line %d too, and differs there", o, first.At.Line)
	}
}

// checkEnd finds a stream that stops inside a provider spec, which is still valid YAML:
// the spec has the first keys of the one before it, and lacks one that every spec has.
func (r *reader) checkEnd(file *source.File) {
	last := specKeys(r.last)
	if r.closed || last == nil {
		return
	}
	lost := machineset.LostKeys(last, specKeys(r.before))
	if slices.Contains(lost, "kind") || slices.Contains(lost, "userDataSecret") && file.EndsInLine() {
		r.refuse(r.last.Position(), hintAgain, "the dump is cut short: this MachineSet's provider spec stops before %s", lost[0])
	}
}

func specKeys(n *source.Node) (keys []string) {
	n = n.Find(machineset.ProviderSpec...)
	if n == nil {
		return nil
	}
	for _, child := range n.Children {
		keys = append(keys, child.Key)
	}
	return keys
}

func (r *reader) requireSets() {
	if r.HasSets() {
		return
	}
	for kind := range r.Others {
		if strings.HasPrefix(kind, "MachineSet of cluster.x-k8s.io/") {
			r.refuse(source.Position{}, "ask for machinesets.machine.openshift.io:\n"+Command,
				"the dump has only Cluster API's MachineSets (cluster.x-k8s.io), and none of the Machine API's")
			return
		}
	}
	if r.last == nil {
		r.refuse(source.Position{}, hintMake, "the dump is empty")
		return
	}
	r.refuse(source.Position{}, hintMake, "the dump has no MachineSet of %s", apiVersionOf(manifest.KindMachineSet))
}
