package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/capigen/capigen/host/internal/plugin/fetch"
	"github.com/capigen/capigen/host/internal/plugin/install"
	"github.com/capigen/capigen/host/internal/plugin/locate"
	"github.com/capigen/capigen/sdk/providerv1"
)

func (a *App) pluginRemoveCommand() *cobra.Command {
	var keepPin bool
	cmd := &cobra.Command{
		Use:     "remove NAME[@VERSION]...",
		Aliases: []string{"rm", "uninstall"},
		Short:   "Remove a provider from your plugin store, and unpin it",
		Long: `Remove every version of a provider, or one, from your plugin store. If the nearest
capigen.lock pins such a version, remove the pin too. A binary outside the store is
left alone.

Another project that pins it gets it back with "capigen plugin install".`,
		Example: `  capigen plugin remove acme
  capigen plugin remove acme@1.2.3`,
		Args: cobra.MinimumNArgs(1),
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return a.platforms(), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			var selectors []install.Selector
			for _, arg := range args {
				name, version, hasVersion := strings.Cut(arg, "@")
				if !providerv1.IsName(name) || hasVersion && version == "" {
					return misused("%q is not NAME or NAME@VERSION, such as acme@1.2.3", arg)
				}
				selectors = append(selectors, install.Selector{Name: name, Version: version})
			}
			return pluginError(a.removePlugins(cmd.Context(), selectors, keepPin))
		},
	}
	cmd.Flags().BoolVar(&keepPin, "keep-pin", false, "leave capigen.lock alone")
	return cmd
}

func (a *App) removePlugins(ctx context.Context, selectors []install.Selector, keepPin bool) error {
	installer, err := a.newInstaller(fetch.Options{Note: a.note})
	if err != nil {
		return err
	}
	if err := installer.Remove(ctx, selectors, keepPin); err != nil {
		return err
	}
	after := locate.NewFinder(a.pluginDirs)
	for _, s := range selectors {
		if active, err := after.Find(s.Name, "."); err == nil {
			a.note("the %s that runs here is %s", s.Name, active.Path)
		}
	}
	return nil
}
