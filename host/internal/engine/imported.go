package engine

import (
	"cmp"
	"context"
	"fmt"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/input/conform"
	"github.com/capigen/capigen/host/internal/input/source"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/host/internal/pools"
	"github.com/capigen/capigen/sdk/providerv1"
	"github.com/capigen/capigen/sdk/unstable/release"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// imported is the origin of a cluster whose base is a file, which stands where the install-config would.
type imported struct{}

func (imported) parse(file File) *parsedFile {
	const hint = "`capigen import` writes it"
	base := parseConfig(file, source.LargeFile, hint)
	if base.err == nil && cmp.Or(base.Root.Find("version"), base.Root.Find("infraID"), base.Root.Find("sets")) == nil {
		base.err = &source.Error{Code: conform.CodeWrongType, Summary: "this is not a base", Hint: hint} // so its keys may be secret
	}
	return base
}

func (imported) platform(root *source.Node) string {
	if n := root.Find("platform"); n != nil && providerv1.IsName(n.Text) {
		return n.Text
	}
	return ""
}

// readAt takes the provider's nearest release: the objects come from the base, so the cluster may be of any.
func (imported) readAt(p *Provider, v release.Version) release.Version { return Nearest(p.releases, v) }

func (imported) read(r *request) {
	if r.provider.Exists() {
		r.readFacts()
	} else {
		r.docs[factsDoc].tree = tree.NewMap()
	}
	doc := r.docs[configDoc]
	doc.NotForInstaller = true
	r.base, doc.tree = pools.ReadBase(doc.Reader, doc.Root)
	if id := r.base.InfraID; r.InfraID != "" && r.InfraID != id && providerv1.IsInfraID(id) {
		doc.addWire(&providerv1.Diagnostic{
			Path: "infraID", Code: string(diag.InfraID), Summary: fmt.Sprintf("is %q, but the cluster's infra ID is given as %q", id, r.InfraID),
			Hint: "a base names its own cluster's subnets and groups: import each cluster",
		})
	}
	r.InfraID = r.base.InfraID
	r.base.SetsUnknown = doc.hasErrors()
}

func (imported) objects(context.Context, *request, *Generated) ([]*manifest.Object, error) {
	return nil, nil
}
