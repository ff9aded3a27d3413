package cli

import (
	"context"
	"errors"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/capigen/capigen/host/internal/plugin/install"
	"github.com/capigen/capigen/host/internal/plugin/locate"
	"github.com/capigen/capigen/host/internal/plugin/lockfile"
	"github.com/capigen/capigen/host/internal/plugin/store"
)

func (a *App) pluginInstallCommand() *cobra.Command {
	var noPin bool
	cmd := &cobra.Command{
		Use:   "install [SOURCE]",
		Short: "Install a provider and pin it, or install what capigen.lock pins",
		Long: `Install the providers of SOURCE into your plugin store, and pin their versions and
digests in the nearest capigen.lock, or in a new one in the current directory.

SOURCE is a binary, a release archive (.tar.gz), an OCI layout directory (DIR[:TAG]),
or oci://REGISTRY/REPOSITORY:TAG, which is read with your Docker credentials.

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
			}
			err := a.install(cmd.Context(), argOr(args, 0, ""), !noPin)
			switch {
			case err == nil:
				return nil
			case install.IsFailure(err):
				return failed(err)
			}
			return refused(err)
		},
	}
	cmd.Flags().BoolVar(&noPin, "no-pin", false, "leave capigen.lock alone")
	return cmd
}

func (a *App) install(ctx context.Context, source string, pin bool) error {
	finder := locate.NewFinder(a.pluginDirs)
	pins, err := finder.Lock(".")
	if err != nil {
		return err
	}
	installer := install.Installer{Store: store.User(), HostVersion: a.Version, Note: a.note}
	if source == "" {
		if len(pins.Pins) == 0 {
			return errors.New("no capigen.lock in this directory or above pins a provider: use `capigen plugin install SOURCE`")
		}
		return installer.FromLock(ctx, pins)
	}

	installed, err := installer.FromSource(ctx, source)
	if err != nil {
		return err
	}
	if !pin {
		for _, p := range installed {
			if active, err := finder.Find(p.Name, "."); err != nil || active.Path != p.Path {
				a.note("this is not the %s that runs here; `capigen plugin list` shows why", p.Name)
			}
		}
		return nil
	}
	if pins.Path == "" {
		here, err := lockfile.RealDir(".")
		if err != nil {
			return err
		}
		pins.Path = filepath.Join(here, lockfile.FileName)
	}
	return installer.Pin(ctx, pins.Path, installed)
}
