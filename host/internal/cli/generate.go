package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/host/internal/output/outdir"
	"github.com/capigen/capigen/host/internal/pipeline"
	"github.com/capigen/capigen/host/internal/report"
)

func (a *App) generateCommand() *cobra.Command {
	var flags clusterFlags
	var format string
	cmd := &cobra.Command{
		Use:   "generate [CONFIG]",
		Short: "Write a cluster's objects",
		Long: "Write a cluster's objects to stdout, or to a directory. Options that are not given,\n" +
			"here or in capigen.yaml, are those of the directory's last run.\n\n" + configHelp,
		Example: `  # Print all objects except Secrets.
  capigen generate

  # Keep them in a directory, under the installer's paths.
  capigen generate clusters/prod -o manifests/prod

  # Only what is routine to apply to a running cluster.
  capigen generate --only workers --infra-id prod-x7k2p -o live --kustomization

  # For a release, without a capigen.yaml that names it.
  capigen generate --release 4.21

  # A whole repository.
  capigen generate -R clusters -o manifests --secrets omit`,
		RunE: func(cmd *cobra.Command, args []string) error { return a.generate(cmd, args, &flags, format) },
	}
	flags.addOutputTo(cmd, "write the objects under `DIR`")
	cmd.Flags().BoolVar(&flags.Force, "force", false, "replace files that capigen did not write, or that were edited since")
	optionFlag(cmd, &flags.Flags.Kustomization, "kustomization", "keep a kustomization.yaml of the workers, or of --only or --kind")
	a.resultsFlag(cmd, &format)
	flags.addTo(cmd, "include with -o, else omit")
	return cmd
}

func (a *App) generate(cmd *cobra.Command, args []string, flags *clusterFlags, format string) error {
	if flags.Out.Base == "" && (flags.Force || pipeline.IsSet(flags.Flags.Kustomization)) {
		return misused("--force and --kustomization need -o")
	}

	var files outdir.Summary
	omitted, done := 0, 0
	printer := a.resultsPrinter(format)
	results, asJSON := printer.(*report.Results)
	work := func(ctx context.Context, runner *pipeline.Runner, job pipeline.Job) outcome {
		g, err := runner.Generate(ctx, job)
		stream := manifest.Stream(g.Objects)
		if !asJSON {
			g.Objects = nil // too large to keep until it is this cluster's turn
		}
		return outcome{Report: g.Report, err: err, size: len(stream), note: omissionNote(job, g), print: func() error {
			done++
			if g.OmittedByDefault {
				omitted += g.OmittedSecrets
			}
			files.Written += g.Files.Written
			files.Unchanged += g.Files.Unchanged
			files.Removed += g.Files.Removed
			if asJSON {
				return results.Add(newGeneratedJSON(g))
			}
			return a.write(stream)
		}}
	}
	err := a.runAndClose(cmd, args, batch{
		flags: flags, printer: printer, writes: true, warnings: formatAsDirectory(flags.Out.Base), work: work,
	})
	if omitted > 0 {
		a.note("left out %s; --secrets include prints them too", diag.Count(omitted, "Secret"))
	}
	if flags.Out.Base != "" && done > 0 {
		a.note("%s: %s written, %d unchanged, %d removed", flags.Out.Base, diag.Count(files.Written, "file"), files.Unchanged, files.Removed)
	}
	return err
}

func omissionNote(job pipeline.Job, g pipeline.Generated) string {
	if job.InFleet && g.OmissionNote != "" {
		return g.Config + ": " + g.OmissionNote
	}
	return g.OmissionNote
}

// formatAsDirectory warns of an -o that is meant as kubectl's.
func formatAsDirectory(dir string) []diag.Diagnostic {
	if dir != "yaml" && dir != "json" {
		return nil
	}
	return []diag.Diagnostic{diag.Warning("", diag.OutputName, "-o takes no format, so a directory named "+dir+" is being written",
		"without -o, the objects go to stdout as YAML; -o ./"+dir+" writes the directory with no warning")}
}
