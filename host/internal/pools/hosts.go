package pools

import (
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/unstable/mergepatch"
)

// checkHosts checks a set whose machines claim hosts that exist already, and so have no size or image to choose.
func (b *builder) checkHosts(s *set) {
	if !b.specsUnknown && !b.settings.IsInvalid(s.pool.Path) {
		b.checkHostSelector(s)
	}
	cpus, memory := s.object.Capacity()
	if s.bounds != nil && s.bounds.least == 0 && (cpus == 0 || memory == 0) {
		b.out.Warning(s.sizedBy().Path.Child("autoscaling"), sdk.CodeRisky,
			"%s may have 0 machines, and then cannot grow: nothing tells the autoscaler the size of its hosts", s.name).
			Hint("give each set a minimum of 1, or the annotations machine.openshift.io/vCPU and machine.openshift.io/memoryMb")
	}
}

func (b *builder) checkHostSelector(s *set) {
	const hint = "label the pool's hosts, and select them under platform.%s"
	p := s.pool
	differs := func(fields ...string) bool {
		return mergepatch.Differ(s.base.ProviderSpec(), s.object.ProviderSpec(), fields)
	}
	switch isNew := b.base.Pools[p.Name] == ""; {
	case b.changesArchitecture(p) && !differs(""):
		b.out.Error(p.Path.Child("architecture"), sdk.CodeMissing, "is %s, but the pool takes the hosts of its base, which is %s",
			p.Architecture, b.base.Pools[p.from]).Hint(hint, b.provider.Platform)
	case isNew && !differs(b.provider.GetHostSelectorFields()...):
		b.out.Warning(p.Path.Child("name"), sdk.CodeRisky, "has the host selector of its base, and so takes the same hosts as pool %s", p.from).
			Hint(hint, b.provider.Platform)
	}
}
