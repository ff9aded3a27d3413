package inventory

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/report"
)

// A Printer prints a run's pools.
type Printer = report.Listing[Pool, Totals]

// NewJSON returns a printer of one document.
func NewJSON(out io.Writer) Printer { return report.NewJSONListing[Pool, Totals](out, "pools") }

// NewCSV returns a printer of a header, with the keys of the JSON, and a row for each pool.
// It has no row of totals, which a spreadsheet would add to its own sums.
func NewCSV(out io.Writer) Printer {
	header := []string{
		"cluster", "platform", "release", "pool", "zones", "size", "image",
		"replicas", "minReplicas", "maxReplicas", "machines", "ready", "outdated", "cpus", "memoryMiB",
	}
	return &csvPrinter{out: out, rows: [][]string{header}}
}

type csvPrinter struct {
	out  io.Writer
	rows [][]string
}

func (c *csvPrinter) Print(p Pool) error {
	var row []string
	for _, text := range []string{p.Dir, p.Platform, p.Release, p.Name, strings.Join(p.Zones, " "), p.Size, p.Image} {
		row = append(row, spreadsheetText(text))
	}
	for _, n := range []*int{p.Replicas, p.MinReplicas, p.MaxReplicas, p.Machines, p.Ready, p.Outdated, p.CPUs, p.MemoryMiB} {
		row = append(row, number(n))
	}
	c.rows = append(c.rows, row)
	return nil
}

func (c *csvPrinter) Close(Totals, bool) error { return csv.NewWriter(c.out).WriteAll(c.rows) }

// spreadsheetText puts an apostrophe before what a spreadsheet would run as a formula,
// or would read as a number and then show otherwise, as it does 4.20 and 007.
func spreadsheetText(text string) string {
	text = diag.Printable(text)
	value := strings.TrimSpace(text)
	isFormula := strings.IndexAny(value, "=+-@") == 0
	n, err := strconv.ParseFloat(value, 64)
	if isFormula || err == nil && strconv.FormatFloat(n, 'g', 15, 64) != value {
		return "'" + text
	}
	return text
}

// number returns "" for one that is not known.
func number(n *int) string {
	if n == nil {
		return ""
	}
	return strconv.Itoa(*n)
}
