package workdir

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

const likelyCause = ": the facts may be stale, or the installer a later patch release"

// compare reports how the installer's objects differ from capigen's, as those are before any pool adjusts them.
func (w Write) compare(theirs []*manifest.Object, ours twins) (found []diag.Diagnostic) {
	// The installer gives the spare replicas to zones at random, so only a pool's total counts.
	type total struct{ theirs, ours int }
	totals := map[string]total{}
	for _, o := range theirs {
		twin := ours.of(o)
		if twin == nil {
			found = append(found, w.differs(o.Path, "has "+o.String()+", which capigen does not write"+likelyCause, ""))
			continue
		}
		a := o.Root.Clone()
		b := cmp.Or(twin.Original, twin.Root).Clone()
		if o.Kind == manifest.KindMachineSet {
			sum := totals[twin.Pool]
			sum.theirs += a.MapAt("spec").Take("replicas").Int()
			sum.ours += b.MapAt("spec").Take("replicas").Int()
			totals[twin.Pool] = sum
		}
		renumber(a, o.Name, twin.Name)
		if lines := differences(twin, a, b); len(lines) > 0 {
			found = append(found, w.differs(o.Path, "has other values than capigen's "+twin.String()+likelyCause, strings.Join(lines, "\n")))
		}
	}
	for _, pool := range slices.Sorted(maps.Keys(totals)) {
		if sum := totals[pool]; sum.theirs != sum.ours {
			found = append(found, w.differs("openshift", fmt.Sprintf("has other values than capigen's for the sets of pool %q", pool),
				fmt.Sprintf("spec.replicas: was %d in all, is now %d", sum.theirs, sum.ours)))
		}
	}
	return found
}

// differences describes the fields in which two versions of o's content differ, as the
// API types would read them. It changes both, and shows no secret.
func differences(o *manifest.Object, theirs, ours *tree.Node) (lines []string) {
	const most = 20
	if ours.Get("status") == nil {
		theirs.Take("status")
	}
	for _, root := range []*tree.Node{theirs, ours} {
		root.Get("metadata").Take("namespace") // it is a part of how they were paired
		if o.Kind == manifest.KindSecret {
			normalizeFiles(root.Get("data"))
		}
		normalize(root)
		dropRandom(root, o.Chance)
	}
	for _, d := range manifest.Compare(theirs, ours) {
		lines = append(lines, describe(d, o.HasSecrets()))
	}
	if len(lines) > most {
		lines = append(lines[:most], fmt.Sprintf("and %d more", len(lines)-most))
	}
	return lines
}

// describe hides what may be secret. The installer's copy of the config can have
// passwords that capigen's lacks, and nothing marks those. So its text is shown only
// where capigen has text too, and never if it could be a URL with a login.
func describe(d manifest.Difference, hasSecrets bool) string {
	if hasSecrets {
		return d.Path
	}
	before := show(d.Before)
	if text := d.Before.Str(); text != "" && (d.After == nil || strings.Contains(text, "@")) {
		before = "set"
	}
	return fmt.Sprintf("%s: was %s, is now %s", d.Path, before, show(d.After))
}

func show(n *tree.Node) string {
	switch {
	case n == nil || n.Kind == tree.Null:
		return "absent"
	case n.Kind == tree.String:
		return fmt.Sprintf("%.120q", manifest.MaskLogins(n.Text))
	case n.Kind == tree.Map:
		return "a mapping"
	case n.Kind == tree.List:
		return fmt.Sprintf("a list of %d", len(n.Children))
	}
	return n.Text
}
