package engine

import (
	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/input/conform"
	"github.com/capigen/capigen/sdk/providerv1"
	"github.com/capigen/capigen/sdk/unstable/release"
)

// NoProvider stands in for the provider of a platform that has none. It reads an imported
// cluster at any release, and builds its pools from patches alone. Of an install-config it
// checks the common fields, and then refuses it with the summary and the hint.
func NoProvider(platform, summary, hint string) *Provider {
	return &Provider{
		description: &providerv1.DescribeResponse{Name: platform}, releases: Releases(),
		absence: &conform.Diagnostic{Code: string(diag.NoProvider), Summary: summary, Hint: hint},
	}
}

// Exists reports whether p is a real provider, and not [NoProvider].
func (p *Provider) Exists() bool { return p.absence == nil }

// CommonKinds returns the kinds of object that any provider may write, sorted.
func CommonKinds() []string { return NoProvider("", "", "").Kinds() }

// firstToUpdateImages is the first release that rewrites boot images on any platform. It stands in for a provider's.
var firstToUpdateImages = release.Version{Major: 4, Minor: 19}
