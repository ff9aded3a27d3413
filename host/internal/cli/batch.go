package cli

import (
	"context"
	"os"
	"runtime/debug"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/fleet"
	"github.com/capigen/capigen/host/internal/pipeline"
	"github.com/capigen/capigen/host/internal/report"
)

// A batch is a command's run over one cluster, or over a fleet.
type batch struct {
	flags   *clusterFlags
	printer report.Printer
	work    work
	// deleted, if it is set, is the work for an output directory whose cluster is gone. Otherwise that gets a warning.
	deleted work
	// writes is set if work writes objects, which --strict must then refuse beforehand.
	writes bool
	// timeouts is how many a provider gets for a cluster, if it is more than one.
	timeouts int
	// warnings are about the run as a whole.
	warnings []diag.Diagnostic
	// skipped, if it is set, is told of each cluster that is passed over.
	skipped func(*pipeline.Skip) error
	// stopped, if it is set, is told of each cluster that is refused or has failed.
	stopped func(config string, e *pipeline.Error) error

	root     string // the first CONFIG
	clusters []cluster
	runner   *pipeline.Runner
}

// work is a command's part in a batch. It is called for several clusters at a time.
type work = func(context.Context, *pipeline.Runner, pipeline.Job) outcome

// runAndClose runs a batch, closes its printer, and returns the error that ends the command.
func (a *App) runAndClose(cmd *cobra.Command, args []string, b batch) error {
	status, err := a.runBatch(cmd, args, b)
	if err == nil {
		err = exitWith(status)
	}
	if closeErr := b.printer.Close(err == nil); closeErr != nil {
		return failed(closeErr)
	}
	return err
}

// runBatch returns the worst status among the clusters. An error ends the run as a whole.
func (a *App) runBatch(cmd *cobra.Command, args []string, b batch) (pipeline.Status, error) {
	ctx, began := cmd.Context(), time.Now()
	if err := b.prepare(cmd, args); err != nil {
		return 0, err
	}
	defer collectLazily()()
	if err := b.flags.live.open(cmd, b.flags); err != nil {
		return 0, err
	}
	b.runner = a.newRunner(ctx, time.Duration(max(b.timeouts, 1))*b.flags.timeout)
	b.runner.Providers.Retry = b.flags.InFleet
	defer b.runner.Providers.Close()
	defer func() { b.runner.Log.Info("finished", "clusters", len(b.clusters), "took", time.Since(began)) }()

	if err := b.refuseSharedIDs(ctx); err != nil {
		return 0, err
	}
	strict := pipeline.IsSet(b.flags.Flags.Strict)
	if strict && b.writes {
		warnings, err := b.dryRun(ctx)
		if err != nil {
			return 0, err
		}
		if pipeline.FailStrictRun(warnings) {
			return pipeline.Refused, printAll(b.printer, append(warnings, pipeline.Strict(b.root)))
		}
	}

	tally := newTally()
	if err := a.printClusters(ctx, &b, tally); err != nil {
		return 0, err
	}
	status := tally.worst()
	last := slices.Concat(b.runner.Output.Abandoned(), tally.sharedAccounts(), b.flags.live.unusedDumps())
	if strict && pipeline.FailStrictRun(slices.Concat(b.warnings, tally.warnings, last)) {
		status = max(status, pipeline.Refused)
		last = append(last, pipeline.Strict(b.root))
	}
	if err := printAll(b.printer, last); err != nil {
		return 0, err
	}
	if b.flags.InFleet {
		a.printSummary(tally, len(b.clusters))
	}
	return status, nil
}

// collectLazily tunes the garbage collector. A cluster leaves nothing behind but garbage,
// so the default would collect every few clusters. Large clusters cannot afford laziness, hence the limit.
func collectLazily() (restore func()) {
	percent, limit := debug.SetGCPercent(400), debug.SetMemoryLimit(-1)
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(1 << 30)
	}
	return func() {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(limit)
	}
}

// each runs the clusters, and delivers their outcomes in order.
func (b *batch) each(ctx context.Context, deliver func(i int, o outcome) error) error {
	return fleet.Run(ctx, len(b.clusters), b.flags.jobs, func(ctx context.Context, i int) (outcome, int) {
		c := b.clusters[i]
		if c.err != nil {
			return outcome{err: c.err}, 0
		}
		job, work := b.flags.job(c), b.work
		if c.deleted {
			work = b.deleted
		}
		ctx, release := b.runner.Admit(ctx, job)
		defer release()
		o := work(ctx, b.runner, job)
		return o, o.size + len(o.patch)
	}, deliver)
}

// dryRun returns the warnings about the run as a whole, and writes nothing.
func (b *batch) dryRun(ctx context.Context) ([]diag.Diagnostic, error) {
	if !b.flags.InFleet {
		return b.warnings, nil
	}
	dry := *b
	dry.work = func(ctx context.Context, runner *pipeline.Runner, job pipeline.Job) outcome {
		job.Flags.Strict = new(false)
		return validate(ctx, runner, job)
	}
	warnings, tally := slices.Clone(b.warnings), newTally()
	err := dry.each(ctx, func(_ int, o outcome) error {
		if o.err == nil { // the real run reports it
			warnings = append(warnings, tally.add(o.Report)...)
		}
		return nil
	})
	return append(warnings, tally.sharedAccounts()...), err
}
