package pipeline

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/output/diff"
	"github.com/capigen/capigen/host/internal/output/outdir"
	"github.com/capigen/capigen/sdk/driver"
)

// DiffLive finds how the cluster in a dump, which is a file or [Stdin], has drifted from the job's.
func (r *Runner) DiffLive(ctx context.Context, job Job, dumpPath string) (Compared, error) {
	dump, err := r.readDump(dumpPath)
	if err != nil {
		return Compared{}, err
	}
	in, err := r.load(job, outdir.Options{})
	if err != nil {
		return Compared{}, err
	}
	// Whether a set is autoscaled shows only in its autoscaler, so kinds are chosen after the comparison.
	kinds := in.options.Kinds
	if err := r.checkKinds(ctx, in, new(driver.Provider).Kinds()); err != nil {
		return Compared{}, err
	}
	compared := func(kind string) bool { return driver.Selection{Kinds: kinds}.Has("", kind) }
	if workers := driver.WorkerKinds(); !slices.ContainsFunc(workers, compared) {
		return Compared{}, fmt.Errorf("--live compares only the kinds %s, and none of them is chosen", strings.Join(workers, ", "))
	}
	in.options.Only, in.options.Kinds = string(driver.Workers), nil
	b, err := r.build(ctx, in)
	if err != nil {
		return Compared{}, err
	}
	options := in.driverOptions(b.InfraID)
	options.Kinds = kinds
	result, err := r.call(ctx, in, func(ctx context.Context, p *driver.Provider) (*driver.Result, error) {
		return dump.Compare(ctx, p, in.cluster, b.objects, options)
	})
	if err != nil {
		return Compared{}, after(b.Warnings, err)
	}
	if err := in.conclude(&b.Report, result.Diagnostics...); err != nil {
		return Compared{}, err
	}
	return Compared{b.Report, diff.Live(result.Drifts, result.Notes)}, nil
}
