package cli

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/capigen/capigen/host/internal/fleet"
	"github.com/capigen/capigen/host/internal/output/outdir"
	"github.com/capigen/capigen/host/internal/pipeline"
	"github.com/capigen/capigen/host/internal/report"
	"github.com/capigen/capigen/sdk/driver"
)

// A batch is a command's run over one cluster, or with -R over many.
type batch struct {
	flags   *clusterFlags
	printer report.Printer
	// work is called for several clusters at a time.
	work func(ctx context.Context, runner *pipeline.Runner, job pipeline.Job) *pipeline.Outcome
	// deliver is called in order, for each cluster that is done. It may be nil.
	deliver func(job pipeline.Job, o *pipeline.Outcome) error
}

// runBatch returns the worst status among the clusters. An error ends the run as a whole.
func (a *App) runBatch(cmd *cobra.Command, args []string, b batch) (pipeline.Status, error) {
	config, began := argOr(args, 0, "."), time.Now()
	if err := b.flags.check(cmd, config); err != nil {
		return 0, err
	}
	jobAt, n, err := b.flags.jobsFor(config)
	if err != nil {
		return 0, err
	}
	if err := printAll(b.printer, b.flags.orphans(config)); err != nil {
		return 0, err
	}
	if n > 1 {
		// A cluster leaves nothing behind but garbage, so the default would collect every few clusters.
		defer debug.SetGCPercent(debug.SetGCPercent(400))
	}
	runner := a.newRunner(cmd.Context(), b.flags.timeout)
	runner.Providers.Retry = b.flags.recursive
	defer runner.Providers.Close()

	tally, bar := newTally(), &progress{total: n}
	if b.flags.recursive && isTerminal(a.Stderr) && !a.verbose {
		bar.out = a.Stderr
	}
	sharesTerminal := isTerminal(a.Stdout)
	work := func(ctx context.Context, i int) *pipeline.Outcome { return b.work(ctx, runner, jobAt(i)) }
	err = fleet.Run(cmd.Context(), n, b.flags.jobs, work, func(i int, o *pipeline.Outcome) error {
		if o.Misuse != nil {
			return misused("%w", o.Misuse)
		}
		job := jobAt(i)
		diagnostics := append(o.Diagnostics, tally.add(job, o)...) //nolint:gocritic // o is done with
		if len(diagnostics) > 0 || sharesTerminal && len(o.Stdout)+len(o.Diff.Changes) > 0 {
			bar.clear()
		}
		defer bar.show(i + 1)
		return a.report(b, job, o, diagnostics)
	})
	bar.clear()
	if err == nil && b.flags.recursive {
		err = a.sumUp(b, tally)
	}
	runner.Log.Info("finished", "clusters", n, "took", time.Since(began))
	return tally.worst, err
}

// jobsFor returns the number of jobs, and a function that makes each when its turn comes.
func (f *clusterFlags) jobsFor(config string) (jobAt func(int) pipeline.Job, n int, err error) {
	user, err := userEnvironment()
	if err != nil {
		return nil, 0, err
	}
	if !f.recursive {
		job := f.job(pipeline.ConfigPath(config), ".", user)
		return func(int) pipeline.Job { return job }, 1, nil
	}
	if info, err := os.Stat(config); err == nil && !info.IsDir() {
		return nil, 0, misused("-R takes a folder, and %s is a file", config)
	}
	folders, err := fleet.Find(config, pipeline.ConfigFile)
	if err == nil && len(folders) == 0 {
		err = fmt.Errorf("there is no %s under %s", pipeline.ConfigFile, config)
	}
	if err != nil {
		return nil, 0, refused(err)
	}
	return func(i int) pipeline.Job {
		return f.job(filepath.Join(config, folders[i], pipeline.ConfigFile), folders[i], user)
	}, len(folders), nil
}

// orphans warns of each folder in a fleet's output whose config is gone. Nothing
// would ever update or remove it.
func (f *clusterFlags) orphans(root string) (warnings []driver.Diagnostic) {
	if !f.recursive || f.out == "" {
		return nil
	}
	folders, _ := fleet.Find(f.out, outdir.StateFile) // each cluster reports what it cannot read
	for _, folder := range folders {
		config := filepath.Join(root, folder, pipeline.ConfigFile)
		if _, err := os.Lstat(config); err != nil {
			warnings = append(warnings, driver.Diagnostic{
				Severity: driver.SeverityWarning, Code: "orphaned-folder", File: filepath.Join(f.out, folder),
				Summary: "has capigen's files, but there is no " + config, Hint: "if that cluster is gone or renamed, remove them",
			})
		}
	}
	return warnings
}

func (a *App) report(b batch, job pipeline.Job, o *pipeline.Outcome, diagnostics []driver.Diagnostic) error {
	if err := printAll(b.printer, diagnostics); err != nil || o.Status != pipeline.Done {
		return err
	}
	switch source := "from " + o.InfraIDSource; {
	case !job.InFleet:
		if o.InfraIDSource == pipeline.DerivedSource {
			source = "derived " + source
		}
		a.note("infra ID %s, %s", o.InfraID, source)
		for _, note := range o.Notes {
			a.note("%s", note)
		}
	case a.verbose:
		a.note("%s: infra ID %s, %s", job.Config, o.InfraID, source)
	}
	if b.deliver == nil {
		return nil
	}
	return b.deliver(job, o)
}

func printAll(printer report.Printer, diagnostics []driver.Diagnostic) error {
	for _, d := range diagnostics {
		if err := printer.Print(d); err != nil {
			return failed(err)
		}
	}
	return nil
}

// sumUp says what can be seen only in a fleet as a whole.
func (a *App) sumUp(b batch, t *tally) error {
	if err := printAll(b.printer, t.sharedAccounts()); err != nil {
		return err
	}
	if done := t.statuses[pipeline.Done]; done > 0 {
		a.note("infra IDs: %d from files, %d derived from the clusters' names", done-t.derived, t.derived)
	}
	for _, note := range slices.Sorted(maps.Keys(t.notes)) {
		a.note("%s: %s", count(t.notes[note], "cluster"), note)
	}
	a.note("%s: %d done, %d refused, %d failed", count(t.clusters, "cluster"),
		t.statuses[pipeline.Done], t.statuses[pipeline.Refused], t.statuses[pipeline.Failed])
	return nil
}
