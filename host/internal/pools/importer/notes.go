package importer

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/host/internal/pools/dump"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// maxListed is the most names that a note lists.
const maxListed = 8

func list(names []string) string {
	if more := len(names) - maxListed; more > 0 {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:maxListed], ", "), more)
	}
	return strings.Join(names, ", ")
}

// summary says what has been imported.
func (im *importer) summary() []string {
	var names []string
	for _, p := range im.pools {
		names = append(names, p.name)
	}
	notes := []string{fmt.Sprintf("cluster %s on %s, OpenShift %s: %s in %s (%s)", im.infraID, im.Dump.Platform,
		cmp.Or(im.Dump.Release.String(), "of an unknown release"),
		diag.Count(len(im.sets), "MachineSet"), diag.Count(len(names), "pool"), list(names))}
	if len(im.pools) == 0 {
		notes = append(notes, "Hive's sets are the base, and stay out of Git: append your own pools to capigen.yaml")
	}
	if len(im.accepted) > 0 {
		notes = append(notes, "capigen.yaml lists the errors of the running sets under acceptWarnings: remove each line once you have mended it")
	}
	if a := im.autoscaler; a != nil && len(a.Tree.Get("metadata").Children) > 1 {
		notes = append(notes, "left out the labels and annotations of "+a.String()+": capigen.yaml has only its spec")
	}
	return notes
}

// leftOut says what is not imported, and why. c is nil if nothing is.
func leftOut(d *dump.Dump, c *cluster) (notes []string) {
	var wanted map[*dump.Object]*tree.Node
	if c != nil {
		wanted = c.wanted()
	}
	var reasons []string
	names := map[string][]string{}
	for _, o := range slices.Backward(d.Objects) { // MachineSets first
		if o.LeftOut == "" || wanted[o] != nil || c == nil && o.Kind != manifest.KindMachineSet {
			continue
		}
		reason := o.LeftOut
		if names[reason] == nil {
			reasons = append(reasons, reason)
		}
		names[reason] = append(names[reason], o.String())
	}
	for _, reason := range reasons {
		slices.Reverse(names[reason])
		notes = append(notes, fmt.Sprintf("left out %s, since %s", list(names[reason]), reason))
	}
	var others []string
	for _, kind := range slices.Sorted(maps.Keys(d.Others)) {
		others = append(others, fmt.Sprintf("%.80s (%d)", kind, d.Others[kind]))
	}
	if others != nil {
		notes = append(notes, "left out the objects of other kinds: "+list(others))
	}
	return notes
}
