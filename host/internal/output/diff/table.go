package diff

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A table says what changes in machines. Clusters share the row of a pool that changes alike.
type table struct {
	rows  []*row
	byKey map[string]*row
}

type row struct {
	clusters []string
	cells    []string
}

func (t *table) add(r Result) {
	for _, p := range r.Pools {
		name := codeSpan(p.Name)
		if p.Action != Changed {
			name += " (" + string(p.Action) + ")"
		}
		cells := []string{name, p.cell(p.Replicas), p.cell(p.Size), p.cell(p.Image), p.otherCell()}
		general := make([]string, len(cells)) // what is true of every cluster in the row
		for i, cell := range cells {
			general[i] = r.generalize(cell)
		}
		for i, v := range []Value{p.Replicas, p.Size, p.Image} {
			if !v.changes() {
				general[i+1] = "as before"
			}
		}
		t.row(strings.Join(general, "\n"), cells).add(r.Cluster, cells, general)
	}
}

func (t *table) row(key string, cells []string) *row {
	if t.byKey == nil {
		t.byKey = map[string]*row{}
	}
	if t.byKey[key] == nil {
		t.byKey[key] = &row{cells: cells}
		t.rows = append(t.rows, t.byKey[key])
	}
	return t.byKey[key]
}

// add adds a cluster. A cell in which it differs from the others becomes general.
func (r *row) add(cluster string, cells, general []string) {
	r.clusters = append(r.clusters, cluster)
	for i := range cells {
		if r.cells[i] != cells[i] {
			r.cells[i] = general[i]
		}
	}
}

func (p Pool) cell(v Value) string {
	switch {
	case v == Value{}:
		return ""
	case p.Action == Removed:
		return codeSpan(v.Before)
	case p.Action == Added || !v.changes():
		return codeSpan(v.After)
	}
	side := func(text string) string {
		if text == "" {
			return "none"
		}
		return codeSpan(text)
	}
	return side(v.Before) + " → **" + side(v.After) + "**"
}

func (p Pool) otherCell() string {
	const most = 4
	var lines []string
	for i, path := range slices.Sorted(maps.Keys(p.Other)) {
		if i == most {
			lines = append(lines, fmt.Sprintf("and %d more", len(p.Other)-most))
			break
		}
		lines = append(lines, codeSpan(path)+": "+p.cell(p.Other[path]))
	}
	return strings.Join(lines, "<br>")
}

// render returns the table, in about size bytes.
func (t *table) render(size budget) string {
	if len(t.rows) == 0 {
		return ""
	}
	var lines []string
	for _, r := range t.rows {
		lines = append(lines, tableRow(append([]string{list(r.clusters, budget(len(codeSpan(r.clusters[0]))+100))}, r.cells...)...))
	}
	shown := size.fitting(lines)
	text := tableRow("Cluster", "Pool", "Replicas", "Size", "Image", "Other") + "|---|---|---|---|---|---|\n" + strings.Join(shown, "") + "\n"
	if len(shown) < len(lines) {
		text += fmt.Sprintf("Rows that would not fit: %d.\n\n", len(lines)-len(shown))
	}
	return text
}
