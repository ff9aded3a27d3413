package cli

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/spf13/cobra"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/output/outdir"
	"github.com/capigen/capigen/host/internal/plugin/scaffold"
)

func (a *App) pluginNewCommand() *cobra.Command {
	var sdkDir, modulePath string
	layout := scaffold.Minimal
	cmd := &cobra.Command{
		Use:   "new NAME [DIR]",
		Short: "Write a provider to start from",
		Long: "Write a Go module with a working provider for the platform NAME, a test and an example,\n" +
			"and run `go mod tidy` in it. DIR defaults to capigen-provider-NAME. No file is replaced.\n\n" +
			"The minimal layout is one file. The standard one is that of capigen's own providers: it has\n" +
			"the objects of both APIs from sdk/kube, releases, pool settings and discovery.",
		Example: `  capigen plugin new acme
  cd capigen-provider-acme
  go build
  capigen plugin test ./capigen-provider-acme
  capigen plugin install ./capigen-provider-acme

  capigen plugin new acme --layout standard`,
		Args: cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			module, err := scaffold.New(args[0], modulePath, layout)
			if err != nil {
				return misused("%w", err)
			}
			dir := argOr(args, 1, module.Binary())
			if dir == "" {
				return misused("DIR is empty")
			}
			if cmd.Flags().Changed("sdk") {
				if err := module.UseSDK(sdkDir); err != nil {
					return refused(err)
				}
			}
			if err := module.Write(dir); errors.Is(err, fs.ErrExist) {
				return refused(fmt.Errorf("%w; nothing was written", err))
			} else if err != nil {
				return failed(err)
			}
			a.note("wrote provider %s to %s; running `go mod tidy`", module.Name, dir)
			if err := scaffold.Tidy(cmd.Context(), dir); err != nil {
				return failed(err)
			}
			fmt.Fprintf(a.Stderr, "Next:\n  cd %s\n  %s\n  capigen plugin test ./%[3]s\n  capigen plugin install ./%[3]s\n",
				diag.Printable(outdir.ShellQuote(dir)), module.Build(), module.Binary())
			return nil
		},
	}
	choiceFlag(cmd, &layout, "layout", "how much to start with", scaffold.Minimal, scaffold.Standard)
	cmd.Flags().StringVar(&sdkDir, "sdk", "", "build with the SDK in the checkout at `PATH`, not the released one")
	cmd.Flags().StringVar(&modulePath, "module", "", "the Go module's `PATH` (default example.com/capigen-provider-NAME)")
	_ = cmd.MarkFlagDirname("sdk")
	return cmd
}
