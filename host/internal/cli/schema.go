package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/pipeline"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/driver"
)

func (a *App) schemaCommand() *cobra.Command {
	var release *sdk.Release
	file := pipeline.ConfigFile
	cmd := &cobra.Command{
		Use:   "schema [PLATFORM]",
		Short: "Print a JSON Schema of install-config.yaml or capigen.yaml, for editors",
		Long: `Print a JSON Schema for one platform, or for all that are installed. The release is
that of --release, else that of the current directory's capigen.yaml, else 4.17.`,
		Example: `  capigen schema --release 4.21 > install-config.schema.json
  capigen schema --file capigen.yaml > capigen.schema.json

  # Then, for yaml-language-server, start the config with this line:
  # yaml-language-server: $schema=install-config.schema.json`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: a.completePlatform,
		RunE: func(cmd *cobra.Command, platforms []string) error {
			if release == nil {
				release = a.releaseHere()
			}
			providers, err := a.providersAt(cmd.Context(), release, platforms)
			if err != nil {
				return err
			}
			if file == pipeline.SettingsFile {
				return a.write(driver.SettingsSchema(*release, providers...))
			}
			return a.write(driver.SchemaAt(*release, providers...))
		},
	}
	releaseFlag(cmd, &release)
	choiceFlag(cmd, &file, "file", "the file that the schema is for", pipeline.ConfigFile, pipeline.SettingsFile)
	return cmd
}

// releaseHere returns the release of the current directory's capigen.yaml, or else the default.
// A file with mistakes does not stop it: the schema may be wanted to mend them.
func (a *App) releaseHere() *sdk.Release {
	settings, err := pipeline.ReadSettings(pipeline.SettingsFile)
	if err == nil && settings != nil && settings.Release != "" {
		if release, err := sdk.ParseRelease(settings.Release); err == nil {
			return &release
		}
	}
	a.note("OpenShift %s, the default; choose another with --release, or a valid `release` in %s", sdk.Release{}, pipeline.SettingsFile)
	return &sdk.Release{}
}

// providersAt returns the providers of the platforms, which must serve the release unless
// that is nil. With no platforms, it returns all that are installed and do.
func (a *App) providersAt(ctx context.Context, release *sdk.Release, platforms []string) ([]*driver.Provider, error) {
	all := len(platforms) == 0
	if all {
		platforms = a.platforms()
	}
	described, err := a.describe(ctx, platforms...)
	if err != nil || release == nil {
		return described, err
	}
	var serving []*driver.Provider
	for _, p := range described {
		err := fmt.Errorf("provider %s %s does not serve OpenShift %s", p.Name(), p.Version(), release)
		switch {
		case slices.Contains(p.Releases(), *release):
			serving = append(serving, p)
		case all:
			a.note("%v, so its fields are left out", err)
		default:
			return nil, refused(diag.WithHint(err, fmt.Sprintf("it serves %v; `capigen plugin install` upgrades it", p.Releases())))
		}
	}
	return serving, nil
}
