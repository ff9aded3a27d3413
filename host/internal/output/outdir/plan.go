package outdir

import (
	"bytes"
	"io/fs"
	"maps"
	"slices"
)

const (
	publicMode  fs.FileMode = 0o666 // less the umask
	privateMode fs.FileMode = 0o600

	forceHint = "pass --force to go ahead all the same"
)

// A file is content for a path.
type file struct {
	path string
	data []byte
	mode fs.FileMode
}

// A plan is what a run will do to a folder.
type plan struct {
	// during is recorded first. It owns each file both as it is and as it will be,
	// so the next run can finish whatever part of this one was done.
	during, after *state
	writes        []file
	removals      []string
	unchanged     int
	// newlySecret are files that Git may have been given while they held no secret.
	newlySecret []string
	conflicts   Conflicts
}

func (f *folder) plan(before *state, req Request) (*plan, error) {
	p := &plan{after: &state{Version: stateVersion, Options: req.Options, Kustomization: before.Kustomization, Files: maps.Clone(before.Files)}}
	p.during = &state{Version: stateVersion, Options: req.Options, Files: maps.Clone(before.Files)}

	wanted := map[string]bool{kustomizationFile: true}
	for _, o := range req.Objects {
		wanted[o.Path] = true
		if err := f.planFile(p, before, req, o.Path, o.YAML(), entry{Kind: o.Kind, Secret: o.HasSecrets(), Sensitive: o.Sensitive}); err != nil {
			return nil, err
		}
	}
	for _, path := range slices.Sorted(maps.Keys(before.Files)) {
		if !wanted[path] && req.Options.has(path, before.Files[path]) {
			if err := f.planRemoval(p, path, before.Files[path], req.Force); err != nil {
				return nil, err
			}
		}
	}
	err := f.planKustomization(p, before, req)
	p.during.Kustomization = p.after.Kustomization
	return p, err
}

func (f *folder) planFile(p *plan, before *state, req Request, path string, data []byte, e entry) error {
	there, err := f.look(path)
	if err != nil {
		return err
	}
	mode := privateMode
	if !e.Secret {
		mode, e.SHA256 = publicMode, hash(data)
	}
	p.after.Files[path], p.during.Files[path] = e, e

	old, ours := before.Files[path]
	if e.Secret && !old.Secret && there.exists {
		p.newlySecret = append(p.newlySecret, path)
	}
	same := there.exists && there.mode.IsRegular() && bytes.Equal(withLF(there.data), data)
	conflict := Conflict{Path: f.Path(path), Hint: forceHint}
	switch {
	case same && (!e.Secret || there.mode.Perm() == privateMode):
		p.unchanged++
		return nil
	case there.mode.IsDir():
		conflict.Summary, conflict.Hint = "is a folder, where capigen needs a file", "move it away"
	case same || !there.exists || req.Force:
	case !there.mode.IsRegular():
		conflict.Summary = "is a symbolic link or a special file, which capigen would replace"
	case !ours:
		conflict.Summary = "was not written by capigen, and would be replaced"
	case !old.owns(there.data):
		conflict.Summary = "was edited since capigen wrote it, and the edit would be lost"
	}
	if conflict.Summary != "" {
		p.conflicts = append(p.conflicts, conflict)
	}

	p.writes = append(p.writes, file{path, data, mode})
	switch {
	case old.Secret: // it stays one until it is replaced
		e = entry{Kind: e.Kind, Secret: true, Sensitive: slices.Concat(old.Sensitive, e.Sensitive)}
	case there.exists && !e.Secret:
		e.Replaces = hash(there.data)
	}
	p.during.Files[path] = e
	return nil
}

func (f *folder) planRemoval(p *plan, path string, old entry, force bool) error {
	there, err := f.look(path)
	if err != nil {
		return err
	}
	delete(p.after.Files, path)
	switch {
	case !there.exists || !there.mode.IsRegular(): // ours is gone
		return nil
	case old.owns(there.data):
	case force:
		old.Replaces = hash(there.data)
		p.during.Files[path] = old
	default:
		p.conflicts = append(p.conflicts, Conflict{Path: f.Path(path), Summary: "is no longer needed, but was edited since capigen wrote it", Hint: "remove it, or " + forceHint})
	}
	p.removals = append(p.removals, path)
	return nil
}
