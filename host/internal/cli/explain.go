package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/capigen/capigen/host/internal/engine"
	"github.com/capigen/capigen/host/internal/reference"
	"github.com/capigen/capigen/sdk/unstable/release"
)

func (a *App) explainCommand() *cobra.Command {
	var at release.Version
	cmd := &cobra.Command{
		Use:   "explain [FIELD.PATH]",
		Short: "Describe a field",
		Long: `Show a field's type, default, allowed values and description, and the fields inside it.
The fields of facts.yaml are under facts.PLATFORM, and those of capigen.yaml under capigen.

With --release, show only what that release has. Without it, show the fields of all
releases, each with the first or last that has it.`,
		Example: `  capigen explain networking.clusterNetwork
  capigen explain platform.PLATFORM --release 4.21
  capigen explain compute.platform.PLATFORM
  capigen explain facts.PLATFORM
  capigen explain capigen.pools`,
		Args: cobra.MaximumNArgs(1),
		ValidArgsFunction: func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
			parent := typed[:max(strings.LastIndexByte(typed, '.'), 0)]
			fields, err := a.fieldsFor(cmd.Context(), parent, at)
			if err != nil || len(args) > 0 {
				return nil, cobra.ShellCompDirectiveNoFileComp
			}
			return fields.At(at).Complete(parent), cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			path := argOr(args, 0, "")
			fields, err := a.fieldsFor(cmd.Context(), path, at)
			if err != nil {
				return err
			}
			text, err := fields.Explain(path, at)
			if err != nil {
				return refused(err)
			}
			return a.write([]byte(text))
		},
	}
	releaseFlag(cmd, &at, engine.ParseRelease)
	return cmd
}

// fieldsFor starts only the providers whose fields the path leads to.
func (a *App) fieldsFor(ctx context.Context, path string, at release.Version) (reference.Fields, error) {
	platforms, needed := reference.Platforms(path)
	if !needed {
		return reference.New(nil), nil
	}
	providers, err := a.providersAt(ctx, at, platforms)
	return reference.New(providers), err
}
