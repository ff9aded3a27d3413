package pools

import (
	"cmp"
	"slices"

	"github.com/capigen/capigen/host/internal/input/clusterfile"
	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/unstable/mergepatch"
	"github.com/capigen/capigen/sdk/unstable/release"
	"github.com/capigen/capigen/sdk/unstable/text"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

func (b *builder) changesArchitecture(p *pool) bool {
	return p.Architecture != "" && p.Architecture != b.base.Pools[p.from]
}

// checkImage reports a set of another architecture that would boot from its base's image.
func (b *builder) checkImage(s *set) {
	p := s.pool
	if !b.changesArchitecture(p) || b.specsUnknown || b.settings.IsInvalid(p.Path) {
		return
	}
	fields := b.imageFields()
	if len(fields) == 0 {
		fields = []string{""} // any field may be the image
	}
	if !mergepatch.Differ(s.base.ProviderSpec(), s.object.ProviderSpec(), fields) {
		b.out.Error(p.Path.Child("architecture"), sdk.CodeMissing, "is %s, but the pool has the boot image of its base, which is %s",
			p.Architecture, b.base.Pools[p.from]).Hint("name an image under platform.%s", b.provider.Platform)
	}
}

func (b *builder) imageFields() []string {
	return slices.Concat(b.provider.GetBootImageFields(), b.settings.BootImageFields)
}

// imageSetting matches the names that providers have for the setting of a boot image.
var imageSetting = text.Pattern(`(?i)^(ami.*|.*image|template)$`)

// imagePolicy returns what the files say of a finished set's boot image.
func (b *builder) imagePolicy(s *set) machineset.ImagePolicy {
	policy := s.object.ImagePolicy(s.pool.BootImages, b.settings.BootImages, b.provider.GetControllers().GetKeepImageFields())
	changed := mergepatch.Differ(s.base.ProviderSpec(), s.object.ProviderSpec(), b.imageFields())
	policy.Named = changed && !b.changesArchitecture(s.pool) // another architecture's image may be from the facts
	for _, section := range s.sections {
		settings := section.Tree.Get("platform", b.provider.Platform)
		patches := []*tree.Node{settings.Get(clusterfile.ProviderSpec), machineset.Of(section.Tree.Get("patch")).ProviderSpec()}
		patched := slices.ContainsFunc(patches, func(patch *tree.Node) bool { return mergepatch.Differ(patch, nil, b.imageFields()) })
		written := slices.ContainsFunc(settings.Items(), func(n *tree.Node) bool { return imageSetting().MatchString(n.Key) })
		policy.Named = policy.Named || written || changed && patched
	}
	return policy
}

// readsArchitecture is the release from which the Machine Config Operator takes a set's architecture from its annotations.
var readsArchitecture = release.Version{Major: 4, Minor: 19}

// checkImageUpdate reports what that operator cannot cope with in a set whose image it owns, unless the base has it too.
func (b *builder) checkImageUpdate(s *set, policy machineset.ImagePolicy) {
	everUpdates := b.provider.GetClusterOwnsBootImages() != ""
	if b.specsUnknown || !everUpdates || policy.Owner(b.provider.UpdatesImages) == machineset.Git || b.release.Before(readsArchitecture) {
		return
	}
	report := func(at sdk.Path, cause, remedy string) {
		b.out.Warning(at, sdk.CodeCannotWork, "gives %s %s, over which the Machine Config Operator degrades", s.name, cause).
			Hint("%s, or exempt the pool from boot image updates in the cluster, and write `bootImages: git`", remedy)
	}
	if s.object.Get(machineset.Annotations).Get(machineset.NodeLabelsAnnotation) != nil && s.object.Architecture() == "" {
		report(s.annotatedAt(machineset.NodeLabelsAnnotation), "the annotation "+machineset.NodeLabelsAnnotation+" without kubernetes.io/arch",
			"add kubernetes.io/arch="+string(b.architectureOf(s.pool))+" to it")
	}
	if !b.provider.UpdatesImages {
		return
	}
	at := s.pool.Path.Child("platform", b.provider.Platform)
	if image := s.traits.GetForeignImage(); image != "" {
		report(at, image, "use one of Red Hat's")
	}
	if b.provider.GetControllers().GetFindImagesByZone() {
		if field := b.strayZoneField(s); field != "" {
			report(at, "a "+field+" that is none of its zones'", "if it is a failure domain's, add that under the file's zones")
		}
	}
}

// strayZoneField returns a zone field in which a finished set differs from its base, unless that puts it in another of the zones.
func (b *builder) strayZoneField(s *set) string {
	spec, fields := s.object.ProviderSpec(), b.provider.GetZoneFields()
	if slices.ContainsFunc(b.baseSets, func(zone *BaseSet) bool { return !mergepatch.Differ(zone.ProviderSpec(), spec, fields) }) {
		return ""
	}
	i := slices.IndexFunc(fields, func(pointer string) bool { return mergepatch.Differ(s.base.ProviderSpec(), spec, []string{pointer}) })
	return fieldName(fields[i])
}

func (b *builder) architectureOf(p *pool) sdk.Architecture {
	return cmp.Or(p.Architecture, b.base.Pools[p.from])
}
