package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/capigen/capigen/host/internal/engine"
	"github.com/capigen/capigen/host/internal/output/atomicfile"
	"github.com/capigen/capigen/host/internal/pipeline"
	"github.com/capigen/capigen/sdk/unstable/release"
)

func (a *App) initCommand() *cobra.Command {
	var at release.Version
	cmd := &cobra.Command{
		Use:   "init PLATFORM [DIR]",
		Short: "Write an install-config to start from",
		Long: `Write a short, commented install-config.yaml that generates as it is, any facts that
it needs, and a capigen.yaml with the release: by default the provider's newest.
DIR defaults to the current directory. No file is replaced.`,
		Example: `  capigen plugin list
  capigen init PLATFORM my-cluster
  capigen generate my-cluster`,
		Args:              cobra.RangeArgs(1, 2),
		ValidArgsFunction: a.completePlatform,
		RunE: func(cmd *cobra.Command, args []string) error {
			providers, err := a.providersAt(cmd.Context(), at, args[:1])
			if err != nil {
				return err
			}
			files, err := starterFiles(providers[0], at)
			if err != nil {
				return refused(err)
			}
			return a.writeNewFiles(argOr(args, 1, "."), files)
		},
	}
	releaseFlag(cmd, &at, engine.ParseRelease)
	return cmd
}

const starterSettings = `# capigen's own settings. "capigen explain capigen" lists the others.
# The release must be that of your openshift-install.
release: "%s"
`

// starterFiles returns the text of each file by its name.
func starterFiles(p *engine.Provider, at release.Version) (map[string]string, error) {
	config, facts := p.Starter()
	if config == "" {
		return nil, fmt.Errorf("provider %s has no starter config", p.Name())
	}
	served := p.Releases()
	if len(served) == 0 {
		return nil, fmt.Errorf("provider %s %s serves no release that this capigen knows: upgrade capigen", p.Name(), p.Version())
	}
	files := map[string]string{
		pipeline.ConfigFile:   config,
		pipeline.SettingsFile: fmt.Sprintf(starterSettings, cmp.Or(at, served[len(served)-1])),
	}
	if facts != "" {
		files[pipeline.FactsFile] = facts
	}
	return files, nil
}

func (a *App) writeNewFiles(dir string, files map[string]string) error {
	names := slices.Sorted(maps.Keys(files))
	for _, name := range names {
		path := filepath.Join(dir, name)
		if _, err := os.Lstat(path); err == nil {
			return refused(fmt.Errorf("%s already exists", path))
		} else if !errors.Is(err, fs.ErrNotExist) {
			return refused(err)
		}
	}
	if err := os.MkdirAll(dir, 0o777); err != nil { //nolint:gosec // the umask applies, as for any directory of the user's
		return failed(err)
	}
	for _, name := range names {
		path := filepath.Join(dir, name)
		if err := atomicfile.Write(path, []byte(files[name])); err != nil {
			return failed(err)
		}
		a.note("wrote %s", path)
	}
	return nil
}
