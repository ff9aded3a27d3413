package pipeline

import (
	"context"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/engine"
	"github.com/capigen/capigen/sdk"
)

// MergeSettings returns the job's capigen.yaml, merged with the files that it extends.
func (r *Runner) MergeSettings(ctx context.Context, job Job) (*engine.Merged, error) {
	in, err := r.load(ctx, job)
	if err != nil {
		return nil, err
	}
	if in.settings == nil {
		return nil, refuse(diag.Error(job.settingsPath(), diag.Code(sdk.CodeMissing), "does not exist",
			"`capigen explain capigen` lists its keys"))
	}
	return call(ctx, r, in, func(_ context.Context, p *engine.Provider) (*engine.Merged, error) {
		return p.MergeSettings(in.cluster, in.engineOptions(InfraID{})), nil
	})
}
