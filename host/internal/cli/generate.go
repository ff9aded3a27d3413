package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/capigen/capigen/host/internal/output/outdir"
	"github.com/capigen/capigen/host/internal/pipeline"
)

func (a *App) generateCommand() *cobra.Command {
	var flags clusterFlags
	var write pipeline.WriteOptions
	cmd := &cobra.Command{
		Use:   "generate [CONFIG]",
		Short: "Write a cluster's objects",
		Long:  "Write a cluster's objects to the standard output, or to a folder.\n\n" + configHelp,
		Example: `  # Print the objects, less the Secrets.
  capigen generate

  # Keep them in a folder, under the installer's paths.
  capigen generate clusters/prod -o manifests/prod

  # Only what is routine to apply to a running cluster.
  capigen generate --kind MachineSet --require-infra-id -o live --kustomization

  # A whole repository.
  capigen generate -R clusters -o manifests --secrets omit`,
		RunE: func(cmd *cobra.Command, args []string) error { return a.generate(cmd, args, &flags, write) },
	}
	flags.addOutputTo(cmd, "write the objects under `DIR`")
	cmd.Flags().BoolVar(&write.Force, "force", false, "replace files that capigen did not write, or that were edited since")
	cmd.Flags().BoolVar(&write.Kustomization, "kustomization", false, "keep a kustomization.yaml that lists the files")
	flags.addTo(cmd, "include with -o, else omit")
	return cmd
}

func (a *App) generate(cmd *cobra.Command, args []string, flags *clusterFlags, write pipeline.WriteOptions) error {
	if flags.out == "" && (write.Force || write.Kustomization) {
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
		work: func(ctx context.Context, runner *pipeline.Runner, job pipeline.Job) *pipeline.Outcome {
			return runner.Generate(ctx, job, write)
		},
		deliver: func(_ pipeline.Job, o *pipeline.Outcome) error {
			done++
			omitted += o.OmittedSecrets
			files.Written += o.Files.Written
			files.Unchanged += o.Files.Unchanged
			files.Removed += o.Files.Removed
			return a.write(o.Stdout)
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
