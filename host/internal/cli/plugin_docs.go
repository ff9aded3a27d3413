package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/capigen/capigen/host/internal/input/inputfile"
	"github.com/capigen/capigen/host/internal/plugin/locate"
	"github.com/capigen/capigen/host/internal/plugin/supervisor"
	"github.com/capigen/capigen/host/internal/reference"
)

func (a *App) pluginDocsCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "docs BINARY",
		Short: "Print a provider's reference page, in Markdown",
		Long: `Print the fields of a provider's platform, machines, pools and facts, and what each
release adds, from the schemas that it announces.`,
		Example: `  capigen plugin docs ./capigen-provider-acme > reference.md`,
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			path, err := providerBinary(args[0])
			if err != nil {
				return err
			}
			name, ok := strings.CutPrefix(filepath.Base(path), locate.Prefix)
			if !ok {
				return refused(fmt.Errorf("%s is not named %sNAME, as a provider is", args[0], locate.Prefix))
			}
			pool := a.newRunner(cmd.Context(), supervisor.DefaultTimeout).Providers
			defer pool.Close()
			provider, err := pool.Describe(cmd.Context(), locate.Binary{Name: name, Path: path})
			if err != nil {
				return failed(err)
			}
			return a.write([]byte(reference.ProviderPage(provider)))
		},
	}
}

// providerBinary returns the absolute path of the argument BINARY.
func providerBinary(arg string) (string, error) {
	info, err := os.Stat(arg)
	if err != nil {
		return "", refused(err)
	}
	if !info.Mode().IsRegular() {
		return "", refused(fmt.Errorf("%s is not a file: name the provider's binary", arg))
	}
	path, err := inputfile.Abs(arg)
	if err != nil {
		return "", failed(err)
	}
	return path, nil
}
