package pools

import (
	"cmp"
	"reflect"
	"sync"

	"github.com/capigen/capigen/host/internal/input/conform"
	"github.com/capigen/capigen/host/internal/input/source"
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
	base := &Base{InfraID: file.Get("infraID").Str(), Imported: true, Pools: map[string]sdk.Architecture{}}
	refuse := func(n *tree.Node, code sdk.Code, summary string) {
		r.Refuse(n.Origin.(*source.Node), string(code), summary, "`capigen import` writes this file")
	}
	if base.InfraID != "" && !providerv1.IsInfraID(base.InfraID) {
		refuse(file.Get("infraID"), sdk.CodeInvalid, "is not an infra ID")
	}
	if platform := file.Get("platform"); platform.Str() != "" && !providerv1.IsName(platform.Str()) {
		refuse(platform, sdk.CodeInvalid, "is not a platform's name")
	}
	seen := map[[2]string]bool{}
	for _, n := range file.Get("sets").Items() {
		set := &BaseSet{Pool: n.Get("pool").Str(), Suffix: n.Get("suffix").Str(), Zone: n.Get("zone").Str(), Tree: n.Get("machineSet")}
		switch key := [2]string{set.Pool, set.Suffix}; {
		case set.Pool == "" || set.Tree == nil:
			continue // the schema has reported it
		case set.Tree.Get("kind").Str() != manifest.KindMachineSet || set.Tree.Get("apiVersion").Str() == "":
			refuse(set.Tree, sdk.CodeInvalid, "needs an apiVersion, and the kind MachineSet")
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
