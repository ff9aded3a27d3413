package cli

import (
	"bytes"
	"fmt"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/capigen/capigen/host/internal/providers"
	"github.com/capigen/capigen/sdk/driver"
)

func (a *App) pluginCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "plugin", Short: "List, install, write and test providers"}
	cmd.AddCommand(a.pluginListCommand())
	return cmd
}

func (a *App) pluginListCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "list",
		Short: "List the providers that capigen finds",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			runner := a.newRunner(cmd.Context(), providers.DefaultTimeout)
			defer runner.Providers.Close()
			var out bytes.Buffer
			table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
			fmt.Fprintln(table, "NAME\tVERSION\tPATH")
			for _, binary := range runner.Finder.All() {
				version := "?"
				if p, err := runner.Providers.Describe(cmd.Context(), binary); err == nil {
					version = p.Version()
				}
				fmt.Fprintf(table, "%s\t%s\t%s\n", binary.Name, version, driver.Printable(binary.Path))
			}
			_ = table.Flush() // a Buffer does not fail
			return a.write(out.Bytes())
		},
	}
}
