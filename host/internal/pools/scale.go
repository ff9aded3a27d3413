package pools

import (
	"cmp"
	"slices"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/input/clusterfile"
	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// bounds are the range of one autoscaled set.
type bounds struct{ least, most int32 }

// sizedBy returns the section that says how many machines the set has: its last exception that does, or else its pool's.
func (s *set) sizedBy() *clusterfile.Section {
	for _, section := range slices.Backward(s.sections[1:]) {
		if section.Replicas != nil || section.Autoscaling.HasRange() {
			return section
		}
	}
	return s.sections[0]
}

// spread gives each set its replicas and its range.
func (b *builder) spread(p *pool) {
	var sharing []*set
	for _, s := range p.sets {
		if section := s.sizedBy(); section == &p.Section {
			sharing = append(sharing, s)
		} else {
			b.share(section, s)
		}
	}
	b.share(&p.Section, sharing...)

	// An exception that is wrong may have been meant to size its set.
	unsure := b.settings.IsInvalid(p.Path.Child("sets"))
	needsSize := func(s *set) bool { return !scaledByAnnotation(s.sections...) }
	if slices.ContainsFunc(sharing, needsSize) && !p.installed && !unsure {
		b.requireScale(p)
	}
	if len(sharing) == 0 && len(p.sets) > 0 && (p.Autoscaling != nil && p.Autoscaling.Patch == nil || p.Replicas != nil && *p.Replicas > 0) {
		b.out.Warning(p.Path, sdk.CodeIgnored, "every set has its own size, so the pool's total has no effect")
	}
}

func (b *builder) requireScale(p *pool) {
	if p.Replicas == nil && p.Autoscaling == nil && !b.settings.IsInvalid(p.Path.Child("replicas"), p.Path.Child("autoscaling")) {
		b.out.Error(p.Path, sdk.CodeMissing, "a new pool needs replicas or autoscaling")
	}
}

// share spreads a section's totals over the sets, as the installer spreads workers.
func (b *builder) share(section *clusterfile.Section, sets ...*set) {
	if section.Replicas != nil {
		shares := sdk.Spread(*section.Replicas, len(sets))
		for i, s := range sets {
			s.replicas = &shares[i]
		}
	}
	if !section.Autoscaling.HasRange() {
		return
	}
	at := section.Path.Child("autoscaling")
	least, most := sdk.Spread(*section.Autoscaling.MinReplicas, len(sets)), sdk.Spread(*section.Autoscaling.MaxReplicas, len(sets))
	for i, s := range sets {
		if most[i] > 0 {
			s.bounds = &bounds{least[i], most[i]}
			continue
		}
		s.replicas = new(int32(0))
		gets := "0 replicas and no autoscaler"
		if s.pool.installed {
			gets = "no autoscaler"
		}
		b.out.Warning(at.Child("maxReplicas"), sdk.CodeRisky, "leaves no machine for %s, which gets %s", s.name, gets).
			Hint("it is a total for %d sets: raise it, or choose fewer zones", len(sets))
	}
}

// scaledByAnnotation reports whether the sections' annotations and patches have a controller decide a set's replicas.
func scaledByAnnotation(sections ...*clusterfile.Section) bool {
	merged := tree.NewMap()
	if annotations := sections[0].Tree.Get("annotations"); annotations != nil {
		machineset.Of(merged).Put(machineset.Annotations, annotations.Clone())
	}
	for _, section := range sections {
		merged = clusterfile.Merge(merged, section.Tree.Get("patch"))
	}
	return machineset.Of(merged).ScaledByAnnotation()
}

// setReplicas gives the set its replicas. An autoscaled one has none unless the user insists, since each apply would reset them.
func (b *builder) setReplicas(s *set) {
	object, annotated := s.object, scaledByAnnotation(s.sections...)
	switch {
	case s.pool.installed && (b.forInstaller || s.bounds == nil && !annotated):
		return // it keeps the install-config's
	case s.replicas != nil && annotated && !b.forInstaller:
		b.out.Warning(s.sizedBy().Path.Child("replicas"), sdk.CodeIgnored,
			"has no effect on %s, since an annotation makes it autoscaled", s.name)
		object.Put(machineset.Replicas, nil)
	case s.replicas != nil:
		object.Put(machineset.Replicas, number(*s.replicas))
	case s.bounds != nil && b.forInstaller:
		object.Put(machineset.Replicas, number(s.bounds.least))
	default:
		object.Put(machineset.Replicas, nil)
	}
}

// checkPatchedReplicas reports a patch that gives an autoscaled set replicas.
func (b *builder) checkPatchedReplicas(s *set) {
	object := s.object
	if object.Get(machineset.Replicas) == nil || s.bounds == nil && !object.ScaledByAnnotation() {
		return
	}
	for _, section := range s.sections {
		if machineset.Of(section.Tree.Get("patch")).Get(machineset.Replicas) != nil {
			b.out.Warning(section.Path.Child("patch").Child(machineset.Replicas...), sdk.Code(diag.ResetsReplicas),
				"undoes the autoscaling of %s at each apply", s.name).Hint("remove it, unless your GitOps tool ignores spec.replicas")
		}
	}
}

// machines returns the fewest machines that the set is meant to have.
func (s *set) machines() int {
	if s.bounds != nil {
		return int(s.bounds.least)
	}
	return s.object.Get(machineset.Replicas).Int()
}

func (b *builder) addAutoscaler(s *set) {
	name, namedAt := s.name, s.namedAt
	var patches []patch
	for i, section := range s.sections {
		a, at := section.Autoscaling, section.Path.Child("autoscaling")
		if a == nil {
			continue
		}
		if i > 0 && s.bounds == nil && !a.HasRange() && !b.settings.IsInvalid(at, s.pool.Path.Child("autoscaling")) {
			b.out.Warning(at, sdk.CodeIgnored, "%s has no autoscaler to adjust", s.name)
		}
		if a.Name != "" {
			name, namedAt = a.Name, at.Child("name")
		}
		patches = append(patches, patch{section.Tree.Get("autoscaling", "patch"), at.Child("patch")})
	}
	if s.bounds == nil || s.duplicate && name == s.name {
		return
	}
	object := newObject("autoscaling.openshift.io/v1beta1", manifest.KindAutoscaler, name, s.namespace())
	object.MapAt("spec").Set("minReplicas", number(s.bounds.least)).Set("maxReplicas", number(s.bounds.most))
	setText(object.MapAt("spec", "scaleTargetRef"), map[string]string{
		"apiVersion": s.base.Tree.Get("apiVersion").Str(), "kind": manifest.KindMachineSet, "name": s.name,
	})
	for _, p := range patches {
		object = b.patch(object, p, autoscalerShape, []string{"spec", "scaleTargetRef", "name"})
	}
	b.add(Object{Tree: object}, s.pool.String(), namedAt)
}

func (s *set) namespace() string {
	return cmp.Or(s.base.Tree.Get("metadata", "namespace").Str(), machineset.Namespace)
}
