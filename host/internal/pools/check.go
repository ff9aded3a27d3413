package pools

import (
	"slices"

	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/sdk"
)

// These checks need a finished set's name, labels or annotations, which a provider is not sent.

// annotatedAt returns where the set gets an annotation.
func (s *set) annotatedAt(key string) sdk.Path {
	for _, section := range slices.Backward(s.sections) {
		if machineset.Of(section.Tree.Get("patch")).Get(machineset.Annotations).Get(key) != nil {
			return section.Path.Child("patch").Child(machineset.Annotations...).Child(key)
		}
	}
	return s.pool.Path.Child("annotations", key)
}

// checkAnnotations reports those that a controller writes, and that Git would pin.
func (b *builder) checkAnnotations(s *set) {
	for _, n := range s.object.Get(machineset.Annotations).Items() {
		if b.provider.Annotator.Writes(n.Key) && !n.Equal(s.base.Get(machineset.Annotations).Get(n.Key)) {
			b.out.Warning(s.annotatedAt(n.Key), sdk.CodeRisky,
				"is an annotation that the cluster writes from the machines' size, so once that changes, it and Git overwrite each other").
				Hint("remove it")
		}
	}
	announced := sdk.Architecture(s.object.Architecture())
	if s.pool.Architecture != "" && announced != "" && announced != s.pool.Architecture {
		b.out.Warning(s.annotatedAt(machineset.NodeLabelsAnnotation), sdk.CodeCannotWork,
			"says that the machines are %s, but the pool's are %s, so the cluster would give it the wrong boot image",
			announced, s.pool.Architecture).
			Hint("remove kubernetes.io/arch from it")
	}
}

func (s *set) hasGPUs() bool {
	return s.traits.GetGpus() || s.object.Get(machineset.Annotations).Get("machine.openshift.io/GPU").Int() > 0
}

// checkGPULabel reports an autoscaled set whose new nodes the autoscaler would take for useless until their driver runs.
func (b *builder) checkGPULabel(s *set) {
	const label = "cluster-api/accelerator"
	if s.bounds != nil && s.hasGPUs() && s.object.Get(machineset.NodeLabels).Get(label) == nil {
		b.out.Warning(s.pool.Path.Child("labels"), sdk.CodeRisky,
			"lacks %s, so the autoscaler does not wait for a new node's GPU driver, and may add more machines than are needed", label).
			Hint("add it with any value, such as the GPU's model")
	}
}

// checkWindowsName reports a set whose machines' names are too long for Windows, on a platform where a machine's name is its computer's.
func (b *builder) checkWindowsName(s *set) {
	const longest = 15 - len("-abcde")
	isWindows := s.object.IsWindows() || s.traits.GetWindows()
	if isWindows && b.provider.GetControllers().GetNameComputers() && len(s.name) > longest {
		b.out.Warning(s.namedAt, sdk.CodeCannotWork,
			"gives a Windows set a name of %d characters, and it may have %d at most", len(s.name), longest).
			Hint("a Windows computer's name may have 15, and a Machine adds 6 to its set's: name each set under sets")
	}
}

// checkMirror reports a change to an imported set that has been handed to Cluster API.
func (b *builder) checkMirror(s *set) {
	digest := b.base.Mirrors[s.name]
	if digest != "" && !b.specsUnknown && s.object.IsMirror() && s.object.SpecDigest() != digest {
		b.out.Warning(s.pool.Path.Child("name"), sdk.CodeCannotWork,
			"changes %s, whose authoritativeAPI is ClusterAPI, so the cluster refuses that", s.name).
			Hint("change its Cluster API set and import again, or first set its authoritativeAPI to MachineAPI")
	}
}
