package sdk

import (
	"slices"

	"github.com/capigen/capigen/sdk/internal/common"
	"github.com/capigen/capigen/sdk/internal/schema"
	"github.com/capigen/capigen/sdk/internal/tree"
	"github.com/capigen/capigen/sdk/providerv1"
)

// A screen makes the checks of the struct tags that the host leaves to the provider: those
// of text, and for a host that knows no releases, that 4.17 has each field and value. As the
// host does, it takes out of the input what it reports.
type screen struct {
	out     *Diagnostics
	oldHost bool

	inSecret bool
	invalid  []string
}

func (s *server[P, M, F]) screenConfig(in *providerv1.Input, out *Diagnostics) {
	sc := screen{out: out, oldHost: in.GetRelease() == ""}
	if !sc.oldHost && !s.screensConfig {
		return
	}
	name := s.provider.Name
	in.InstallConfig = changeJSON(in.GetInstallConfig(), func(config *tree.Node) {
		sc.field(config.Get("platform", name), s.platformSchema, Field("platform", name))
		sc.field(config.Get("controlPlane", "platform", name), s.poolSchema, Field("controlPlane", "platform", name))
		for i, pool := range config.Get("compute").Items() {
			sc.field(pool.Get("platform", name), s.poolSchema, Field("compute").Index(i).Child("platform", name))
		}
	})
	in.InvalidConfigPaths = append(in.InvalidConfigPaths, sc.invalid...)
}

func (s *server[P, M, F]) screenFacts(in *providerv1.Input, out *Diagnostics) {
	if !s.screensFacts {
		return
	}
	sc, name := screen{out: out}, s.provider.Name
	in.Facts = changeJSON(in.GetFacts(), func(facts *tree.Node) { sc.field(facts.Get(name), s.factsSchema, factsPath(name)) })
	in.InvalidFactsPaths = append(in.InvalidFactsPaths, sc.invalid...)
}

func (s *server[P, M, F]) screenPools(pools []*providerv1.Pool, out *Diagnostics) {
	if !s.settingsSchema.HasTextRules() {
		return
	}
	sc := screen{out: out}
	for i, pool := range pools {
		pool.Settings = changeJSON(pool.GetSettings(), func(n *tree.Node) { sc.field(n, s.settingsSchema, poolPath(i).Child("settings")) })
	}
}

func changeJSON(data []byte, change func(*tree.Node)) []byte {
	root, err := tree.ParseJSON(data)
	if err != nil {
		return data // decoding reports it
	}
	change(root)
	return root.AppendJSON(nil)
}

// field is value for a struct's field, in which "" means unset.
func (sc *screen) field(n *tree.Node, s *schema.Schema, at Path) {
	if n != nil && n.Kind == tree.String && n.Text == "" && s.HasTextRules() {
		drop(n)
	}
	sc.value(n, s, at)
}

func (sc *screen) value(n *tree.Node, s *schema.Schema, at Path) {
	if n == nil || s == nil {
		return
	}
	if s.WriteOnly && !sc.inSecret {
		sc.inSecret = true
		defer func() { sc.inSecret = false }()
	}
	if sc.oldHost {
		sc.checkRelease(n, s, at)
	}
	if n.Kind == tree.String {
		sc.checkText(n, s, at)
	}
	for i, child := range n.Children {
		if n.Kind == tree.List {
			sc.value(child, s.Items, at.Index(i))
		} else if property := s.Properties[child.Key]; property != nil {
			sc.field(child, property, at.Child(child.Key))
		} else {
			sc.value(child, s.Values(), at.Child(child.Key))
		}
	}
}

func (sc *screen) checkText(n *tree.Node, s *schema.Schema, at Path) {
	m := s.CheckText(n.Text)
	if m == nil {
		return
	}
	d := sc.out.Error(at, CodeInvalid, "%s", m.Summary)
	if !sc.inSecret {
		d.Hint("%s", m.Hint)
	}
	sc.invalid = append(sc.invalid, at.text)
	drop(n)
}

func (sc *screen) checkRelease(n *tree.Node, s *schema.Schema, at Path) {
	const hint = "this capigen knows only OpenShift 4.17: upgrade it to choose a later release"
	m := s.CheckField(common.FirstRelease)
	if m == nil {
		m = s.CheckValue(n.Str(), common.FirstRelease)
	}
	if m == nil {
		return
	}
	defer drop(n)
	if s.AllowEmpty && isBlank(n) {
		return
	}
	if s.NoEffect { // such a host does not say whether the user passed --lenient
		sc.out.Warning(at, CodeUnsupported, "%s", m.Summary).Hint(hint)
		return
	}
	sc.out.Error(at, CodeUnsupported, "%s", m.Summary).Hint(hint)
	sc.invalid = append(sc.invalid, at.text)
}

// drop makes a value null, which decodes as if it were absent.
func drop(n *tree.Node) { *n = tree.Node{Key: n.Key} }

func isBlank(n *tree.Node) bool {
	if n.Kind == tree.Map {
		return !slices.ContainsFunc(n.Children, func(child *tree.Node) bool { return !isBlank(child) })
	}
	return n.Text == "" && len(n.Children) == 0
}
