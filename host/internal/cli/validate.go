package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/capigen/capigen/host/internal/pipeline"
	"github.com/capigen/capigen/host/internal/report"
)

func (a *App) validateCommand() *cobra.Command {
	var flags clusterFlags
	format := "text"
	cmd := &cobra.Command{
		Use:   "validate [CONFIG]",
		Short: "Report every mistake in an install-config",
		Long:  "Make every check that generate makes, and write nothing. No credentials are needed.\n\n" + configHelp,
		Example: `  capigen validate

  # Without facts.yaml.
  capigen validate install-config.yaml --assume

  # Annotate a pull request.
  capigen validate -R clusters --format github`,
		RunE: func(cmd *cobra.Command, args []string) error { return a.validate(cmd, args, &flags, format) },
	}
	choiceFlag(cmd, &format, "format", "text goes to stderr, the others to stdout", "text", "json", "github")
	flags.addTo(cmd, "include")

	// A program that asks for JSON gets a document, even if the command does not run.
	invalid := func(_ *cobra.Command, err error) error {
		if err != nil && format == "json" {
			_ = (&report.JSON{Out: a.Stdout}).Close(false) // err is the one to report
		}
		return err
	}
	checkArgs := cmd.Args
	cmd.Args = func(cmd *cobra.Command, args []string) error { return invalid(cmd, checkArgs(cmd, args)) }
	cmd.SetFlagErrorFunc(invalid)
	return cmd
}

func (a *App) validate(cmd *cobra.Command, args []string, flags *clusterFlags, format string) error {
	printer := a.textPrinter()
	switch format {
	case "json":
		printer = &report.JSON{Out: a.Stdout}
	case "github":
		printer = report.GitHub{Out: a.Stdout}
	}
	status, err := a.runBatch(cmd, args, batch{flags: flags, printer: printer, work: validate})
	if closeErr := printer.Close(err == nil && status == pipeline.Done); err == nil && closeErr != nil {
		err = failed(closeErr)
	}
	if err != nil {
		return err
	}
	if status == pipeline.Done && format == "text" {
		a.note("no errors")
	}
	return exitWith(status)
}

func validate(ctx context.Context, runner *pipeline.Runner, job pipeline.Job) outcome {
	checked, err := runner.Validate(ctx, job)
	return outcome{Report: checked, err: err}
}
