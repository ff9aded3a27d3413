package cli

import (
	"cmp"
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/capigen/capigen/host/internal/output/inventory"
	"github.com/capigen/capigen/host/internal/pipeline"
)

func (a *App) listCommand() *cobra.Command {
	var flags clusterFlags
	format := "table"
	cmd := &cobra.Command{
		Use:   "list [CONFIG]",
		Short: "List the machine pools of a cluster or a fleet",
		Long: `Print a row for each pool, with its zones, size, image and replicas, and the totals.

With --connect or --live, also count each pool's machines: all, those that are ready,
and those that are outdated, since their set has changed in more than the boot image.

` + connectHelp + "\n\n" + configHelp,
		Example: `  capigen list clusters/prod

  # What runs where, and what is still rolling out.
  capigen list -R clusters --connect
  capigen list -R clusters --live dumps --format csv > pools.csv`,
		RunE: func(cmd *cobra.Command, args []string) error { return a.list(cmd, args, &flags, a.listPrinter(format)) },
	}
	flags.live.addTo(cmd)
	choiceFlag(cmd, &format, "format", "how to print the pools", "table", "csv", "json")
	flags.addInputsTo(cmd)
	flags.addCommonTo(cmd, generatePace)
	a.emptyOutput[cmd] = func(format string) error { return a.listPrinter(format).Close(inventory.Totals{}, false) }
	return cmd
}

func (a *App) listPrinter(format string) inventory.Printer {
	switch format {
	case "csv":
		return inventory.NewCSV(stdout{a})
	case "json":
		return inventory.NewJSON(stdout{a})
	}
	return inventory.NewTable(stdout{a})
}

func (a *App) list(cmd *cobra.Command, args []string, flags *clusterFlags, printer inventory.Printer) error {
	var totals inventory.Totals
	if err := flags.live.check(cmd, argOr(args, 0, ""), flags.InFleet); err != nil {
		return cmp.Or(printer.Close(totals, false), err)
	}
	list := func(ctx context.Context, runner *pipeline.Runner, job pipeline.Job) outcome {
		listed, err := runner.List(ctx, job, flags.live.source)
		o := outcome{Report: listed.Report, err: err, size: len(listed.Pools)}
		if len(listed.Unlisted) > 0 {
			o.note = clusterName(job) + ": " + strings.Join(listed.Unlisted, "; ")
		}
		o.print = func() error {
			totals.Add(listed.Pools)
			for _, pool := range listed.Pools {
				if err := printer.Print(pool); err != nil {
					return err
				}
			}
			return nil
		}
		return o
	}
	status, err := a.runBatch(cmd, args, batch{flags: flags, printer: a.textPrinter(), work: list})
	closeErr := printer.Close(totals, err == nil && status == pipeline.Done)
	return cmp.Or(err, closeErr, exitWith(status))
}
