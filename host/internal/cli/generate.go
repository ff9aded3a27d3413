package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/output/outdir"
	"github.com/capigen/capigen/host/internal/pipeline"
	"github.com/capigen/capigen/sdk/driver"
)

func (a *App) generateCommand() *cobra.Command {
	var flags clusterFlags
	cmd := &cobra.Command{
		Use:   "generate [CONFIG]",
		Short: "Write a cluster's objects",
		Long:  "Write a cluster's objects to stdout, or to a directory.\n\n" + configHelp,
		Example: `  # Print all objects except Secrets.
  capigen generate

  # Keep them in a directory, under the installer's paths.
  capigen generate clusters/prod -o manifests/prod

  # Only what is routine to apply to a running cluster.
  capigen generate --only workers --require-infra-id -o live --kustomization

  # For a release, without a capigen.yaml that names it.
  capigen generate --release 4.21

  # A whole repository.
  capigen generate -R clusters -o manifests --secrets omit`,
		RunE: func(cmd *cobra.Command, args []string) error { return a.generate(cmd, args, &flags) },
	}
	flags.addOutputTo(cmd, "write the objects under `DIR`")
	cmd.Flags().BoolVar(&flags.Force, "force", false, "replace files that capigen did not write, or that were edited since")
	optionFlag(cmd, &flags.Flags.Kustomization, "kustomization", "keep a kustomization.yaml that lists the files")
	flags.addTo(cmd, "include with -o, else omit")
	return cmd
}

func (a *App) generate(cmd *cobra.Command, args []string, flags *clusterFlags) error {
	if flags.Out.Base == "" && (flags.Force || pipeline.IsSet(flags.Flags.Kustomization)) {
		return misused("--force and --kustomization need -o")
	}

	var files outdir.Summary
	omitted, done := 0, 0
	status, err := a.runBatch(cmd, args, batch{
		flags:    flags,
		printer:  a.textPrinter(),
		writes:   true,
		warnings: formatAsDirectory(flags.Out.Base),
		work: func(ctx context.Context, runner *pipeline.Runner, job pipeline.Job) outcome {
			g, err := runner.Generate(ctx, job)
			return outcome{Report: g.Report, err: err, size: len(g.Stream), print: func() error {
				done++
				omitted += g.OmittedSecrets
				files.Written += g.Files.Written
				files.Unchanged += g.Files.Unchanged
				files.Removed += g.Files.Removed
				return a.write(g.Stream)
			}}
		},
	})
	if err != nil {
		return err
	}
	if omitted > 0 {
		a.note("left out %s; --secrets include prints them too", count(omitted, "Secret"))
	}
	if flags.Out.Base != "" && done > 0 {
		a.note("%s: %s written, %d unchanged, %d removed", flags.Out.Base, count(files.Written, "file"), files.Unchanged, files.Removed)
	}
	return exitWith(status)
}

// formatAsDirectory warns of an -o that is meant as kubectl's.
func formatAsDirectory(dir string) []driver.Diagnostic {
	if dir != "yaml" && dir != "json" {
		return nil
	}
	return []driver.Diagnostic{diag.Warning("", diag.OutputName, "-o takes no format, so a directory named "+dir+" is being written",
		"without -o, the objects go to stdout as YAML; -o ./"+dir+" writes the directory with no warning")}
}
