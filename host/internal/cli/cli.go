// Package cli is the capigen command. Each command turns its flags into a call to
// another package, and prints what comes back.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/capigen/capigen/host/internal/engine"
	"github.com/capigen/capigen/host/internal/output/outdir"
	"github.com/capigen/capigen/host/internal/pipeline"
	"github.com/capigen/capigen/host/internal/plugin/locate"
	"github.com/capigen/capigen/host/internal/plugin/supervisor"
	"github.com/capigen/capigen/sdk/providerv1"
)

// exitInterrupted is the exit status of a run that a signal has ended.
const exitInterrupted = 130

// An App is one run of the command.
type App struct {
	Version        string
	Stdin          io.Reader
	Stdout, Stderr io.Writer

	pluginDirs []string
	verbose    bool
	// emptyOutput ends the output of a command that has not run, so that a program that asked for JSON gets a document.
	emptyOutput map[*cobra.Command]func(format string) error
}

// Run runs a command line, without the program's name, and returns the exit status.
func (a *App) Run(ctx context.Context, args []string) int {
	a.emptyOutput = map[*cobra.Command]func(string) error{}
	root := a.rootCommand()
	root.SetArgs(args)
	root.SetIn(a.Stdin)
	root.SetOut(a.Stdout)
	root.SetErr(a.Stderr)
	cmd, err := root.ExecuteContextC(ctx)
	if ctx.Err() != nil {
		return exitInterrupted
	}
	if err == nil {
		return 0
	}

	// Commands give a status to all their errors, so any other is cobra's.
	exit, ok := errors.AsType[*exitError](err)
	if !ok {
		exit = usageError(err)
		if write := a.emptyOutput[cmd]; write != nil {
			_ = write(askedFormat(args)) // err is the one to report
		}
	}
	// A closed pipe, as after `| head`, is not worth a message.
	if exit.err != nil && !errors.Is(exit.err, syscall.EPIPE) {
		a.printError(exit.err)
	}
	if exit.usage {
		fmt.Fprintf(a.Stderr, "See '%s --help'.\n", cmd.CommandPath())
	}
	return int(exit.status)
}

func (a *App) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "capigen",
		Short: "Keep the machines of OpenShift clusters in Git",
		Long: `capigen keeps the machines of OpenShift clusters in Git. It has two jobs:

  For a running cluster, it turns the MachineSets into pools that you edit in a few
  lines, generates the objects from those, and shows where the cluster has drifted.

  For a new cluster, it turns an install-config.yaml into the Cluster API and
  Machine API objects that the installer would write.

It works offline, and gives the same bytes every time.

Exit status: 0 done; 1 refused; 2 wrong usage; 3 a provider or the file system
failed; 130 interrupted.`,
		Example: `  # The running cluster that oc is logged in to.
  capigen import --connect prod
  capigen generate prod -o manifests
  capigen diff prod --connect

  # A new cluster.
  capigen init PLATFORM new
  capigen discover new
  capigen generate new -o out`,
		Version:       a.Version,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetVersionTemplate("capigen {{.Version}}\n")
	flags := root.PersistentFlags()
	flags.StringArrayVar(&a.pluginDirs, "plugin-dir", nil, "look for providers in `DIR` first (also $"+locate.PathVariable+")")
	flags.BoolVarP(&a.verbose, "verbose", "v", false, "show what is started, from where, and timings")
	_ = root.MarkPersistentFlagDirname("plugin-dir")

	root.AddCommand(
		a.generateCommand(), a.validateCommand(), a.diffCommand(), a.importCommand(), a.listCommand(), a.configCommand(),
		a.discoverCommand(),
		a.initCommand(), a.explainCommand(), a.schemaCommand(), a.pluginCommand(), a.versionCommand(),
	)
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		if cmd.HasSubCommands() { // cobra would answer a wrong one with help, and status 0
			cmd.Args = cobra.NoArgs
			cmd.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
		}
	}
	return root
}

func (a *App) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return a.write(fmt.Appendf(nil, "capigen %s (protocol %d)\n", a.Version, providerv1.MajorVersion))
		},
	}
}

// newRunner returns a runner whose providers end with ctx. The caller closes its Providers.
func (a *App) newRunner(ctx context.Context, timeout time.Duration) *pipeline.Runner {
	log := slog.New(slog.DiscardHandler)
	if a.verbose {
		log = slog.New(slog.NewTextHandler(a.Stderr, &slog.HandlerOptions{ReplaceAttr: func(_ []string, attr slog.Attr) slog.Attr {
			if attr.Key == slog.TimeKey || attr.Key == slog.LevelKey {
				return slog.Attr{}
			}
			return attr
		}}))
	}
	config := supervisor.Config{HostVersion: a.Version, Timeout: timeout, Log: log}
	if name, socket, ok := strings.Cut(os.Getenv(providerv1.AttachVariable), "="); ok {
		config.Attached = map[string]string{name: socket}
		a.note("provider %s is the one attached by %s", name, providerv1.AttachVariable)
	}
	finder := locate.NewFinder(a.pluginDirs)
	finder.Note = a.note
	output := &outdir.Manager{Waiting: func(dir string) { a.note("waiting for another process, which holds the lock on %s", dir) }}
	return &pipeline.Runner{Finder: finder, Providers: supervisor.New(ctx, config), Output: output, Stdin: a.Stdin, Log: log}
}

// describe starts the providers of the platforms, as a config in the current directory would.
func (a *App) describe(ctx context.Context, platforms ...string) ([]*engine.Provider, error) {
	runner := a.newRunner(ctx, supervisor.DefaultTimeout)
	defer runner.Providers.Close()
	described := make([]*engine.Provider, len(platforms))
	for i, platform := range platforms {
		binary, err := runner.Locate(strings.ToLower(platform), ".")
		if err != nil {
			return nil, refused(err)
		}
		if described[i], err = runner.Providers.Describe(ctx, binary); err != nil {
			return nil, failed(err)
		}
	}
	return described, nil
}

// platforms returns the names of the providers that are installed.
func (a *App) platforms() []string { return locate.NewFinder(a.pluginDirs).Names() }

// completePlatform completes a first argument that is a platform, and then a directory.
func (a *App) completePlatform(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveFilterDirs
	}
	return a.platforms(), cobra.ShellCompDirectiveNoFileComp
}
