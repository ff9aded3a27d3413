package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/capigen/capigen/host/internal/output/diff"
	"github.com/capigen/capigen/host/internal/pipeline"
)

// The diff command has the exit statuses of diff(1).
const (
	diffDifferent pipeline.Status = 1
	diffTrouble   pipeline.Status = 2
)

func (a *App) diffCommand() *cobra.Command {
	var flags clusterFlags
	format := "text"
	cmd := &cobra.Command{
		Use:   "diff [CONFIG] -o DIR",
		Short: "Show what generate would change in a directory",
		Long: `Show which objects generate would add, change or remove, with secrets masked, and
call out the changes that are dangerous on a running cluster. Options that are not
given, here or in capigen.yaml, are those of the directory's last run.

` + configHelp + `

Exit status: 0 same; 1 different; 2 trouble.`,
		Example: `  capigen diff -o manifests

  # A comment for a pull request.
  capigen diff -R clusters -o manifests --format markdown > comment.md`,
		RunE: func(cmd *cobra.Command, args []string) error {
			different, err := a.diff(cmd, args, &flags, format == "markdown")
			if exit, ok := errors.AsType[*exitError](err); ok {
				exit.status = diffTrouble
			}
			if err == nil && different {
				return exitWith(diffDifferent)
			}
			return err
		},
	}
	flags.addOutputTo(cmd, "compare with the objects under `DIR`")
	_ = cmd.MarkFlagRequired("output")
	choiceFlag(cmd, &format, "format", "how to show the changes", "text", "markdown")
	flags.addTo(cmd, "as last written")
	return cmd
}

func (a *App) diff(cmd *cobra.Command, args []string, flags *clusterFlags, markdown bool) (different bool, err error) {
	var totals diff.Totals
	var comment diff.Comment
	compared := false
	status, err := a.runBatch(cmd, args, batch{
		flags:   flags,
		printer: a.textPrinter(),
		work: func(ctx context.Context, runner *pipeline.Runner, job pipeline.Job) outcome {
			c, err := runner.Diff(ctx, job)
			text := c.Text()
			return outcome{Report: c.Report, err: err, size: len(text), print: func() error {
				totals.Add(c.Result)
				compared = true
				different = different || len(c.Changes) > 0
				if markdown {
					return a.write([]byte(comment.Section(job.Out.Path(""), c.Result)))
				}
				return a.writePatch(text)
			}}
		},
	})
	if err != nil {
		return false, err
	}
	switch {
	case markdown && status != pipeline.Done:
		err = a.write([]byte("**capigen could not compare every cluster.** Its log says why.\n"))
	case markdown:
		err = a.write([]byte(comment.End(&totals)))
	case compared:
		fmt.Fprintln(a.Stderr, &totals)
	}
	return different, cmp.Or(err, exitWith(status))
}
