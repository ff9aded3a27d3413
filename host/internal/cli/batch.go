package cli

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime/debug"
	"time"

	"github.com/spf13/cobra"

	"github.com/capigen/capigen/host/internal/fleet"
	"github.com/capigen/capigen/host/internal/pipeline"
	"github.com/capigen/capigen/host/internal/report"
	"github.com/capigen/capigen/sdk/driver"
)

// A batch is a command's run over one cluster, or with -R over many.
type batch struct {
	flags   *clusterFlags
	printer report.Printer
	// work is called for several clusters at a time.
	work func(ctx context.Context, runner *pipeline.Runner, job pipeline.Job) outcome
	// writes is set if work writes objects, which a fleet's warnings must then come before.
	writes bool

	root     string // CONFIG
	clusters []fleet.Match
	runner   *pipeline.Runner
}

// An outcome is the result of one cluster, waiting for its turn to be printed.
type outcome struct {
	pipeline.Report
	err error
	// print, if it is set, prints the command's data: about size bytes.
	print func() error
	size  int
}

// runBatch returns the worst status among the clusters. An error ends the run as a whole.
func (a *App) runBatch(cmd *cobra.Command, args []string, b batch) (status pipeline.Status, err error) {
	ctx, began := cmd.Context(), time.Now()
	b.root = argOr(args, 0, ".")
	if err := cmp.Or(b.flags.check(cmd, b.root), inUserEnvironment(&b.flags.Job)); err != nil {
		return 0, err
	}
	if b.clusters, err = b.findClusters(); err != nil {
		return 0, err
	}
	if len(b.clusters) > 1 {
		// A cluster leaves nothing behind but garbage, so the default would collect every few clusters.
		// Large clusters cannot afford that laziness, hence the limit.
		defer debug.SetGCPercent(debug.SetGCPercent(400))
		if os.Getenv("GOMEMLIMIT") == "" {
			defer debug.SetMemoryLimit(debug.SetMemoryLimit(1 << 30))
		}
	}
	b.runner = a.newRunner(ctx, b.flags.timeout)
	b.runner.Providers.Retry = b.flags.InFleet
	defer b.runner.Providers.Close()
	defer func() { b.runner.Log.Info("finished", "clusters", len(b.clusters), "took", time.Since(began)) }()

	strict := b.flags.Flags.Strict != nil && *b.flags.Flags.Strict
	if strict && b.writes && b.flags.InFleet {
		if warnings, err := b.dryRun(ctx); err != nil {
			return 0, err
		} else if len(warnings) > 0 {
			return pipeline.Refused, printAll(b.printer, append(warnings, pipeline.Strict(b.root)))
		}
	}

	tally := newTally()
	if err := a.printClusters(ctx, &b, tally); err != nil {
		return 0, err
	}
	status = tally.worst()
	last := append(b.runner.Output.Abandoned(), tally.sharedAccounts()...)
	if strict && tally.warnings+len(last) > 0 {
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

// each runs the clusters, and delivers their outcomes in order.
func (b *batch) each(ctx context.Context, deliver func(i int, o outcome) error) error {
	return fleet.Run(ctx, len(b.clusters), b.flags.jobs, func(ctx context.Context, i int) (outcome, int) {
		c := b.clusters[i]
		if c.Err != nil {
			unreadable := pipeline.Unreadable(filepath.Join(b.root, c.Dir), c.Err)
			return outcome{err: &pipeline.Error{Status: pipeline.Refused, Diagnostics: []driver.Diagnostic{unreadable}}}, 0
		}
		job := b.flags.job(b.root, c.Dir)
		ctx, release := b.runner.Admit(ctx, job)
		defer release()
		o := b.work(ctx, b.runner, job)
		return o, o.size
	}, deliver)
}

func (a *App) printClusters(ctx context.Context, b *batch, tally *tally) error {
	orphans := b.orphans()
	tally.warnings += len(orphans)
	if err := printAll(b.printer, orphans); err != nil {
		return err
	}
	bar := &progress{}
	if b.flags.InFleet && isTerminal(a.Stderr) && !a.verbose {
		bar.out = a.Stderr
	}
	defer bar.clear()
	sharesTerminal := isTerminal(a.Stdout)
	return b.each(ctx, func(i int, o outcome) error {
		defer bar.show("%d of %d clusters", i+1, len(b.clusters))
		if e, ok := errors.AsType[*pipeline.Error](o.err); ok {
			bar.clear()
			tally.statuses[e.Status]++
			return printAll(b.printer, e.Diagnostics)
		}
		if o.err != nil {
			return usageError(o.err)
		}
		o.Warnings = append(o.Warnings, tally.add(o.Report)...)
		if len(o.Warnings) > 0 || sharesTerminal && o.size > 0 {
			bar.clear()
		}
		return a.printOutcome(b, o)
	})
}

func (a *App) printOutcome(b *batch, o outcome) error {
	if err := printAll(b.printer, o.Warnings); err != nil {
		return err
	}
	source := "from " + o.InfraID.Source
	if o.InfraID.Derived {
		source = "derived from the cluster's name"
	}
	if !b.flags.InFleet {
		a.note("infra ID %s, %s", o.InfraID.Value, source)
		for _, note := range o.Notes {
			a.note("%s", note)
		}
	} else if a.verbose {
		a.note("%s: infra ID %s, %s", o.Config, o.InfraID.Value, source)
	}
	if o.print == nil {
		return nil
	}
	return o.print()
}

func printAll(printer report.Printer, diagnostics []driver.Diagnostic) error {
	for _, d := range diagnostics {
		if err := printer.Print(d); err != nil {
			return failed(err)
		}
	}
	return nil
}
