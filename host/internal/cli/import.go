package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/capigen/capigen/host/internal/engine"
	"github.com/capigen/capigen/host/internal/pipeline"
	"github.com/capigen/capigen/host/internal/plugin/supervisor"
	"github.com/capigen/capigen/sdk/providerv1"
	"github.com/capigen/capigen/sdk/unstable/release"
)

func (a *App) importCommand() *cobra.Command {
	var (
		job     pipeline.ImportJob
		refresh bool
	)
	cmd := &cobra.Command{
		Use:   "import DUMP [DIR]",
		Short: "Put a running cluster's machine pools in Git",
		Long: `Write a capigen.yaml and a base.yaml that generate a running cluster's MachineSets,
autoscalers and health checks exactly as they are. The cluster may be of any release
and on any platform. Nothing is written unless the files give the dump back.

DUMP is a file, or - for stdin, with what the command below prints, as YAML or
JSON. DIR defaults to the current directory.`,
		Example: "  " + strings.Replace(engine.DumpCommand, "machineautoscalers", "\\\nmachineautoscalers", 1) + ` > live.yaml
  capigen import live.yaml clusters/prod
  capigen diff clusters/prod --live live.yaml

  # After the cluster has updated its boot images.
  capigen import live.yaml clusters/prod --refresh`,
		Args: cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			job.Dump, job.Dir, job.Platform = args[0], argOr(args, 1, "."), strings.ToLower(job.Platform)
			switch given := cmd.Flags().Changed; {
			case job.Dump == "" || job.Dir == "":
				return misused("DUMP or DIR is empty")
			case job.Dir == pipeline.Stdin:
				return misused("DIR is a directory: import writes two files")
			case given("platform") && !providerv1.IsName(job.Platform):
				return misused(`--platform takes a name of letters, digits and "-"`)
			case refresh && job.Force:
				return misused("--refresh keeps your edits and --force replaces them: choose one")
			}
			return a.runImport(cmd, job, refresh)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.BoolVar(&job.Force, "force", false, "replace the same cluster's capigen.yaml and base.yaml")
	flags.BoolVar(&refresh, "refresh", false, "change only the boot images in those files, and keep their comments")
	flags.StringVar(&job.Platform, "platform", "", "the cluster's `PLATFORM`, if the dump does not tell it")
	releaseFlag(cmd, &job.Release, release.Parse)
	flags.Lookup("release").Usage = "the cluster's OpenShift `RELEASE`, such as 4.12, if the dump does not tell it"
	acceptFlag(cmd, &job.Accept)
	_ = cmd.RegisterFlagCompletionFunc("platform", func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
		return a.platforms(), cobra.ShellCompDirectiveNoFileComp
	})
	return cmd
}

func (a *App) runImport(cmd *cobra.Command, job pipeline.ImportJob, refresh bool) error {
	runner := a.newRunner(cmd.Context(), 4*supervisor.DefaultTimeout) // it generates several times
	defer runner.Providers.Close()
	run := runner.Import
	if refresh {
		run = runner.Refresh
	}
	done, err := run(cmd.Context(), job)
	if cmd.Context().Err() != nil {
		return cmd.Context().Err()
	}
	if e, ok := errors.AsType[*pipeline.Error](err); ok {
		return refuseWith(a.textPrinter(), e.Status, e.Diagnostics)
	}
	if err != nil {
		return err
	}
	if err := printAll(a.textPrinter(), done.Warnings); err != nil {
		return err
	}
	for _, note := range done.Notes {
		a.note("%s", note)
	}
	for _, path := range done.Written {
		a.note("wrote %s", path)
	}
	if len(done.Written) == 0 {
		a.note("no boot image has changed")
	}
	return nil
}
