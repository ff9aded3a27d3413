package pipeline

import (
	"context"
	"path/filepath"

	"github.com/capigen/capigen/host/internal/engine"
	"github.com/capigen/capigen/host/internal/output/inventory"
)

// Listed is the result of [Runner.List].
type Listed struct {
	Report
	Pools []inventory.Pool
	// Unlisted says what the running cluster has besides.
	Unlisted []string
}

// List returns the job's pools. Unless the source is nil, it also counts their machines in the running cluster.
func (r *Runner) List(ctx context.Context, job Job, from Source) (Listed, error) {
	in, err := r.load(ctx, job)
	if err != nil {
		return Listed{}, err
	}
	in.chooseWorkers()
	b, err := r.build(ctx, in)
	if err != nil {
		return Listed{}, err
	}
	var dump *engine.Dump
	if from != nil {
		if dump, err = r.readRunning(ctx, from, in, b.InfraID); err != nil {
			return Listed{}, after(b.Warnings, err)
		}
	}
	census, err := call(ctx, r, in, func(ctx context.Context, p *engine.Provider) (*engine.Census, error) {
		return p.Count(ctx, in.cluster, b.objects, dump, in.engineOptions(b.InfraID))
	})
	if err != nil {
		return Listed{}, after(b.Warnings, err)
	}
	if err := in.check(b.Warnings); err != nil {
		return Listed{}, err
	}
	cluster := inventory.Cluster{Dir: filepath.Dir(job.Config), Platform: in.cluster.Platform(), Release: in.release.String()}
	return Listed{b.Report, inventory.Pools(cluster, census.Sets), census.Notes}, nil
}
