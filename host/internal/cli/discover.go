package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/pipeline"
	"github.com/capigen/capigen/host/internal/report"
)

func (a *App) discoverCommand() *cobra.Command {
	var (
		flags          clusterFlags
		opts           pipeline.DiscoverOptions
		stream, format string
	)
	cmd := &cobra.Command{
		Use:   "discover [CONFIG]",
		Short: "Ask the cloud for a cluster's facts, and write facts.yaml",
		Long: `Ask the cloud for what the installer would look up, check that what the config names
exists, and write facts.yaml beside the config. It only reads from the cloud, with
that cloud's usual credentials. It prints what changed in the file.

` + configHelp,
		Example: `  capigen discover

  # With exactly the boot image of your installer.
  openshift-install coreos print-stream-json > stream.json
  capigen discover --stream stream.json

  # On an air-gapped site.
  capigen discover --stream stream.json --offline

  # Has the cloud changed under any cluster?
  capigen discover -R clusters --check`,
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case opts.Offline && stream == "":
				return misused("--offline needs --stream")
			case flags.Facts == pipeline.Stdin:
				return misused("-o takes a file")
			case flags.Facts != "" && flags.InFleet:
				return misused("-o is for one cluster, and does not go with -R")
			case argOr(args, 0, "") == pipeline.Stdin && (flags.Facts == "" || stream == pipeline.Stdin):
				return misused("a config from stdin needs -o, and a file for --stream")
			}
			printer := a.resultsPrinter(format)
			var problems []diag.Diagnostic
			opts.Stream, problems = pipeline.ReadStream(stream, a.Stdin)
			if problems != nil {
				return refuseWith(printer, pipeline.Refused, problems)
			}
			return a.runAndClose(cmd, args, batch{flags: &flags, printer: printer, work: discover(opts, printer)})
		},
	}
	cmd.Flags().StringVarP(&flags.Facts, "output", "o", "", "keep the facts in `FILE` (default: facts.yaml beside the config)")
	cmd.Flags().BoolVar(&opts.Check, "check", false, "write nothing, and exit 1 if the file no longer matches the cloud")
	cmd.Flags().StringVar(&stream, "stream", "", "take boot images from the CoreOS stream metadata in `FILE`")
	cmd.Flags().BoolVar(&opts.Offline, "offline", false, "ask no cloud; take only what --stream gives")
	a.resultsFlag(cmd, &format)
	flags.addCommonTo(cmd, discoverPace)
	return cmd
}

func discover(opts pipeline.DiscoverOptions, printer report.Printer) work {
	return func(ctx context.Context, runner *pipeline.Runner, job pipeline.Job) outcome {
		d, err := runner.Discover(ctx, job, opts)
		o := outcome{Report: d.Report, err: err, patch: d.Patch, note: d.Path + " is up to date"}
		if d.Written {
			o.note = "wrote " + d.Path
		}
		if results, asJSON := printer.(*report.Results); asJSON {
			o.patch = ""
			o.print = func() error {
				return results.Add(discoveredJSON{d.Config, d.Path, string(d.Facts), d.Patch, d.Written})
			}
		}
		return o
	}
}
