package drift

import (
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/host/internal/pools/dump"
	"github.com/capigen/capigen/host/internal/pools/importer"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// Outdated counts, by the names of the sets, the machines whose provider spec is no longer their set's.
// The fields of the boot image, which are JSON pointers, do not count. An error means that the provider has failed.
func Outdated(sets []*dump.Object, machines map[string][]dump.Machine, provider importer.Provider, image []string) (map[string]int, error) {
	// A kind is the machines of a set that have one spec. A set has few, and mostly none but its own.
	type kind struct {
		set      string
		machines int
	}
	var kinds []*kind
	var specs []*tree.Node // two for each kind: its own, and its set's
	for _, set := range sets {
		bySpec := map[string]*kind{}
		for _, m := range machines[set.Name] {
			if m.ProviderSpec.Equal(set.ProviderSpec()) {
				continue
			}
			key := string(m.ProviderSpec.AppendJSON(nil))
			if bySpec[key] == nil {
				bySpec[key] = &kind{set: set.Name}
				kinds = append(kinds, bySpec[key])
				specs = append(specs, m.ProviderSpec.Clone(), set.ProviderSpec().Clone())
			}
			bySpec[key].machines++
		}
	}
	reports, err := provider.Reports(specs)
	if err != nil {
		return nil, err
	}
	outdated := map[string]int{}
	for i, k := range kinds {
		// A machine is to its set what a cluster's set is to Git's: the same, once the webhook has filled it in.
		have, want := specs[2*i], specs[2*i+1]
		p := Pair{liveReport: reports[2*i], gitReport: reports[2*i+1]}
		p.normalize(have, want)
		for _, pointer := range image {
			manifest.CopyField(have, want, pointer)
		}
		prune(have, false)
		prune(want, false)
		matchSpelling(have, want, false)
		if !have.Equal(want) {
			outdated[k.set] += k.machines
		}
	}
	return outdated, nil
}
