package cli

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/capigen/capigen/host/internal/reference"
	"github.com/capigen/capigen/sdk/driver"
)

func (a *App) explainCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "explain [FIELD.PATH]",
		Short: "Describe a field",
		Long:  "Show a field's type, default, allowed values and description, and the fields inside it.\nThe fields of facts.yaml are under facts.PLATFORM.",
		Example: `  capigen explain networking.clusterNetwork
  capigen explain platform.PLATFORM
  capigen explain compute.platform.PLATFORM
  capigen explain facts.PLATFORM`,
		Args: cobra.MaximumNArgs(1),
		ValidArgsFunction: func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
			parent := typed[:max(strings.LastIndexByte(typed, '.'), 0)]
			fields, err := a.fieldsFor(cmd.Context(), parent)
			if err != nil || len(args) > 0 {
				return nil, cobra.ShellCompDirectiveNoFileComp
			}
			return fields.Complete(parent), cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			path := argOr(args, 0, "")
			fields, err := a.fieldsFor(cmd.Context(), path)
			if err != nil {
				return err
			}
			text, err := fields.Explain(path)
			if err != nil {
				return refused(err)
			}
			return a.write([]byte(text))
		},
	}
}

// fieldsFor starts only the providers whose fields the path leads to.
func (a *App) fieldsFor(ctx context.Context, path string) (reference.Fields, error) {
	var platforms []string
	keys := reference.Keys(path)
	if i := slices.IndexFunc(keys, func(key string) bool { return key == "platform" || key == reference.FactsKey }); i >= 0 {
		if platforms = keys[i+1 : min(i+2, len(keys))]; len(platforms) == 0 {
			platforms = a.platforms()
		}
	}
	described, err := a.describe(ctx, platforms...)
	return reference.New(described), err
}

func (a *App) schemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "schema [PLATFORM]",
		Short: "Print a JSON Schema of install-config.yaml, for editors",
		Long:  "Print a JSON Schema of install-config.yaml for one platform, or for all that are installed.",
		Example: `  capigen schema > install-config.schema.json

  # Then, for yaml-language-server, start the config with this line:
  # yaml-language-server: $schema=install-config.schema.json`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: a.completePlatform,
		RunE: func(cmd *cobra.Command, platforms []string) error {
			if len(platforms) == 0 {
				platforms = a.platforms()
			}
			described, err := a.describe(cmd.Context(), platforms...)
			if err != nil {
				return err
			}
			return a.write(driver.Schema(described...))
		},
	}
}
