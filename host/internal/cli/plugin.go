package cli

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/plugin/launch"
	"github.com/capigen/capigen/host/internal/plugin/locate"
	"github.com/capigen/capigen/host/internal/plugin/lockfile"
	"github.com/capigen/capigen/host/internal/plugin/supervisor"
)

func (a *App) pluginCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "plugin", Short: "Install, write and publish providers"}
	cmd.AddCommand(
		a.pluginListCommand(), a.pluginInstallCommand(), a.pluginRemoveCommand(),
		a.pluginNewCommand(), a.pluginTestCommand(), a.pluginDocsCommand(), a.pluginPackageCommand(),
	)
	return cmd
}

func (a *App) pluginListCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "list",
		Short: "List the providers that capigen finds",
		Long: `List every copy of every provider, as a config in the current directory would find it.

  active    the copy that runs
  shadowed  another copy is found first
  refused   it does not match its pin in capigen.lock, and is not started
  missing   capigen.lock pins it, and no copy matches
  broken    it does not start`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.listPlugins(cmd.Context()) },
	}
}

// The statuses of `plugin list`.
const (
	statusActive   = "active"
	statusShadowed = "shadowed"
	statusRefused  = "refused"
	statusMissing  = "missing"
	statusBroken   = "broken"
)

// A pluginRow is a line of `plugin list`.
type pluginRow struct {
	locate.Copy
	version, status string
	failure         error
}

func (a *App) listPlugins(ctx context.Context) error {
	runner := a.newRunner(ctx, launch.HandshakeTimeout)
	defer runner.Providers.Close()
	runner.Providers.Attached = nil // the list is of files
	pins, err := runner.Finder.Lock(".")
	if err != nil {
		return refused(err)
	}
	rows := pluginRows(runner.Finder, pins)
	askVersions(ctx, runner.Providers, rows)

	var out bytes.Buffer
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "NAME\tVERSION\tSTATUS\tPIN\tPATH")
	for _, row := range rows {
		pin := cmp.Or(pins.Pins[row.Name].Version, "-")
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", row.Name, diag.Printable(cmp.Or(row.version, "?")), row.status,
			diag.Printable(pin), diag.Printable(cmp.Or(row.Path, "-")))
	}
	_ = table.Flush() // a Buffer does not fail
	if err := a.write(out.Bytes()); err != nil {
		return err
	}
	for _, row := range rows {
		if row.failure != nil {
			a.note("%s", strings.TrimSuffix(row.failure.Error()+"; "+diag.Hint(row.failure), "; "))
		}
	}
	if pins.Path != "" {
		a.note("the pins are those of %s", pins.Path)
	}
	return nil
}

// pluginRows settles each copy's status without running any.
func pluginRows(finder *locate.Finder, pins lockfile.File) []pluginRow {
	var rows []pluginRow
	names := slices.Concat(finder.Names(), pins.Names())
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		active, err := finder.Find(name, ".")
		if err != nil {
			row := pluginRow{version: pins.Pins[name].Version, status: statusMissing, failure: err}
			row.Name = name
			rows = append(rows, row)
		}
		for _, found := range finder.Copies(name) {
			row := pluginRow{Copy: found, status: statusShadowed}
			if found.Binary == active {
				row.status = statusActive
			} else if !finder.Allows(pins, found.Binary) {
				row.status = statusRefused
			}
			if found.Stored != nil {
				row.version = found.Stored.Version
			}
			rows = append(rows, row)
		}
	}
	return rows
}

// askVersions starts the active copies, and the shadowed ones whose version is not
// known: all at once, so that those that hang cost one timeout between them.
func askVersions(ctx context.Context, providers *supervisor.Supervisor, rows []pluginRow) {
	var asking sync.WaitGroup
	for i := range rows {
		if row := &rows[i]; row.status == statusActive || row.status == statusShadowed && row.version == "" {
			asking.Go(func() {
				if p, err := providers.Describe(ctx, row.Binary); err == nil {
					row.version = p.Version()
				} else {
					row.status, row.failure = statusBroken, err
				}
			})
		}
	}
	asking.Wait()
}
