package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/capigen/capigen/host/internal/output/atomicfile"
	"github.com/capigen/capigen/host/internal/pipeline"
)

func (a *App) initCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "init PLATFORM [DIR]",
		Short: "Write an install-config to start from",
		Long:  "Write a short, commented install-config.yaml that generates as it is, and any facts\nthat it needs. DIR defaults to the current directory. No file is replaced.",
		Example: `  capigen plugin list
  capigen init PLATFORM my-cluster
  capigen generate my-cluster`,
		Args:              cobra.RangeArgs(1, 2),
		ValidArgsFunction: a.completePlatform,
		RunE: func(cmd *cobra.Command, args []string) error {
			described, err := a.describe(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			config, facts := described[0].Starter()
			if config == "" {
				return refused(fmt.Errorf("provider %s has no starter config", args[0]))
			}
			return a.writeStarter(argOr(args, 1, "."), config, facts)
		},
	}
}

func (a *App) writeStarter(dir, config, facts string) error {
	files := [][2]string{{filepath.Join(dir, pipeline.ConfigFile), config}}
	if facts != "" {
		files = append(files, [2]string{filepath.Join(dir, pipeline.FactsFile), facts})
	}
	for _, file := range files {
		if _, err := os.Lstat(file[0]); err == nil {
			return refused(fmt.Errorf("%s already exists", file[0]))
		} else if !errors.Is(err, fs.ErrNotExist) {
			return refused(err)
		}
	}
	if err := os.MkdirAll(dir, 0o777); err != nil { //nolint:gosec // the umask applies, as for any directory of the user's
		return failed(err)
	}
	for _, file := range files {
		if err := atomicfile.Write(file[0], []byte(file[1])); err != nil {
			return failed(err)
		}
		a.note("wrote %s", file[0])
	}
	return nil
}
