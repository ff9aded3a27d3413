package pools

import (
	"cmp"
	"slices"

	"github.com/capigen/capigen/host/internal/input/clusterfile"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/sdk"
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
	if len(sharing) > 0 && !p.installed && !unsure {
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
	if len(sets) > 0 && sets[0].pool.installed {
		b.out.Warning(at, sdk.CodeRisky, "the installer's sets keep the install-config's replicas, so applying an autoscaled one resets it").
			Hint("have your GitOps tool ignore spec.replicas, or autoscale a new pool")
	}
}

// machines returns the fewest machines that the set is meant to have.
func (s *set) machines() int {
	if s.bounds != nil {
		return int(s.bounds.least)
	}
	return s.object.Get("spec", "replicas").Int()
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
	return cmp.Or(s.base.Tree.Get("metadata", "namespace").Str(), "openshift-machine-api")
}
