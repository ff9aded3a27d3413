package sdk

import (
	"github.com/capigen/capigen/sdk/providerv1"
	"github.com/capigen/capigen/sdk/unstable/schema"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// A textChecker makes the checks of text that the host leaves to the provider: patterns, lengths,
// and types that read themselves. As the host does, it takes out of the input what it reports.
type textChecker struct {
	out *Diagnostics

	inSecret bool
	invalid  []string
}

func (s *server[P, M, F]) checkConfigText(in *providerv1.Input, out *Diagnostics) {
	if !s.platformSchema.HasTextRules() { // it holds the pool's
		return
	}
	tc, name := textChecker{out: out}, s.provider.Name
	in.InstallConfig = changeJSON(in.GetInstallConfig(), func(config *tree.Node) {
		tc.field(config.Get("platform", name), s.platformSchema, Field("platform", name))
		tc.field(config.Get("controlPlane", "platform", name), s.poolSchema, Field("controlPlane", "platform", name))
		for i, pool := range config.Get("compute").Items() {
			tc.field(pool.Get("platform", name), s.poolSchema, Field("compute").Index(i).Child("platform", name))
		}
	})
	in.InvalidConfigPaths = append(in.InvalidConfigPaths, tc.invalid...)
}

func (s *server[P, M, F]) checkFactsText(in *providerv1.Input, out *Diagnostics) {
	if !s.factsSchema.HasTextRules() {
		return
	}
	tc, name := textChecker{out: out}, s.provider.Name
	in.Facts = changeJSON(in.GetFacts(), func(facts *tree.Node) { tc.field(facts.Get(name), s.factsSchema, factsPath(name)) })
	in.InvalidFactsPaths = append(in.InvalidFactsPaths, tc.invalid...)
}

func (s *server[P, M, F]) checkPoolsText(pools []*providerv1.Pool, out *Diagnostics) {
	if !s.settingsSchema.HasTextRules() {
		return
	}
	tc := textChecker{out: out}
	for i, pool := range pools {
		pool.Settings = changeJSON(pool.GetSettings(), func(n *tree.Node) { tc.field(n, s.settingsSchema, poolPath(i).Child("settings")) })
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
func (tc *textChecker) field(n *tree.Node, s *schema.Schema, at Path) {
	if n != nil && n.Kind == tree.String && n.Text == "" && s.HasTextRules() {
		drop(n)
	}
	tc.value(n, s, at)
}

func (tc *textChecker) value(n *tree.Node, s *schema.Schema, at Path) {
	if n == nil || s == nil {
		return
	}
	if s.WriteOnly && !tc.inSecret {
		tc.inSecret = true
		defer func() { tc.inSecret = false }()
	}
	if n.Kind == tree.String {
		tc.checkText(n, s, at)
	}
	for i, child := range n.Children {
		if n.Kind == tree.List {
			tc.value(child, s.Items, at.Index(i))
		} else if property := s.Properties[child.Key]; property != nil {
			tc.field(child, property, at.Child(child.Key))
		} else {
			tc.value(child, s.Values(), at.Child(child.Key))
		}
	}
}

func (tc *textChecker) checkText(n *tree.Node, s *schema.Schema, at Path) {
	m := s.CheckText(n.Text)
	if m == nil {
		return
	}
	d := tc.out.Error(at, CodeInvalid, "%s", m.Summary)
	if !tc.inSecret {
		d.Hint("%s", m.Hint)
	}
	tc.invalid = append(tc.invalid, at.text)
	drop(n)
}

// drop makes a value null, which decodes as if it were absent.
func drop(n *tree.Node) { *n = tree.Node{Key: n.Key} }
