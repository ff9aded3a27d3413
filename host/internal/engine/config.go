package engine

import (
	"github.com/capigen/capigen/host/internal/input/source"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// Merged is the result of [Provider.MergeSettings].
type Merged struct {
	Report
	// Text is a capigen.yaml that extends nothing, with no secret in it.
	Text []byte
}

// MergeSettings merges a cluster's capigen.yaml with the files that it extends. Only those files are checked.
func (p *Provider) MergeSettings(c *Cluster, opts Options) *Merged {
	r := &request{Options: opts, provider: p}
	r.readSettings(c.settings, c.settingsPlatform(p, Nearest(p.releases, opts.Release)))
	for _, secret := range r.secretSettings() {
		secret.Kind, secret.Text = tree.String, source.Mask
	}
	content, _ := manifest.Masked(&manifest.Object{Root: r.settings.Tree}, nil)
	content.Take("extends")
	if pools := content.Take("pools"); pools != nil {
		content.Set("pools", pools)
	}
	return &Merged{Report: r.report(), Text: r.settings.Print(content)}
}
