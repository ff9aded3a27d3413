package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/capigen/capigen/host/internal/diag"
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
	work func(ctx context.Context, runner *pipeline.Runner, job pipeline.Job) outcome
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
func (a *App) runBatch(cmd *cobra.Command, args []string, b batch) (pipeline.Status, error) {
	config, began := argOr(args, 0, "."), time.Now()
	if err := b.flags.check(cmd, config); err != nil {
		return 0, err
	}
	user, err := userEnvironment()
	if err != nil {
		return 0, err
	}
	clusters, err := b.flags.clusters(config)
	if err != nil {
		return 0, err
	}
	n := len(clusters)
	jobAt := func(i int) pipeline.Job { return b.flags.job(config, clusters[i].Dir, user) }
	if err := printAll(b.printer, b.flags.orphans(config)); err != nil {
		return 0, err
	}
	if n > 1 {
		// A cluster leaves nothing behind but garbage, so the default would collect every few clusters.
		// Large clusters cannot afford that laziness, hence the limit.
		defer debug.SetGCPercent(debug.SetGCPercent(400))
		if os.Getenv("GOMEMLIMIT") == "" {
			defer debug.SetMemoryLimit(debug.SetMemoryLimit(1 << 30))
		}
	}
	runner := a.newRunner(cmd.Context(), b.flags.timeout)
	runner.Providers.Retry = b.flags.recursive
	defer runner.Providers.Close()

	tally, bar := newTally(), &progress{}
	if b.flags.recursive && isTerminal(a.Stderr) && !a.verbose {
		bar.out = a.Stderr
	}
	sharesTerminal := isTerminal(a.Stdout)
	work := func(ctx context.Context, i int) (outcome, int) {
		if c := clusters[i]; c.Err != nil {
			unreadable := pipeline.Unreadable(filepath.Join(config, c.Dir), c.Err)
			return outcome{err: &pipeline.Error{Status: pipeline.Refused, Diagnostics: []driver.Diagnostic{unreadable}}}, 0
		}
		ctx, release := runner.Admit(ctx, jobAt(i))
		defer release()
		o := b.work(ctx, runner, jobAt(i))
		return o, o.size
	}
	err = fleet.Run(cmd.Context(), n, b.flags.jobs, work, func(i int, o outcome) error {
		defer bar.show("%d of %d clusters", i+1, n)
		if e, ok := errors.AsType[*pipeline.Error](o.err); ok {
			bar.clear()
			tally.statuses[e.Status]++
			return printAll(b.printer, e.Diagnostics)
		}
		if o.err != nil {
			return usageError(o.err)
		}
		job := jobAt(i)
		o.Warnings = append(o.Warnings, tally.add(job.Config, o.Report)...)
		if len(o.Warnings) > 0 || sharesTerminal && o.size > 0 {
			bar.clear()
		}
		return a.printOutcome(b.printer, job, o)
	})
	bar.clear()
	if err == nil {
		err = printAll(b.printer, runner.Output.Abandoned())
	}
	if err == nil && b.flags.recursive {
		err = a.printSummary(b.printer, tally, n)
	}
	runner.Log.Info("finished", "clusters", n, "took", time.Since(began))
	return tally.worst(), err
}

// clusters returns the directories of the run's clusters, relative to CONFIG.
func (f *clusterFlags) clusters(config string) ([]fleet.Match, error) {
	if !f.recursive {
		return []fleet.Match{{Dir: "."}}, nil
	}
	if info, err := os.Stat(config); err == nil && !info.IsDir() {
		return nil, misused("-R takes a directory, and %s is a file", config)
	}
	matches, err := fleet.Find(config, pipeline.ConfigFile)
	if err != nil {
		return nil, refused(err)
	}
	if len(matches) == 0 {
		return nil, refused(fmt.Errorf("there is no %s under %s", pipeline.ConfigFile, config))
	}
	return matches, nil
}

// orphans warns of each directory in a fleet's output whose config is gone. Nothing
// would ever update or remove it.
func (f *clusterFlags) orphans(root string) (warnings []driver.Diagnostic) {
	if !f.recursive || f.out == "" {
		return nil
	}
	matches, _ := fleet.Find(f.out, outdir.StateFile) // each cluster reports what it cannot read
	for _, m := range matches {
		config := filepath.Join(root, m.Dir, pipeline.ConfigFile)
		if _, err := os.Lstat(config); m.Err == nil && (errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)) {
			warnings = append(warnings, diag.Warning(filepath.Join(f.out, m.Dir), diag.Orphaned,
				"has capigen's files, but there is no "+config, "if that cluster is gone or renamed, remove them"))
		}
	}
	return warnings
}

func (a *App) printOutcome(printer report.Printer, job pipeline.Job, o outcome) error {
	if err := printAll(printer, o.Warnings); err != nil {
		return err
	}
	source := "from " + o.InfraID.Source
	if o.InfraID.Derived {
		source = "derived from the cluster's name"
	}
	if !job.InFleet {
		a.note("infra ID %s, %s", o.InfraID.Value, source)
		for _, note := range o.Notes {
			a.note("%s", note)
		}
	} else if a.verbose {
		a.note("%s: infra ID %s, %s", job.Config, o.InfraID.Value, source)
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

// printSummary says what can be seen only in a fleet as a whole.
func (a *App) printSummary(printer report.Printer, t *tally, clusters int) error {
	if err := printAll(printer, t.sharedAccounts()); err != nil {
		return err
	}
	if done := t.statuses[pipeline.Done]; done > 0 {
		a.note("infra IDs: %d from files, %d derived from the clusters' names", done-t.derived, t.derived)
	}
	for _, note := range slices.Sorted(maps.Keys(t.notes)) {
		a.note("%s: %s", count(t.notes[note], "cluster"), note)
	}
	a.note("%s: %d done, %d refused, %d failed", count(clusters, "cluster"),
		t.statuses[pipeline.Done], t.statuses[pipeline.Refused], t.statuses[pipeline.Failed])
	return nil
}
