package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/engine"
	"github.com/capigen/capigen/host/internal/pipeline"
	"github.com/capigen/capigen/sdk/unstable/release"
)

func (a *App) schemaCommand() *cobra.Command {
	var at release.Version
	file := pipeline.ConfigFile
	cmd := &cobra.Command{
		Use:   "schema [PLATFORM]",
		Short: "Print a JSON Schema of install-config.yaml or capigen.yaml, for editors",
		Long: `Print a JSON Schema for one platform, or for all that are installed. The release is
that of --release, else that of the current directory's capigen.yaml, else the newest.`,
		Example: `  capigen schema --release 4.21 > install-config.schema.json
  capigen schema --file capigen.yaml > capigen.schema.json

  # Then, for yaml-language-server, start the config with this line:
  # yaml-language-server: $schema=install-config.schema.json`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: a.completePlatform,
		RunE: func(cmd *cobra.Command, platforms []string) error {
			at := cmp.Or(at, releaseHere())
			providers, err := a.providersAt(cmd.Context(), at, platforms)
			if err != nil {
				return err
			}
			if at.IsZero() {
				at = newestOf(providers)
				a.note("OpenShift %s, the newest; choose another with --release, or a valid `release` in %s", at, pipeline.SettingsFile)
			}
			if file == pipeline.SettingsFile {
				return a.write(engine.SettingsSchema(at, providers...))
			}
			return a.write(engine.ConfigSchema(at, providers...))
		},
	}
	releaseFlag(cmd, &at, engine.ParseRelease)
	choiceFlag(cmd, &file, "file", "the file that the schema is for", pipeline.ConfigFile, pipeline.SettingsFile)
	return cmd
}

// releaseHere returns the release at which the current directory's cluster is read, if its capigen.yaml tells.
// A file with mistakes does not stop it: the schema may be wanted to mend them.
func releaseHere() release.Version {
	settings, _ := pipeline.ReadSettings(pipeline.SettingsFile)
	if settings == nil || settings.Release.IsZero() {
		return release.Version{}
	}
	return engine.Nearest(engine.Releases(), settings.Release)
}

// newestOf returns the newest release that any of the providers serves.
func newestOf(providers []*engine.Provider) release.Version {
	var served []release.Version
	for _, p := range providers {
		served = append(served, p.Releases()...)
	}
	if len(served) == 0 {
		served = engine.Releases()
	}
	return slices.MaxFunc(served, release.Version.Compare)
}

// providersAt returns the providers of the platforms, which must serve the release unless
// that is unknown. With no platforms, it returns all that are installed and do.
func (a *App) providersAt(ctx context.Context, at release.Version, platforms []string) ([]*engine.Provider, error) {
	all := len(platforms) == 0
	if all {
		platforms = a.platforms()
	}
	described, err := a.describe(ctx, platforms...)
	if err != nil || at.IsZero() {
		return described, err
	}
	var serving []*engine.Provider
	for _, p := range described {
		err := fmt.Errorf("provider %s %s does not serve OpenShift %s", p.Name(), p.Version(), at)
		switch {
		case slices.Contains(p.Releases(), at):
			serving = append(serving, p)
		case all:
			a.note("%v, so its fields are left out", err)
		default:
			return nil, refused(diag.WithHint(err, fmt.Sprintf("it serves %v; `capigen plugin install` upgrades it", p.Releases())))
		}
	}
	return serving, nil
}
