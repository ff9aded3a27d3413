package pipeline

import (
	"context"
	"slices"

	"github.com/capigen/capigen/host/internal/engine"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/sdk/unstable/release"
)

// built is the objects of a valid cluster.
type built struct {
	Report
	objects []*manifest.Object
	// omitted are left out, since they hold secrets.
	omitted []*manifest.Object
}

func (r *Runner) build(ctx context.Context, in *input) (built, error) {
	id, problems := in.resolveInfraID()
	if id.Derived && len(problems) == 0 {
		if err := in.checkDerivedID(); err != nil {
			return built{}, err
		}
	}
	var kinds []string
	var served []release.Version
	result, err := call(ctx, r, in, func(ctx context.Context, p *engine.Provider) (*engine.Generated, error) {
		kinds, served = p.Kinds(), p.Releases()
		return p.Generate(ctx, in.cluster, in.engineOptions(id))
	})
	if err != nil {
		return built{}, after(problems, err)
	}
	if len(problems) > 0 {
		return built{}, refuse(append(problems, result.Diagnostics...)...)
	}
	for _, object := range slices.Concat(result.Objects, result.Omitted) {
		kinds = append(kinds, object.Kind) // a provider may not have declared it
	}
	if err := r.checkKinds(ctx, in, kinds); err != nil {
		return built{}, after(result.Diagnostics, err)
	}
	if in.release.IsZero() && !in.settings.Imported() {
		in.release.Version = served[0] // the only one, or the engine would have refused
	}
	id.Value = result.InfraID
	report := in.report(result.Diagnostics)
	report.InfraID, report.AccountSource = id, result.AccountSource
	report.Notes = append(report.Notes, result.Notes...)
	return built{report, result.Objects, result.Omitted}, nil
}
