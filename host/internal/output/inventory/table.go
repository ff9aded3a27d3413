package inventory

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/capigen/capigen/host/internal/diag"
)

// NewTable returns a printer of columns for people. It leaves out those that no pool has a value for.
func NewTable(out io.Writer) Printer { return &table{out: out} }

type table struct {
	out   io.Writer
	pools []Pool
}

type column struct {
	title string
	cell  func(Pool) string
}

// columns end with the two that can be long.
var columns = []column{
	{"CLUSTER", func(p Pool) string { return p.Dir }},
	{"PLATFORM", func(p Pool) string { return p.Platform }},
	{"RELEASE", func(p Pool) string { return p.Release }},
	{"POOL", func(p Pool) string { return p.Name }},
	{"SIZE", func(p Pool) string { return p.Size }},
	{"CPUS", func(p Pool) string { return number(p.CPUs) }},
	{"MEMORY", func(p Pool) string { return memory(p.MemoryMiB) }},
	{"REPLICAS", func(p Pool) string { return p.wanted() }},
	{"MACHINES", func(p Pool) string { return number(p.Machines) }},
	{"READY", func(p Pool) string { return number(p.Ready) }},
	{"OUTDATED", func(p Pool) string { return number(p.Outdated) }},
	{"ZONES", func(p Pool) string { return strings.Join(p.Zones, ",") }},
	{"IMAGE", func(p Pool) string { return p.Image }},
}

func (t *table) Print(p Pool) error {
	t.pools = append(t.pools, p)
	return nil
}

func (t *table) Close(totals Totals, complete bool) error {
	if totals.Clusters == 0 {
		return nil
	}
	var text strings.Builder
	t.writeRows(&text)
	fmt.Fprintf(&text, "In all: %s.\n", totals)
	if !complete {
		text.WriteString("That leaves out the clusters that could not be listed.\n")
	}
	_, err := io.WriteString(t.out, text.String())
	return err
}

func (t *table) writeRows(text *strings.Builder) {
	if len(t.pools) == 0 {
		return
	}
	rows := make([][]string, 1+len(t.pools))
	for _, c := range columns {
		if !slices.ContainsFunc(t.pools, func(p Pool) bool { return c.cell(p) != "" }) {
			continue
		}
		rows[0] = append(rows[0], c.title)
		for i, p := range t.pools {
			rows[1+i] = append(rows[1+i], cmp.Or(diag.Printable(c.cell(p)), "-"))
		}
	}
	aligned := tabwriter.NewWriter(text, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		fmt.Fprintln(aligned, strings.Join(row, "\t"))
	}
	_ = aligned.Flush() // a Builder takes any text
	text.WriteString("\n")
}

// wanted returns a number, or a range such as 2-8.
func (c Counts) wanted() string {
	if c.MaxReplicas != nil {
		return number(c.MinReplicas) + "-" + number(c.MaxReplicas)
	}
	return number(c.Replicas)
}

func memory(mib *int) string {
	switch {
	case mib == nil:
		return ""
	case *mib%1024 == 0:
		return strconv.Itoa(*mib/1024) + "Gi"
	}
	return strconv.Itoa(*mib) + "Mi"
}

// String returns the totals on one line.
func (t Totals) String() string {
	var parts []string
	add := func(name, value string) {
		if value != "" {
			parts = append(parts, name+" "+value)
		}
	}
	add("clusters", number(&t.Clusters))
	add("pools", number(&t.Pools))
	add("replicas", t.wanted())
	add("machines", number(t.Machines))
	add("ready", number(t.Ready))
	add("outdated", number(t.Outdated))
	if t.CPUs > 0 {
		add("CPUs", number(&t.CPUs))
		add("memory", memory(&t.MemoryMiB))
	}
	line := strings.Join(parts, ", ")
	if t.Uncounted > 0 {
		line += fmt.Sprintf("; machines whose CPUs and memory are not known: %d", t.Uncounted)
	}
	return line
}
