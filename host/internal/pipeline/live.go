package pipeline

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/engine"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/host/internal/output/diff"
)

// DiffLive finds how the running cluster has drifted from the job's.
func (r *Runner) DiffLive(ctx context.Context, job Job, from Source) (Compared, error) {
	in, err := r.load(ctx, job)
	if err != nil {
		return Compared{}, err
	}
	// Whether a set is autoscaled shows only in its autoscaler, so kinds are chosen after the comparison.
	kinds := in.options.Kinds
	if err := r.checkKinds(ctx, in, engine.CommonKinds()); err != nil {
		return Compared{}, err
	}
	if workers := manifest.WorkerKinds; !slices.ContainsFunc(workers, manifest.Selection{Kinds: kinds}.HasKind) {
		return Compared{}, fmt.Errorf("--live and --connect compare only the kinds %s, and none of them is chosen", strings.Join(workers, ", "))
	}
	in.chooseWorkers()
	b, err := r.build(ctx, in)
	if err != nil {
		return Compared{}, err
	}
	dump, err := r.readRunning(ctx, from, in, b.InfraID)
	if err != nil {
		return Compared{}, after(b.Warnings, err)
	}
	options := in.engineOptions(b.InfraID)
	options.Kinds = kinds
	result, err := call(ctx, r, in, func(ctx context.Context, p *engine.Provider) (*engine.Compared, error) {
		return dump.Compare(ctx, p, in.cluster, b.objects, options)
	})
	if err != nil {
		return Compared{}, after(b.Warnings, err)
	}
	b.Warnings = append(b.Warnings, result.Diagnostics...)
	if err := in.check(b.Warnings); err != nil {
		return Compared{}, err
	}
	return Compared{b.Report, diff.Live(result.Drifts, result.Notes)}, nil
}

// chooseWorkers is --only workers, whatever else the user has chosen.
func (in *input) chooseWorkers() {
	in.Flags.Only, in.Flags.Kinds = string(manifest.Workers), nil
	in.options = merge(in.Flags, in.options)
}
