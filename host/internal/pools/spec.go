package pools

import (
	"github.com/capigen/capigen/sdk/unstable/mergepatch"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// applySettings gives the sets their provider specs: through the provider if it can, in one call.
func (b *builder) applySettings(groups Groups) error {
	if len(groups) == 0 {
		return nil
	}
	if b.provider.Apply == nil {
		for _, g := range groups {
			for _, s := range g.sets {
				for _, p := range g.patches {
					s.spec = mergepatch.Apply(s.providerSpec(), p.tree)
				}
			}
		}
		return nil
	}
	specs, err := b.provider.Apply(groups)
	b.specsUnknown = b.specsUnknown || specs == nil
	for i := range specs {
		for j, s := range groups[i].sets {
			s.spec, s.traits = specs[i][j].Tree, specs[i][j].Traits
		}
	}
	return err
}

// providerSpec returns the set's provider spec so far, which is a mapping.
func (s *set) providerSpec() *tree.Node {
	if s.spec != nil {
		return s.spec
	}
	if s.base.HasProviderSpec() {
		return s.base.ProviderSpec()
	}
	return tree.NewMap()
}
