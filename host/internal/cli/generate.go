package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/capigen/capigen/host/internal/output/outdir"
	"github.com/capigen/capigen/host/internal/pipeline"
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
  capigen generate --kind MachineSet --require-infra-id -o live --kustomization

  # A whole repository.
  capigen generate -R clusters -o manifests --secrets omit`,
		RunE: func(cmd *cobra.Command, args []string) error { return a.generate(cmd, args, &flags) },
	}
	flags.addOutputTo(cmd, "write the objects under `DIR`")
	cmd.Flags().BoolVar(&flags.force, "force", false, "replace files that capigen did not write, or that were edited since")
	cmd.Flags().BoolVar(&flags.kustomization, "kustomization", false, "keep a kustomization.yaml that lists the files")
	flags.addTo(cmd, "include with -o, else omit")
	return cmd
}

func (a *App) generate(cmd *cobra.Command, args []string, flags *clusterFlags) error {
	if flags.out == "" && (flags.force || flags.kustomization) {
		return misused("--force and --kustomization need -o")
	}
	unasked := flags.secrets == "" && flags.out == ""
	if unasked {
		flags.secrets = "omit"
	}

	var files outdir.Summary
	omitted, done := 0, 0
	status, err := a.runBatch(cmd, args, batch{
		flags:   flags,
		printer: a.textPrinter(),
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
	if unasked && omitted > 0 {
		a.note("left out %s; --secrets include prints them too", count(omitted, "Secret"))
	}
	if flags.out != "" && done > 0 {
		a.note("%s: %s written, %d unchanged, %d removed", flags.out, count(files.Written, "file"), files.Unchanged, files.Removed)
	}
	return exitWith(status)
}
