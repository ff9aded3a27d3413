package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/capigen/capigen/host/internal/plugin/pack"
)

func (a *App) pluginPackageCommand() *cobra.Command {
	req := pack.Request{HostVersion: a.Version, Note: a.note}
	cmd := &cobra.Command{
		Use:   "package [OS/ARCH=]BINARY...",
		Short: "Make a provider's release archives, checksums and OCI layout",
		Long: `Make what "capigen plugin install" takes from a provider's binaries, one for each
system: a .tar.gz of each, their checksums, and an OCI layout with all of them. The
same binaries give the same bytes. The paths are printed.

A Go binary tells its system. Any other is taken for this system's, unless OS/ARCH=
names one. This system's binary is started once, to ask its name and version.`,
		Example: `  capigen plugin package ./capigen-provider-acme
  capigen plugin package build/*/capigen-provider-acme --include LICENSE
  capigen plugin package linux/amd64=provider.js darwin/arm64=provider.js -o release`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if req.Dir == "" {
				return misused("--output is empty")
			}
			req.Binaries = args
			written, err := pack.Write(cmd.Context(), req)
			if err != nil {
				return pluginError(err)
			}
			return a.write([]byte(strings.Join(written, "\n") + "\n"))
		},
	}
	flags := cmd.Flags()
	flags.StringVarP(&req.Dir, "output", "o", "dist", "write into `DIR`")
	flags.StringArrayVar(&req.Include, "include", nil, "add `FILE`, such as a license, to each archive")
	flags.StringVar(&req.Version, "version", "", "the `VERSION` that the binaries report; needed if none is for this system")
	_ = cmd.MarkFlagDirname("output")
	return cmd
}
