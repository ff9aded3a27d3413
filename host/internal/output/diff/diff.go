// Package diff compares a cluster's objects with those that would replace them, and
// says which changes are dangerous on a running cluster. A [Result] holds no secret.
package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/host/internal/yamltext"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// An Action is what would happen to an object, a pool or a cluster.
type Action string

// The actions.
const (
	Added     Action = "added"
	Changed   Action = "changed"
	Removed   Action = "removed"
	Unchanged Action = "unchanged"
	// Skipped is for a cluster that was not compared, by the user's choice.
	Skipped Action = "skipped"
	// Failed is for a running cluster that could not be compared.
	Failed Action = "failed"
)

// A Change is one object that differs.
type Change struct {
	Action Action `json:"action"`
	// Object is Kind/name.
	Object string `json:"object"`
	// Path is the object's file; the new one, if it has two.
	Path string `json:"path,omitempty"`
	// Dangers say what is not routine about applying the change to a running cluster.
	Dangers []Danger `json:"dangers,omitempty"`
	// Notes say what else the patch does not show.
	Notes []string `json:"notes,omitempty"`
	// Fields are those that differ, if the object is changed.
	Fields []Field `json:"fields,omitempty"`
	// Patch is a diff of lines. It may be empty, and a note then says why.
	Patch string `json:"patch,omitempty"`

	// peers names a pool's object by its pool, which unlike its name is the same in every region.
	peers string
}

// A Result is how one version of a cluster differs from another.
type Result struct {
	// Cluster and InfraID are for the caller to fill in.
	Cluster string `json:"cluster"`
	InfraID string `json:"infraID,omitempty"`

	Action Action `json:"action"`
	// Dangers and Notes are about no one change. A note is no difference.
	Dangers []Danger `json:"dangers,omitempty"`
	Notes   []string `json:"notes,omitempty"`
	// Errors say why a cluster has Failed.
	Errors []diag.Diagnostic `json:"errors,omitempty"`
	// Pools are those whose machines change.
	Pools     []Pool   `json:"pools,omitempty"`
	Changes   []Change `json:"changes,omitempty"`
	Unchanged int      `json:"unchanged"`
	// Unknown counts the files with secrets that were written but are not there to compare.
	Unknown int `json:"notCompared,omitempty"`

	// prefix starts the changes' paths.
	prefix string
}

const movedFrom = "moved from "

// Objects compares two versions of a cluster. It pairs objects by their identities,
// since their files' names shift with their number. Paths get the prefix.
func Objects(before, after []*manifest.Object, prefix string) Result {
	result := compare(pairUp(before, after), func(p *pair, c *Change) {
		c.Path = prefix + p.object().Path
		c.Patch = p.patch("a/"+prefix+cmp.Or(p.before, p.after).Path, "b/"+c.Path)
		if p.moves() {
			c.Notes = []string{movedFrom + prefix + p.before.Path}
		} else if c.Patch == "" {
			c.Notes = []string{"a secret has changed"}
		}
	})
	result.prefix = prefix
	result.sort()
	return result
}

// compare finds the changes. describe gives each its patch, and its first notes.
func compare(pairs []*pair, describe func(*pair, *Change)) Result {
	changed := slices.DeleteFunc(slices.Clone(pairs), func(p *pair) bool { return p.action() == Unchanged })
	result := Result{Action: Unchanged, Unchanged: len(pairs) - len(changed)}
	if len(changed) == 0 {
		return result
	}
	pools := findPools(pairs)
	result.Action, result.Pools = Changed, pools.changes()
	for _, p := range changed {
		o := p.object()
		c := Change{Action: p.action(), Object: o.String(), Fields: p.fields()}
		describe(p, &c)
		c.Dangers = dangers(p)
		c.Notes = append(c.Notes, notes(p)...)
		if set := pools.setOf(o); set != nil && o.Kind != kindControlPlane {
			c.peers = o.Kind + " of " + set.pool.name
			c.Dangers = slices.Concat(c.Dangers, set.scaleDangers(p), set.protectionDangers(p))
			c.Notes = append(c.Notes, set.scaleNotes(p)...)
		}
		result.Changes = append(result.Changes, c)
	}
	return result
}

// Size is about the bytes that the result takes.
func (r Result) Size() (size int) {
	for _, c := range r.Changes {
		size += 2 * len(c.Patch) // the fields repeat it
	}
	return size
}

func (r *Result) sort() {
	slices.SortFunc(r.Changes, func(a, b Change) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), cmp.Compare(b.Action, a.Action))
	})
}

// patch returns a unified diff with the two labels.
func (p *pair) patch(from, to string) string {
	label := func(name string, o *manifest.Object) string {
		if o == nil {
			return "/dev/null"
		}
		return diag.Printable(name)
	}
	before, after := p.masked()
	return udiff.Unified(label(from, p.before), label(to, p.after), asYAML(before), asYAML(after))
}

func asYAML(root *tree.Node) string {
	if root == nil {
		return ""
	}
	return string(yamltext.Of(root))
}
