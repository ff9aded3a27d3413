package cli

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/pipeline"
	"github.com/capigen/capigen/host/internal/report"
)

// An outcome is the result of one cluster, waiting for its turn to be printed.
type outcome struct {
	pipeline.Report
	err error
	// print, if it is set and there is no error, prints the command's data: about size bytes.
	print func() error
	size  int
	// partlyDone has print called in spite of the error.
	partlyDone bool
	// speaks is set if print writes to stderr too.
	speaks bool
	// patch is printed even after an error. note is printed even in a fleet.
	patch, note string
}

func (a *App) printClusters(ctx context.Context, b *batch, tally *tally) error {
	if err := printAll(b.printer, b.warnings); err != nil {
		return err
	}
	bar := &progress{}
	if b.flags.InFleet && isTerminal(a.Stderr) && !a.verbose {
		bar.out = a.Stderr
	}
	defer bar.clear()
	showProgress := func(done int) {
		if b.flags.live.connects() && done < len(b.clusters) {
			bar.clear() // this line may stand for long, so it must be the latest
			bar.show("%d of %d clusters; waiting for %s", done, len(b.clusters), diag.Printable(filepath.Dir(b.clusters[done].config)))
		} else if done > 0 {
			bar.show("%d of %d clusters", done, len(b.clusters))
		}
	}
	showProgress(0)
	sharesTerminal := isTerminal(a.Stdout)
	return b.each(ctx, func(i int, o outcome) error {
		if o.err == nil {
			o.Warnings = append(o.Warnings, tally.add(o.Report)...)
		}
		if o.err != nil || len(o.Warnings) > 0 || o.note != "" || o.speaks || sharesTerminal && o.size > 0 {
			bar.clear()
		}
		defer showProgress(i + 1)
		if err := a.writePatch(o.patch); err != nil {
			return err
		}
		if o.err == nil {
			return a.printDone(b, o)
		}
		if o.partlyDone {
			if err := a.printDone(b, o); err != nil {
				return err
			}
		}
		return a.printStopped(b, tally, b.clusters[i], o.err)
	})
}

// printStopped prints why a cluster was refused, has failed or was skipped.
func (a *App) printStopped(b *batch, tally *tally, c cluster, err error) error {
	if e, ok := errors.AsType[*pipeline.Error](err); ok {
		tally.statuses[e.Status]++
		if b.stopped != nil {
			if err := b.stopped(c.config, e); err != nil {
				return err
			}
		}
		return printAll(b.printer, e.Diagnostics)
	}
	skip, ok := errors.AsType[*pipeline.Skip](err)
	if !ok {
		return usageError(err)
	}
	tally.skipped++
	if b.skipped != nil {
		if err := b.skipped(skip); err != nil {
			return err
		}
	}
	defer a.note("%s", skip)
	return printAll(b.printer, skip.Warnings)
}

func (a *App) printDone(b *batch, o outcome) error {
	if err := printAll(b.printer, o.Warnings); err != nil {
		return err
	}
	notes := o.Notes
	if o.InfraID.Value != "" {
		notes = slices.Insert(notes, 0, o.InfraID.String())
	}
	for _, note := range notes {
		if !b.flags.InFleet {
			a.note("%s", note)
		} else if a.verbose {
			a.note("%s: %s", o.Config, note)
		}
	}
	if o.note != "" {
		a.note("%s", o.note)
	}
	if o.print == nil {
		return nil
	}
	return o.print()
}

func printAll(printer report.Printer, diagnostics []diag.Diagnostic) error {
	for _, d := range diagnostics {
		if err := printer.Print(d); err != nil {
			return failed(err)
		}
	}
	return nil
}

// refuseWith prints the diagnostics that end a command, closes the printer, and returns the command's error.
func refuseWith(printer report.Printer, status pipeline.Status, diagnostics []diag.Diagnostic) error {
	if err := printAll(printer, diagnostics); err != nil {
		return err
	}
	if err := printer.Close(false); err != nil {
		return failed(err)
	}
	return exitWith(status)
}
