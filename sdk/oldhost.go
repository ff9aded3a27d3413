package sdk

import (
	"slices"

	"github.com/capigen/capigen/sdk/internal/common"
	"github.com/capigen/capigen/sdk/internal/schema"
	"github.com/capigen/capigen/sdk/internal/tree"
	"github.com/capigen/capigen/sdk/providerv1"
)

// dropLaterFields does for a host that knows no releases what a newer host does itself:
// it reports the fields and values that 4.17 lacks, and takes them out of the input.
func (s *server[P, M, F]) dropLaterFields(in *providerv1.Input, out *Diagnostics) {
	config, err := tree.ParseJSON(in.GetInstallConfig())
	if err != nil {
		return // decoding reports it
	}
	name := s.provider.Name
	d := laterFields{in, out}
	d.drop(config.Get("platform", name), s.platformSchema, Field("platform", name))
	d.drop(config.Get("controlPlane", "platform", name), s.poolSchema, Field("controlPlane", "platform", name))
	for i, pool := range config.Get("compute").Items() {
		d.drop(pool.Get("platform", name), s.poolSchema, Field("compute").Index(i).Child("platform", name))
	}
	in.InstallConfig = config.AppendJSON(nil)
}

type laterFields struct {
	in  *providerv1.Input
	out *Diagnostics
}

func (d laterFields) drop(n *tree.Node, s *schema.Schema, at Path) {
	if n == nil || s == nil {
		return
	}
	m := s.CheckField(common.FirstRelease)
	if m == nil {
		m = s.CheckValue(n.Str(), common.FirstRelease)
	}
	if m != nil {
		d.report(n, s, at, m)
		*n = tree.Node{Key: n.Key}
	}
	for i, child := range n.Children {
		if n.Kind == tree.List {
			d.drop(child, s.Items, at.Index(i))
		} else if property := s.Properties[child.Key]; property != nil {
			d.drop(child, property, at.Child(child.Key))
		} else {
			d.drop(child, s.Values(), at.Child(child.Key))
		}
	}
}

func (d laterFields) report(n *tree.Node, s *schema.Schema, at Path, m *schema.Mismatch) {
	const hint = "this capigen knows only OpenShift 4.17: upgrade it to choose a later release"
	if s.AllowEmpty && isBlank(n) {
		return
	}
	if s.NoEffect { // such a host does not say whether the user passed --lenient
		d.out.Warning(at, CodeUnsupported, "%s", m.Summary).Hint(hint)
		return
	}
	d.out.Error(at, CodeUnsupported, "%s", m.Summary).Hint(hint)
	d.in.InvalidConfigPaths = append(d.in.InvalidConfigPaths, at.text)
}

func isBlank(n *tree.Node) bool {
	if n.Kind == tree.Map {
		return !slices.ContainsFunc(n.Children, func(child *tree.Node) bool { return !isBlank(child) })
	}
	return n.Text == "" && len(n.Children) == 0
}
