package provider

import (
	"fmt"
	"slices"
	"strings"

	"github.com/capigen/capigen/plugins/azure/internal/config"
	"github.com/capigen/capigen/sdk"
)

// size is what is known, or assumed, of a pool's VM size.
type size struct {
	config.VMSize
	// fact is where facts.yaml describes it, if inFacts.
	fact    sdk.Path
	inFacts bool
}

func (s size) known() bool { return len(s.HyperVGenerations) > 0 }

func (s size) gen2() bool { return slices.Contains(s.HyperVGenerations, "V2") }

func (p *plan) lookUpSize(pool config.Pool, out *sdk.Diagnostics) size {
	name, sizes := pool.Platform.Type, p.FactsPath.Child("vmSizes")
	if p.InvalidSetting(pool.PoolSpec, "type") || !p.CloudKnown() || p.Invalid(pool.Path.Child("architecture")) {
		return size{} // the name may be a default that the user does not mean
	}
	key, found := config.FindKey(p.Facts.VMSizes, name)
	switch {
	case found && !p.Invalid(sizes.Child(key)):
		s := size{VMSize: p.Facts.VMSizes[key], fact: sizes.Child(key), inFacts: true}
		validateGenerations(s, out)
		return s
	case found || p.Invalid(sizes.Child(name)):
		return size{}
	}

	assumed, summary := assumedSize(p.Platform.OnStack())
	if p.Assume {
		out.Warning(pool.Origin("type"), sdk.CodeAssumed, "assuming that %s has %s", name, summary)
		return size{VMSize: assumed}
	}
	out.MissingFact(pool.Origin("type"), sizes.Child(name), sizeExample(name, p.Platform.OnStack())).
		Hint("--assume takes it to have %s", summary)
	return size{}
}

func assumedSize(onStack bool) (assumed config.VMSize, summary string) {
	if onStack {
		return config.VMSize{HyperVGenerations: []string{"V1"}}, "no zones, Hyper-V generation V1 and no accelerated networking"
	}
	return config.VMSize{Zones: []string{"1", "2", "3"}, HyperVGenerations: []string{"V1", "V2"}, AcceleratedNetworking: true},
		"the zones 1, 2 and 3, Hyper-V generations V1 and V2, and accelerated networking"
}

func sizeExample(name string, onStack bool) string {
	entry := `{zones: ["1", "2", "3"], hyperVGenerations: [V1, V2], acceleratedNetworking: true}`
	if onStack {
		entry = "{hyperVGenerations: [V1]}"
	}
	return fmt.Sprintf("azure:\n  vmSizes:\n    %s: %s", name, entry)
}

func validateGenerations(s size, out *sdk.Diagnostics) {
	at, known := s.fact.Child("hyperVGenerations"), []string{"V1", "V2"}
	if len(s.HyperVGenerations) == 0 {
		out.Error(at, sdk.CodeMissing, "is required, since it picks the image that machines boot").Hint("write [V1], [V2] or [V1, V2]")
	}
	for i, generation := range s.HyperVGenerations {
		if slices.Contains(known, generation) {
			continue
		}
		code := sdk.CodeIgnored
		if slices.Contains(known, strings.ToUpper(generation)) {
			code = sdk.CodeNotAsWritten
		}
		out.Warning(at.Index(i), code, "is ignored, since it is neither V1 nor V2").Suggest(generation, known)
	}
}
