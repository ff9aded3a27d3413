package pools

import (
	"cmp"
	"reflect"
	"slices"
	"sync"

	"github.com/capigen/capigen/host/internal/input/conform"
	"github.com/capigen/capigen/host/internal/input/source"
	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/providerv1"
	"github.com/capigen/capigen/sdk/unstable/schema"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// BaseFile is the format of an imported cluster's base.
type BaseFile struct {
	Version      int              `json:"version" required:"true" min:"1" max:"1"`
	Platform     string           `json:"platform" required:"true"`
	InfraID      string           `json:"infraID" required:"true"`
	Architecture sdk.Architecture `json:"architecture,omitempty" enum:"amd64,arm64,ppc64le,s390x" default:"amd64"`
	Sets         []BaseFileSet    `json:"sets" required:"true"`
	// AppliedReplicas is as in [Base].
	AppliedReplicas []string `json:"appliedReplicas,omitempty"`
	// Mirrors is as in [Base].
	Mirrors map[string]string `json:"mirrors,omitempty"`
}

// A BaseFileSet is a [BaseSet] in a [BaseFile]. Pools replace its name, replicas and selector.
type BaseFileSet struct {
	Pool       string         `json:"pool" required:"true" enum:"worker,edge"`
	Suffix     string         `json:"suffix,omitempty"`
	Zone       string         `json:"zone,omitempty"`
	MachineSet map[string]any `json:"machineSet" required:"true"`
}

var baseSchema = sync.OnceValue(func() *schema.Schema {
	s, err := schema.Derive(reflect.TypeFor[BaseFile]())
	if err != nil {
		panic(err) // the types above are wrong, as any test would show
	}
	return s
})

// ReadBase reads a [BaseFile], and reports what is wrong with it to r.
func ReadBase(r *conform.Reader, root *source.Node) (*Base, *tree.Node) {
	file := r.Value(root, baseSchema(), "")
	base := &Base{InfraID: file.Get("infraID").Str(), Imported: true, ControlPlaneReplicas: 3, Pools: map[string]sdk.Architecture{}}
	refuse := func(n *tree.Node, code sdk.Code, summary string) {
		r.Refuse(n.Origin.(*source.Node), string(code), summary, "`capigen import` writes this file")
	}
	if base.InfraID != "" && !providerv1.IsInfraID(base.InfraID) {
		refuse(file.Get("infraID"), sdk.CodeInvalid, "is not an infra ID")
	}
	if platform := file.Get("platform"); platform.Str() != "" && !providerv1.IsName(platform.Str()) {
		refuse(platform, sdk.CodeInvalid, "is not a platform's name")
	}
	for _, name := range file.Get("appliedReplicas").Items() {
		base.AppliedReplicas = append(base.AppliedReplicas, name.Str())
	}
	base.Mirrors = map[string]string{}
	for _, digest := range file.Get("mirrors").Items() {
		base.Mirrors[digest.Key] = digest.Str()
	}
	if end := cutAt(root, file); end != nil {
		r.Report(conform.Diagnostic{
			Position: end.Position(), Code: conform.CodeMissing, Summary: "the file is cut short after this line",
			Hint: "restore it from Git, or write it again with `capigen import --force`",
		})
	}
	if sets := file.Get("sets"); sets != nil && len(sets.Children) == 0 {
		refuse(sets, sdk.CodeMissing, "is empty")
	}
	seen := map[[2]string]bool{}
	for _, n := range file.Get("sets").Items() {
		set := &BaseSet{Pool: n.Get("pool").Str(), Suffix: n.Get("suffix").Str(), Zone: n.Get("zone").Str()}
		set.Tree = n.Get("machineSet")
		namespace := set.Tree.Get("metadata", "namespace")
		switch key := [2]string{set.Pool, set.Suffix}; {
		case set.Pool == "" || set.Tree == nil:
			continue // the schema has reported it
		case set.Tree.Get("kind").Str() != manifest.KindMachineSet || set.Tree.Get("apiVersion").Str() == "":
			refuse(set.Tree, sdk.CodeInvalid, "needs an apiVersion, and the kind MachineSet")
		case !set.HasProviderSpec():
			refuse(set.Tree, sdk.CodeMissing, "has no provider spec, as in a file that is cut short")
		case namespace.Str() != "" && !sdk.IsDNSName(namespace.Str()):
			refuse(namespace, sdk.CodeInvalid, "is not a namespace's name")
		case set.Suffix != "" && !sdk.IsDNSName("x-"+set.Suffix):
			refuse(n.Get("suffix"), sdk.CodeInvalid, "cannot end a DNS name")
		case seen[key]:
			refuse(n, sdk.CodeDuplicate, "has the pool and suffix of an earlier set")
		default:
			seen[key] = true
		}
		base.Pools[set.Pool] = cmp.Or(sdk.Architecture(file.Get("architecture").Str()), sdk.AMD64)
		base.Sets = append(base.Sets, set)
	}
	return base, file
}

// EditBase changes the text of a [BaseFile].
func EditBase(data []byte, change func(content *tree.Node)) ([]byte, error) {
	read := func(root *source.Node) *tree.Node {
		r := conform.Reader{NotForInstaller: true}
		return r.Value(root, baseSchema(), "")
	}
	return source.Edit(data, source.LargeFile, read, change)
}

// cutAt returns the last value of a file that is cut short, or nil. An import ends the file with its
// version. A file that ends with its sets, as those of 0.2.0 do, is judged by the last of them.
func cutAt(root *source.Node, file *tree.Node) *source.Node {
	end := root
	for len(end.Children) > 0 {
		end = end.Children[len(end.Children)-1]
	}
	if root.Find("version") == nil {
		return end
	}
	if root.Children[len(root.Children)-1].Key != "sets" {
		return nil
	}
	var before, last []string
	for _, set := range file.Get("sets").Items() {
		before, last = last, nil
		for _, field := range machineset.Of(set.Get("machineSet")).ProviderSpec().Items() {
			last = append(last, field.Key)
		}
	}
	lost := machineset.LostKeys(last, before)
	if end.Kind == source.Null || slices.Contains(lost, "kind") || slices.Contains(lost, "userDataSecret") {
		return end
	}
	return nil
}
