package pools

import (
	"slices"
	"strings"

	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/unstable/mergepatch"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// applySettings gives the sets their provider specs: through the provider if it can, in one call.
func (b *builder) applySettings() error {
	groups := b.groupSets()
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
	b.specsUnknown = specs == nil
	for i := range specs {
		for j, s := range groups[i].sets {
			s.spec = specs[i][j]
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

func (b *builder) changesArchitecture(p *pool) bool {
	return p.Architecture != "" && p.Architecture != b.base.Pools[p.from]
}

// checkImage reports a set of another architecture that would boot from its base's image.
func (b *builder) checkImage(s *set) {
	p := s.pool
	if !b.changesArchitecture(p) || b.specsUnknown || b.settings.IsInvalid(p.Path) {
		return
	}
	fields := slices.Concat(b.provider.BootImageFields, b.settings.BootImageFields)
	if len(fields) == 0 {
		fields = []string{""} // any field may be the image
	}
	if !mergepatch.Differ(s.base.ProviderSpec(), s.object.ProviderSpec(), fields) {
		b.out.Error(p.Path.Child("architecture"), sdk.CodeMissing, "is %s, but the pool has the boot image of its base, which is %s",
			p.Architecture, b.base.Pools[p.from]).Hint("name an image under platform.%s", b.provider.Platform)
	}
}

// installerGroup is the API group of objects that exist only as names in the installer's
// own files, such as the pool of a static address. No controller serves it.
const installerGroup = "installer.openshift.io"

// checkInstallerReferences reports a new set whose machines would wait forever for such an object.
func (b *builder) checkInstallerReferences(s *set) {
	spec := s.base.ProviderSpec()
	keys, found := listWithInstallerReference(spec)
	if !found || b.specsUnknown || !spec.Get(keys...).Equal(s.object.ProviderSpec().Get(keys...)) {
		return
	}
	b.refuse(s.pool.Path.Child("name"), sdk.CodeConflict, sdk.CodeCannotWork,
		"its base takes addresses from a pool of %s, which nothing serves, so new machines would get none", installerGroup).
		Hint("replace %s under platform.%s.providerSpec", strings.Join(keys, "."), b.provider.Platform)
}

// listWithInstallerReference returns the keys of the outermost list around such a reference.
func listWithInstallerReference(n *tree.Node) (keys []string, found bool) {
	if n.Get("group").Str() == installerGroup {
		return nil, true
	}
	for _, child := range n.Items() {
		if keys, found := listWithInstallerReference(child); found && n.Kind == tree.List {
			return nil, true
		} else if found {
			return append([]string{child.Key}, keys...), true
		}
	}
	return nil, false
}
