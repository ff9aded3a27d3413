package cli

import (
	"cmp"
	"errors"
	"time"

	"github.com/spf13/cobra"

	"github.com/capigen/capigen/host/internal/pipeline"
)

const discoverTimeout = 5 * time.Minute

func (a *App) discoverCommand() *cobra.Command {
	var (
		job     pipeline.Job
		opts    pipeline.DiscoverOptions
		timeout time.Duration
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

  # Has the cloud changed?
  capigen discover --check`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			setConfig(&job, argOr(args, 0, "."))
			return a.discover(cmd, job, opts, timeout)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVarP(&job.Facts, "output", "o", "", "keep the facts in `FILE` (default: facts.yaml beside the config)")
	flags.BoolVar(&opts.Check, "check", false, "write nothing, and exit 1 if the file no longer matches the cloud")
	flags.StringVar(&opts.Stream, "stream", "", "take boot images from the CoreOS stream metadata in `FILE`")
	flags.BoolVar(&opts.Offline, "offline", false, "ask no cloud; take only what --stream gives")
	addCheckFlags(cmd, &job)
	flags.DurationVar(&timeout, "timeout", discoverTimeout, "how long the cloud may take")
	return cmd
}

func (a *App) discover(cmd *cobra.Command, job pipeline.Job, opts pipeline.DiscoverOptions, timeout time.Duration) error {
	switch {
	case opts.Offline && opts.Stream == "":
		return misused("--offline needs --stream")
	case cmd.Flags().Changed("output") && (job.Facts == "" || job.Facts == pipeline.Stdin):
		return misused("-o takes a file")
	case job.Config == pipeline.Stdin && (job.Facts == "" || opts.Stream == pipeline.Stdin):
		return misused("a config from stdin needs -o, and a file for --stream")
	case timeout <= 0:
		return misused("--timeout must be more than 0")
	}
	if err := inUserEnvironment(&job); err != nil {
		return err
	}

	runner := a.newRunner(cmd.Context(), timeout)
	defer runner.Providers.Close()
	d, discoverErr := runner.Discover(cmd.Context(), job, opts)
	if err := cmp.Or(cmd.Context().Err(), a.writePatch(d.Patch)); err != nil {
		return err
	}
	if e, ok := errors.AsType[*pipeline.Error](discoverErr); ok {
		return cmp.Or(printAll(a.textPrinter(), e.Diagnostics), exitWith(e.Status))
	}
	if err := printAll(a.textPrinter(), d.Warnings); err != nil {
		return err
	}
	for _, note := range d.Notes {
		a.note("%s", note)
	}
	if d.Written {
		a.note("wrote %s", d.Path)
	} else {
		a.note("%s is up to date", d.Path)
	}
	return nil
}
