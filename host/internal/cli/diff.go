package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/host/internal/output/diff"
	"github.com/capigen/capigen/host/internal/pipeline"
)

// The diff command has the exit statuses of diff(1).
const (
	diffDifferent pipeline.Status = 1
	diffTrouble   pipeline.Status = 2
)

type diffFlags struct {
	clusterFlags
	format, failOn string
}

func (a *App) diffCommand() *cobra.Command {
	flags := diffFlags{format: "text", failOn: "change"}
	cmd := &cobra.Command{
		Use:   "diff [CONFIG] {-o DIR | --connect | --live DUMP}",
		Short: "Show what generate would change in a directory, or how a cluster has drifted",
		Long: `Show which objects generate would add, change or remove, with secrets masked, and
call out the changes that are dangerous on a running cluster. Options that are not
given, here or in capigen.yaml, are those of the directory's last run.

With --connect or --live, compare a running cluster's MachineSets, autoscalers and
health checks with CONFIG, field by field. DUMP is what import takes.

` + connectHelp + "\n\n" + configHelp + `

Exit status: 0 same; 1 different, or with --fail-on danger, dangerous; 2 trouble.`,
		Example: `  capigen diff -o manifests
  capigen diff clusters/prod --live live.yaml

  # One report of a fleet's drift.
  capigen diff -R clusters --connect

  # A comment for a pull request, in a job that lets routine changes pass.
  capigen diff -R clusters -o manifests --format markdown --fail-on danger > comment.md`,
		RunE: func(cmd *cobra.Command, args []string) error {
			totals, err := a.diff(cmd, args, &flags)
			if exit, ok := errors.AsType[*exitError](err); ok {
				exit.status = diffTrouble
			}
			if err == nil && (totals.Dangerous > 0 || totals.Differs() && flags.failOn == "change") {
				return exitWith(diffDifferent)
			}
			return err
		},
	}
	flags.addOutputTo(cmd, "compare with the objects under `DIR`")
	flags.live.addTo(cmd)
	choiceFlag(cmd, &flags.format, "format", "how to show the changes", "text", "markdown", "json")
	choiceFlag(cmd, &flags.failOn, "fail-on", "what gives the exit status 1", "change", "danger")
	optionFlag(cmd, &flags.Flags.Kustomization, "kustomization", "compare as generate --kustomization would write")
	flags.addTo(cmd, "as last written")
	a.emptyOutput[cmd] = func(format string) error { return a.diffPrinter(format, false).Close(diff.Totals{}, false) }
	return cmd
}

func (a *App) diff(cmd *cobra.Command, args []string, flags *diffFlags) (totals diff.Totals, err error) {
	printer := a.diffPrinter(flags.format, flags.InFleet && flags.live.given())
	if err := flags.checkSides(cmd, args); err != nil {
		return totals, cmp.Or(printer.Close(totals, false), err)
	}
	// A comparison is a method of the runner. printed turns one into a batch's work.
	type comparison func(*pipeline.Runner, context.Context, pipeline.Job) (pipeline.Compared, error)
	printed := func(compare comparison) work {
		return func(ctx context.Context, runner *pipeline.Runner, job pipeline.Job) outcome {
			c, err := compare(runner, ctx, job)
			r := c.Result
			r.Cluster, r.InfraID = clusterName(job), c.InfraID.Value
			return outcome{Report: c.Report, err: err, size: r.Size(), speaks: len(r.Notes) > 0, print: func() error {
				totals.Add(r)
				return printer.Print(r)
			}}
		}
	}
	b := batch{
		flags: &flags.clusterFlags, printer: a.textPrinter(),
		work: printed((*pipeline.Runner).Diff), deleted: printed((*pipeline.Runner).DiffDeleted),
		skipped: func(skip *pipeline.Skip) error {
			notes := []string{"skipped, since " + skip.Reason}
			return printer.Print(diff.Result{Cluster: filepath.Dir(skip.Config), Action: diff.Skipped, Notes: notes})
		},
	}
	if flags.live.given() {
		b.work = printed(func(r *pipeline.Runner, ctx context.Context, job pipeline.Job) (pipeline.Compared, error) {
			return r.DiffLive(ctx, job, flags.live.source)
		})
		b.stopped = func(config string, e *pipeline.Error) error {
			return printer.Print(diff.Trouble(filepath.Dir(config), e.Diagnostics))
		}
	}
	status, err := a.runBatch(cmd, args, b)
	closeErr := printer.Close(totals, err == nil && status == pipeline.Done)
	return totals, cmp.Or(err, closeErr, exitWith(status))
}

// checkSides checks that there is one thing to compare with.
func (f *diffFlags) checkSides(cmd *cobra.Command, args []string) error {
	if err := f.live.check(cmd, argOr(args, 0, ""), f.InFleet); err != nil {
		return err
	}
	switch output := cmd.Flags().Changed("output"); {
	case !f.live.given() && !output:
		return misused(`flag "output" not set: diff compares with -o DIR, --connect or --live DUMP`)
	case f.live.given() && output:
		return misused("--connect or --live takes the place of -o: give one of them")
	case f.live.given() && f.Flags.Only == string(manifest.ClusterAPI):
		return misused("drift is that of the workers, and does not go with --only %s", f.Flags.Only)
	}
	return nil
}

// clusterName is what a diff calls the cluster: the directory that tells it from others.
func clusterName(job pipeline.Job) string {
	if job.InFleet || job.Out.Base == "" {
		return filepath.Dir(job.Config)
	}
	return job.Out.Path("")
}

// diffPrinter takes whether the results are a fleet's drift, whose patches have no paths to tell their clusters.
func (a *App) diffPrinter(format string, fleetDrift bool) diff.Printer {
	switch format {
	case "markdown":
		return &diff.Markdown{Out: stdout{a}}
	case "json":
		return diff.NewJSON(stdout{a})
	}
	return &diffText{app: a, namesClusters: fleetDrift}
}

// stdout is a writer whose errors are those of [App.write].
type stdout struct{ app *App }

func (s stdout) Write(data []byte) (int, error) {
	if err := s.app.write(data); err != nil {
		return 0, err
	}
	return len(data), nil
}

// diffText prints patches to stdout, and all else to stderr.
type diffText struct {
	app           *App
	namesClusters bool
	compared      bool
}

func (t *diffText) Print(r diff.Result) error {
	if r.Action == diff.Skipped || r.Action == diff.Failed { // the batch says so
		return nil
	}
	t.compared = true
	prefix, patch := "", r.Text()
	if t.namesClusters {
		prefix = r.Cluster + ": "
	}
	if t.namesClusters && patch != "" {
		patch = "# cluster: " + diag.Printable(r.Cluster) + "\n" + patch
	}
	for _, note := range r.Notes {
		t.app.note("%s%s", prefix, note)
	}
	return t.app.writePatch(patch)
}

func (t *diffText) Close(totals diff.Totals, _ bool) error {
	if t.compared {
		fmt.Fprintln(t.app.Stderr, &totals)
	}
	return nil
}
