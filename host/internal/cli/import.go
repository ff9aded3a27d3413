package cli

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/capigen/capigen/host/internal/engine"
	"github.com/capigen/capigen/host/internal/pipeline"
	"github.com/capigen/capigen/sdk/providerv1"
	"github.com/capigen/capigen/sdk/unstable/release"
)

type importFlags struct {
	// Of clusterFlags, import has only the sources, the fleet's and Accept.
	clusterFlags
	job    pipeline.ImportJob
	update bool
}

func (a *App) importCommand() *cobra.Command {
	var f importFlags
	cmd := &cobra.Command{
		Use:   "import {--connect | DUMP} [DIR]",
		Short: "Put a running cluster's machine pools in Git",
		Long: `Write a capigen.yaml and a base.yaml that generate a running cluster's MachineSets,
autoscalers and health checks exactly as they are. The cluster may be of any release
and on any platform. Nothing is written unless the files give the cluster back.

--update edits the files of a cluster that is in Git as little as it can, so that they
give what the cluster has, and prints the diff. Comments stay, and so do pools that are
not applied yet. --refresh does that for the boot images and the release alone.

` + connectHelp + `
A new import takes the current context, and records its server.

DUMP is a file, or - for stdin, with what the command below prints, as YAML or
JSON. DIR defaults to the current directory.`,
		Example: `  capigen import --connect clusters/prod --extends clusters/defaults.yaml

  # Accept what was changed by hand.
  capigen import --connect clusters/prod --update

  # After the clusters have updated their boot images.
  capigen import -R clusters --connect --refresh

  # Where someone else has the login.
  ` + strings.Replace(engine.DumpCommand, "machineautoscalers", "\\\nmachineautoscalers", 1) + ` > live.yaml
  capigen import live.yaml clusters/prod`,
		Args: cobra.MaximumNArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := f.complete(cmd, args); err != nil {
				return err
			}
			if f.InFleet {
				return a.importFleet(cmd, &f)
			}
			return a.importCluster(cmd, &f)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	f.live.addTo(cmd)
	flags.BoolVar(&f.job.Force, "force", false, "replace the same cluster's capigen.yaml and base.yaml")
	flags.BoolVar(&f.update, "update", false, "edit those files so that they give what the cluster has, and keep the rest")
	flags.BoolVar(&f.job.ImagesOnly, "refresh", false, "as --update, for the boot images and the release alone")
	flags.StringArrayVar(&f.job.Pools, "pool", nil, "update only the pool with this `NAME`; can be repeated")
	flags.BoolVar(&f.job.DryRun, "dry-run", false, "print the diff of an update, and write nothing")
	flags.StringArrayVar(&f.job.Extends, "extends", nil, "extend `FILE`, and write only what differs from it; can be repeated")
	flags.StringVar(&f.job.Platform, "platform", "", "the cluster's `PLATFORM`, if the dump does not tell it")
	releaseFlag(cmd, &f.job.Release, release.Parse)
	flags.Lookup("release").Usage = "the cluster's OpenShift `RELEASE`, such as 4.12, if the dump does not tell it"
	acceptFlag(cmd, &f.job.Accept)
	f.addFleetTo(cmd, "DIR", importPace)
	_ = cmd.RegisterFlagCompletionFunc("platform", func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
		return a.platforms(), cobra.ShellCompDirectiveNoFileComp
	})
	return cmd
}

// complete takes the arguments, and checks the command line.
func (f *importFlags) complete(cmd *cobra.Command, args []string) error {
	if slices.Contains(args, "") {
		return misused("DUMP or DIR is empty")
	}
	if !f.live.given() && !cmd.Flags().Changed("live") && len(args) > 0 {
		f.live.dump, args = args[0], args[1:]
	}
	if err := f.live.check(cmd, "", f.InFleet); err != nil {
		return err
	}
	job := &f.job
	job.Dir, job.InFleet, job.Platform = argOr(args, 0, "."), f.InFleet, strings.ToLower(job.Platform)
	switch {
	case !f.live.given():
		return misused("name the running cluster: give --connect, or a DUMP")
	case len(args) > 1:
		return misused("--connect or --live takes the place of DUMP: give only DIR")
	case job.Dir == pipeline.Stdin:
		return misused("DIR is a directory: import writes two files")
	case cmd.Flags().Changed("platform") && !providerv1.IsName(job.Platform):
		return misused(`--platform takes a name of letters, digits and "-"`)
	case f.edits() && job.Force:
		return misused("--update and --refresh keep your edits, and --force replaces them: choose one")
	case job.ImagesOnly && (f.update || len(job.Extends) > 0):
		return misused("--refresh takes only the boot images and the release: for more, use --update in its place")
	case f.InFleet && !f.edits():
		return misused("-R is for clusters that are in Git already: add --update or --refresh")
	case !f.edits() && (job.DryRun || len(job.Pools) > 0):
		return misused("--dry-run and --pool go with --update or --refresh")
	}
	return f.check(cmd, nil)
}

// edits reports whether the cluster's files are there already.
func (f *importFlags) edits() bool { return f.update || f.job.ImagesOnly }

// run does what the flags ask for, for the cluster in dir.
func (f *importFlags) run(ctx context.Context, runner *pipeline.Runner, dir string) (pipeline.Imported, error) {
	job := f.job
	job.From, job.Dir = f.live.source, dir
	if f.edits() {
		return runner.Update(ctx, job)
	}
	return runner.Import(ctx, job)
}

// importCalls is how many timeouts a provider gets for an import or an update, which generate a cluster many times.
const importCalls = 4

func (a *App) importCluster(cmd *cobra.Command, f *importFlags) error {
	if err := f.live.open(cmd, &f.clusterFlags); err != nil {
		return err
	}
	runner := a.newRunner(cmd.Context(), importCalls*f.timeout)
	defer runner.Providers.Close()
	done, err := f.run(cmd.Context(), runner, f.job.Dir)
	if cmd.Context().Err() != nil {
		return cmd.Context().Err()
	}
	if err == nil || done.Patch != "" {
		if err := printAll(a.textPrinter(), done.Warnings); err != nil {
			return err
		}
		if err := a.printImported(f, done, ""); err != nil {
			return err
		}
	}
	if e, ok := errors.AsType[*pipeline.Error](err); ok {
		return refuseWith(a.textPrinter(), e.Status, e.Diagnostics)
	}
	return err
}

func (a *App) importFleet(cmd *cobra.Command, f *importFlags) error {
	f.Accept = f.job.Accept
	work := func(ctx context.Context, runner *pipeline.Runner, job pipeline.Job) outcome {
		dir := filepath.Dir(job.Config)
		done, err := f.run(ctx, runner, dir)
		return outcome{
			Report: pipeline.Report{Config: job.Config, Warnings: done.Warnings},
			err:    err, partlyDone: done.Patch != "", speaks: true, size: len(done.Patch),
			print: func() error { return a.printImported(f, done, dir+": ") },
		}
	}
	return a.runAndClose(cmd, []string{f.job.Dir}, batch{flags: &f.clusterFlags, printer: a.textPrinter(), work: work, timeouts: importCalls})
}

// printImported says what has been done. The prefix starts each note that names no file.
func (a *App) printImported(f *importFlags, done pipeline.Imported, prefix string) error {
	if err := a.writePatch(done.Patch); err != nil {
		return err
	}
	for _, note := range done.Notes {
		a.note("%s%s", prefix, note)
	}
	for _, path := range done.Written {
		a.note("wrote %s", path)
	}
	if done.Patch == "" && f.job.ImagesOnly {
		a.note("%sno boot image has changed", prefix)
	} else if done.Patch == "" && f.update {
		a.note("%sno file needs to change", prefix)
	}
	return nil
}
