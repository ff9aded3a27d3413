package outdir

import (
	"bytes"
	"io/fs"
	"maps"
	"slices"

	"github.com/capigen/capigen/host/internal/diag"
)

const (
	publicMode  fs.FileMode = 0o666 // less the umask
	privateMode fs.FileMode = 0o600
)

// A file is content for a path. One with no data is to be removed.
type file struct {
	path string
	data []byte
	mode fs.FileMode
}

// A plan is what a run will do to a directory.
type plan struct {
	*directory
	Request
	// during is recorded first. It owns each file both as it is and as it will be,
	// so the next run can finish whatever part of this one was done.
	before, during, after *state

	writes, removals []file
	unchanged        int
	previous         []Manifest
	git              *checkout

	conflicts Conflicts
	warnings  []diag.Diagnostic
}

func newPlan(d *directory, before *state, git *checkout, req Request) (*plan, error) {
	next := func() *state {
		return &state{Options: req.Options, Files: maps.Clone(before.Files)}
	}
	p := &plan{directory: d, Request: req, before: before, during: next(), after: next(), git: git}
	wanted := map[string]bool{}
	for _, o := range req.Objects {
		wanted[o.Path] = true
		e := entry{
			Kind: o.Kind, Secret: o.HasSecrets(), Sensitive: o.Sensitive,
			Pool: req.Options.Settings && hasPoolPath(o), PoolName: o.Pool, Protect: o.Protected,
		}
		if err := p.write(o.Path, o.YAML(), e); err != nil {
			return nil, err
		}
	}
	for o := range before.manifests() {
		if !wanted[o.Path] && req.Options.Has(o) {
			if err := p.remove(o.Path); err != nil {
				return nil, err
			}
		}
	}
	if err := p.checkUncovered(wanted); err != nil {
		return nil, err
	}
	p.checkSettings()
	return p, p.kustomize()
}

func (p *plan) refuse(path, summary, hint string) {
	p.conflicts = append(p.conflicts, inTheWay(p.Path(path), summary, hint)...)
}

func (p *plan) warn(path string, code diag.Code, summary, hint string) {
	p.warnings = append(p.warnings, diag.Warning(p.Path(path), code, summary, hint))
}

func (p *plan) write(path string, data []byte, e entry) error {
	current, err := p.readFile(path)
	if err != nil {
		return err
	}
	mode := privateMode
	if !e.Secret {
		mode, e.SHA256 = publicMode, hash(data)
	}
	p.after.Files[path], p.during.Files[path] = e, e

	p.adopt(path, current)
	p.remember(path, current)
	old := p.before.Files[path]
	same := bytes.Equal(withLF(current.data), data)
	if same && (!e.Secret || current.mode == privateMode) {
		p.unchanged++
		return nil
	}
	if current.mode.IsDir() {
		p.refuse(path, "is a directory, where capigen needs a file", "move it away")
	} else if current.exists && !same && !p.Force {
		p.protect(path, current)
	}

	p.writes = append(p.writes, file{path, data, mode})
	switch {
	case old.Secret: // it stays one until it is replaced
		e.Secret, e.SHA256 = true, ""
		e.Sensitive = slices.Concat(old.Sensitive, e.Sensitive)
	case current.exists && !e.Secret:
		e.Replaces = hash(current.data)
	}
	p.during.Files[path] = e
	return nil
}

// remember keeps a manifest as the run has found it.
func (p *plan) remember(path string, current onDisk) {
	if current.isRegular() && path != kustomizationFile {
		p.previous = append(p.previous, newManifest(path, p.before.Files[path], current))
	}
}

// adopt takes back a stray secret in the place of a file that the run writes.
func (p *plan) adopt(path string, current onDisk) {
	if !p.git.secrets[path] {
		return
	}
	p.git.secrets[path] = false
	if _, listed := p.before.Files[path]; !listed && current.mode == privateMode {
		p.before.Files[path] = entry{Secret: true}
	}
}

// protect refuses to replace a file that is not as capigen left it.
func (p *plan) protect(path string, current onDisk) {
	const hint = "pass --force to replace it"
	switch old, ours := p.before.Files[path]; {
	case !current.isRegular():
		p.refuse(path, "is a symbolic link or a special file, which capigen would replace", hint)
	case !ours:
		p.refuse(path, "was not written by capigen, and would be replaced", hint)
	case !old.owns(current.data):
		p.refuse(path, "was edited since capigen wrote it, and the edit would be lost", hint)
	}
}

func (p *plan) remove(path string) error {
	delete(p.after.Files, path)
	current, err := p.readFile(path)
	if !current.isRegular() || err != nil {
		return err
	}
	p.remember(path, current)
	if old := p.before.Files[path]; !old.owns(current.data) {
		if !p.Force {
			p.refuse(path, "is no longer needed, but was edited since capigen wrote it", "remove it, or pass --force")
		}
		old.Replaces = hash(current.data)
		p.during.Files[path] = old
	}
	p.removals = append(p.removals, file{path: path})
	if p.git.secrets[path] {
		p.git.secrets[path] = false
	}
	return nil
}
