package diff

import (
	"slices"

	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/host/internal/output/outdir"
)

// Compare compares an output directory with the objects that would be written to it.
// Paths get the prefix.
func Compare(dir outdir.Contents, objects []*manifest.Object, prefix string) Result {
	byPath := make(map[string]*manifest.Object, len(objects))
	for _, o := range objects {
		byPath[o.Path] = o
	}
	var before []*manifest.Object
	var files Result // what only the files can tell
	skipped := map[*manifest.Object]bool{}
	for _, m := range dir.Manifests {
		successor := byPath[m.Path]
		if m.Absent {
			if successor == nil || successor.HasSecrets() {
				skipped[successor] = true
				files.Unknown++
			}
			continue
		}
		o, err := read(m, successor)
		if err != nil {
			skipped[successor] = true
			files.Changes = append(files.Changes, unreadable(prefix+m.Path, successor, err))
			continue
		}
		if p := (pair{before: o, after: successor}); successor != nil && o != successor && !p.differs() {
			note := "the file differs only in its layout or comments"
			files.Changes = append(files.Changes, Change{Action: Changed, Object: o.String(), Path: prefix + m.Path, Notes: []string{note}})
			files.Unchanged-- // Objects counts it
		}
		before = append(before, o)
	}

	after := slices.DeleteFunc(slices.Clone(objects), func(o *manifest.Object) bool { return skipped[o] })
	r := Objects(before, after, prefix)
	r.Changes = append(r.Changes, files.Changes...)
	r.Unchanged += files.Unchanged
	r.Unknown = files.Unknown
	for _, m := range dir.Dropped {
		r.Changes = append(r.Changes, dropped(prefix+m.Path, m))
	}
	r.sort()
	if len(r.Changes) > 0 {
		r.Action = Changed
		if !dir.Written { // a new cluster has nothing to harm
			r.asWhole(Added)
		}
	}
	return r
}

// Deleted is [Compare] for the output directory of a cluster that is gone.
func Deleted(dir outdir.Contents, prefix string) Result {
	r := Compare(dir, nil, prefix)
	r.asWhole(Removed, Danger{"cluster-removed", "the cluster is removed: deleting its objects from a running cluster deletes its machines"})
	return r
}

// asWhole puts the cluster's own action and dangers in place of its objects' dangers.
func (r *Result) asWhole(action Action, dangers ...Danger) {
	r.Action, r.Dangers = action, dangers
	for i := range r.Changes {
		r.Changes[i].Dangers = nil
	}
}

// read returns the manifest's object, which is the successor itself if the file is up to date.
func read(m outdir.Manifest, successor *manifest.Object) (*manifest.Object, error) {
	if successor != nil && m.Holds(successor) {
		return successor, nil
	}
	return m.Object()
}

// dropped is the change of a file that is no longer compared, or no longer applied.
func dropped(path string, m outdir.Dropped) Change {
	c := Change{Action: Removed, Object: path, Path: path}
	if o, err := m.Object(); err == nil {
		c.Object = o.String()
	}
	if m.Uncovered {
		c.Dangers = append(c.Dangers, Danger{"not-covered",
			"`only` or `kinds` no longer cover a file: no edit of it is noticed, and `generate` refuses to run until it is deleted"})
	}
	if m.Unlisted {
		c.Dangers = append(c.Dangers, Danger{"leaves-kustomization",
			"an object leaves kustomization.yaml: a tool that prunes deletes it from the cluster"})
	}
	return c
}

// unreadable shows nothing of a file in which secrets could not be found and masked.
func unreadable(path string, successor *manifest.Object, err error) Change {
	c := Change{Action: Removed, Object: path, Path: path, Notes: []string{"the file is not shown: " + err.Error()}}
	if successor != nil {
		c.Action, c.Object = Changed, successor.String()
	}
	return c
}
