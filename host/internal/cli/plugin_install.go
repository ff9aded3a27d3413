package cli

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/capigen/capigen/host/internal/input/inputfile"
	"github.com/capigen/capigen/host/internal/plugin/fetch"
	"github.com/capigen/capigen/host/internal/plugin/install"
	"github.com/capigen/capigen/host/internal/plugin/locate"
	"github.com/capigen/capigen/host/internal/plugin/lockfile"
	"github.com/capigen/capigen/host/internal/plugin/store"
	"github.com/capigen/capigen/host/internal/plugin/supervisor"
)

func (a *App) pluginInstallCommand() *cobra.Command {
	var noPin bool
	options := fetch.Options{Note: a.note}
	cmd := &cobra.Command{
		Use:   "install [SOURCE]",
		Short: "Install a provider and pin it, or install what capigen.lock pins",
		Long: `Install the providers of SOURCE into your plugin store, and pin their versions and
digests in the nearest capigen.lock, or in a new one in the current directory.

SOURCE is a binary, a release archive (.tar.gz), an OCI layout directory (DIR[:TAG]),
or oci://REGISTRY/REPOSITORY:TAG, which is read with your podman or Docker login.

Without SOURCE, install what capigen.lock pins, and refuse any other binary.`,
		Example: `  capigen plugin install ./capigen-provider-acme
  capigen plugin install dist/capigen-provider-acme_1.2.3_linux_amd64.tar.gz
  capigen plugin install oci://registry.example.com/capigen/acme:1.2.3
  capigen plugin install`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case len(args) == 0 && noPin:
				return misused("--no-pin needs a SOURCE")
			case len(args) == 1 && args[0] == "":
				return misused("SOURCE is empty")
			case options.IdleTimeout <= 0:
				return misused("--timeout must be more than 0")
			}
			options.Progress = a.downloadProgress()
			return pluginError(a.install(cmd.Context(), argOr(args, 0, ""), !noPin, options))
		},
	}
	cmd.Flags().BoolVar(&noPin, "no-pin", false, "leave capigen.lock alone")
	cmd.Flags().DurationVar(&options.IdleTimeout, "timeout", 30*time.Second, "how long a registry may send nothing")
	return cmd
}

func (a *App) downloadProgress() func(name string, done, size int64) {
	var line progress
	if isTerminal(a.Stderr) {
		line.out = a.Stderr
	}
	return func(name string, done, size int64) {
		if done >= size {
			line.clear()
			return
		}
		line.show("downloading %s: %.1f of %.1f MiB", name, float64(done)/(1<<20), float64(size)/(1<<20))
	}
}

// newInstaller returns an installer for the nearest lock, or for a new one in the current directory.
func (a *App) newInstaller(options fetch.Options) (in install.Installer, err error) {
	in = install.Installer{Store: store.User(), Finder: locate.NewFinder(a.pluginDirs), HostVersion: a.Version, Options: options}
	if in.Lock, err = in.Finder.Lock("."); err != nil || in.Lock.Path != "" {
		return in, err
	}
	here, err := inputfile.RealPath(".")
	in.Lock.Path = filepath.Join(here, lockfile.FileName)
	return in, err
}

func (a *App) install(ctx context.Context, source string, pin bool, options fetch.Options) error {
	installer, err := a.newInstaller(options)
	if err != nil {
		return err
	}
	if source == "" {
		if len(installer.Lock.Pins) == 0 {
			return errors.New("no capigen.lock in this directory or above pins a provider: use `capigen plugin install SOURCE`")
		}
		return installer.FromLock(ctx)
	}

	installed, err := installer.FromSource(ctx, source)
	if err == nil && pin {
		err = installer.Pin(ctx, installed)
	}
	if err != nil {
		return err
	}
	after := locate.NewFinder(a.pluginDirs)
	for _, p := range installed {
		active, err := after.Find(p.Name, ".")
		switch {
		case !pin && (err != nil || active.Path != p.Path):
			a.note("this is not the %s that runs here; `capigen plugin list` shows why", p.Name)
		case p.Previous != "" && p.Previous != p.Version && p.Previous != active.Path:
			a.note("%s %s replaces %s here", p.Name, p.Version, p.Previous)
		}
	}
	return nil
}

// pluginError gives its exit status to the error, if any, of a command that manages plugins.
func pluginError(err error) error {
	switch {
	case err == nil:
		return nil
	case is[*supervisor.Error](err), is[*fs.PathError](err), is[*os.LinkError](err), errors.Is(err, fetch.ErrUnavailable):
		return failed(err)
	}
	return refused(err)
}

func is[E error](err error) bool {
	_, ok := errors.AsType[E](err)
	return ok
}
