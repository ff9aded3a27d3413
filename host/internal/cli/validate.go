package cli

import (
	"context"
	"os"

	"github.com/spf13/cobra"

	"github.com/capigen/capigen/host/internal/pipeline"
	"github.com/capigen/capigen/host/internal/report"
)

func (a *App) validateCommand() *cobra.Command {
	var flags clusterFlags
	format := "text"
	cmd := &cobra.Command{
		Use:   "validate [CONFIG...]",
		Short: "Report every mistake in an install-config",
		Long: "Make every check that generate makes, and write nothing. No credentials are needed.\n\n" + configHelp + `

There may be several. A file that a capigen.yaml extends stands for all the
clusters under the current directory that use it.`,
		Example: `  capigen validate

  # Without facts.yaml.
  capigen validate install-config.yaml --assume

  # The clusters of these files.
  capigen validate clusters/prod/facts.yaml clusters/defaults.yaml

  # Annotate a pull request, or a merge request.
  capigen validate -R clusters --format github
  capigen validate -R clusters --format gitlab > code-quality.json`,
		RunE: func(cmd *cobra.Command, args []string) error { return a.validate(cmd, args, &flags, format) },
	}
	choiceFlag(cmd, &format, "format", "text goes to stderr, the others to stdout", "text", "json", "github", "gitlab")
	flags.addTo(cmd, "include")
	cmd.Args, flags.anyFile = cobra.ArbitraryArgs, true
	a.emptyOutput[cmd] = func(format string) error { return a.printer(format).Close(false) }
	return cmd
}

func (a *App) printer(format string) report.Printer {
	switch format {
	case "json":
		return report.NewJSON(a.Stdout)
	case "github":
		return report.NewGitHub(a.Stdout, os.Getenv("GITHUB_WORKSPACE"))
	case "gitlab":
		return report.NewGitLab(a.Stdout, os.Getenv("CI_PROJECT_DIR"), a.textPrinter())
	}
	return a.textPrinter()
}

func (a *App) validate(cmd *cobra.Command, args []string, flags *clusterFlags, format string) error {
	err := a.runAndClose(cmd, args, batch{flags: flags, printer: a.printer(format), work: validate})
	if err == nil && format == "text" {
		a.note("no errors")
	}
	return err
}

func validate(ctx context.Context, runner *pipeline.Runner, job pipeline.Job) outcome {
	checked, err := runner.Validate(ctx, job)
	return outcome{Report: checked, err: err}
}
