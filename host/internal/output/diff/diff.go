// Package diff compares the objects in an output directory with those that would
// replace them, and says which changes are dangerous on a running cluster.
package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/capigen/capigen/host/internal/output/outdir"
	"github.com/capigen/capigen/sdk/driver"
)

// An Action is what would happen to an object.
type Action string

// The actions.
const (
	Added   Action = "added"
	Changed Action = "changed"
	Removed Action = "removed"
)

// A Change is one object that differs.
type Change struct {
	Action Action
	// Object is Kind/name, or the path of a file that holds no object.
	Object string
	// Path is the object's file; the new one, if it has two.
	Path string
	// Patch is a unified diff with secrets masked. It may be empty, and Note then says why.
	Patch string
	Note  string
	// Danger says what applying the change would do to a running cluster, if that is not routine.
	Danger string
}

// A Result is how a directory differs from what would be written to it.
type Result struct {
	Changes   []Change
	Unchanged int
	// Unknown counts the objects whose files hold secrets and are not in this checkout.
	Unknown int
}

// Compare pairs objects by their identities, since their files' names shift with
// their number. The paths in patches start with the prefix.
func Compare(manifests []outdir.Manifest, objects []*driver.Object, prefix string) Result {
	var result Result
	wanted := make(map[string]*driver.Object, len(objects))
	for _, o := range objects {
		wanted[o.Path] = o
	}
	old := map[driver.Identity]*driver.Object{}
	for _, m := range manifests {
		successor := wanted[m.Path]
		switch {
		case m.Absent && (successor == nil || successor.HasSecrets()):
			delete(wanted, m.Path)
			result.Unknown++
			continue
		case m.Absent:
			continue
		case successor != nil && m.Holds(successor):
			delete(wanted, m.Path)
			result.Unchanged++
			continue
		}
		o, err := driver.ReadObject(m.Path, m.Data)
		if err == nil && m.Secret && o.Kind != "Secret" && len(m.Sensitive) == 0 {
			err = fmt.Errorf("it holds a secret in an unknown field of the %s", o.Kind)
		}
		if err != nil {
			delete(wanted, m.Path)
			result.Changes = append(result.Changes, unreadable(prefix+m.Path, successor, err))
			continue
		}
		if o.Sensitive = m.Sensitive; old[o.Identity] != nil {
			result.Changes = append(result.Changes, compare(old[o.Identity], nil, prefix))
		}
		old[o.Identity] = o
	}
	for _, o := range objects {
		if wanted[o.Path] != nil {
			result.Changes = append(result.Changes, compare(old[o.Identity], o, prefix))
			delete(old, o.Identity)
		}
	}
	for _, o := range old {
		result.Changes = append(result.Changes, compare(o, nil, prefix))
	}
	slices.SortFunc(result.Changes, func(a, b Change) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), strings.Compare(string(b.Action), string(a.Action)))
	})
	return result
}

// unreadable shows nothing of a file in which secrets could not be found and masked.
func unreadable(path string, successor *driver.Object, err error) Change {
	c := Change{Action: Removed, Object: path, Path: path, Note: "the file is not shown, since it cannot be read: " + err.Error()}
	if successor != nil {
		c.Action, c.Object = Changed, successor.String()
	}
	return c
}

// compare describes the change between two versions of an object. One may be nil.
func compare(before, after *driver.Object, prefix string) Change {
	o := cmp.Or(after, before)
	c := Change{Action: Changed, Object: o.String(), Path: prefix + o.Path, Danger: danger(before, after)}
	from, to := "/dev/null", "/dev/null"
	if before == nil {
		c.Action = Added
	} else {
		from = "a/" + prefix + before.Path
	}
	if after == nil {
		c.Action = Removed
	} else {
		to = "b/" + prefix + after.Path
	}

	beforeText, afterText := driver.Masked(before, after)
	c.Patch = udiff.Unified(driver.Printable(from), driver.Printable(to), beforeText, afterText)
	if c.Action != Changed {
		return c
	}
	switch {
	case before.Path != after.Path:
		c.Note = "moved from " + prefix + before.Path
	case c.Patch == "" && before.Field("") == after.Field(""):
		c.Note = "the file differs only in its layout or comments"
	case c.Patch == "":
		c.Note = "a secret has changed"
	}
	return c
}
