package outdir

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"slices"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/host/internal/output/dirlock"
)

// A LastRun is what a directory remembers of the run that wrote it.
type LastRun struct {
	Options
	// HasFiles says that it has left any.
	HasFiles bool
	// Kustomization chooses what kustomization.yaml lists. It is nil if there is none.
	Kustomization *manifest.Selection
}

// LastRun returns the zero value if there is no such directory, or no run has written to it.
func (m *Manager) LastRun(ctx context.Context, at Location) (last LastRun, err error) {
	err = m.inspect(ctx, at, func(_ *directory, s *state) error {
		last = LastRun{Options: s.Options, HasFiles: len(s.Files) > 0, Kustomization: s.Kustomization}
		return nil
	})
	return last, err
}

// Contents is what a directory has for a run to deal with.
type Contents struct {
	// Manifests are those that the run would replace, remove or find up to date, in the order of their paths.
	Manifests []Manifest
	// Dropped are others, which it would give up.
	Dropped []Dropped
	// Written says that the directory has a cluster's files, whether or not the run covers them.
	Written bool
}

// A Dropped manifest is one that a run would give up, in one way or both.
type Dropped struct {
	Manifest
	// Uncovered says that the run would be refused until the file is deleted.
	Uncovered bool
	// Unlisted says that it would leave kustomization.yaml.
	Unlisted bool
}

// Read returns what [Manager.Write] would deal with, and warnings of stray secrets.
func (m *Manager) Read(ctx context.Context, at Location, req Request) (contents Contents, warnings []diag.Diagnostic, err error) {
	err = m.inspect(ctx, at, func(d *directory, s *state) error {
		git, err := m.findSecrets(ctx, d, s, req.Objects)
		if err != nil {
			return err
		}
		warnings = strayWarnings(at, git.secrets)
		contents, err = d.contents(s, git, req)
		return err
	})
	return contents, warnings, err
}

func (d *directory) contents(s *state, git *checkout, req Request) (contents Contents, err error) {
	read := func(path string) (Manifest, error) {
		current, err := d.readFile(path)
		m := newManifest(path, s.Files[path], current)
		m.Secret = m.Secret || git.secrets[path]
		return m, err
	}
	paths := map[string]bool{}
	for _, o := range req.Objects {
		paths[o.Path] = true
	}
	for o := range s.manifests() {
		if paths[o.Path] || req.Options.Has(o) {
			paths[o.Path] = true
			continue
		}
		m, err := read(o.Path)
		if err != nil {
			return contents, err
		}
		uncovered := !req.Partial && !req.Options.Covers(o)
		listed := s.Kustomization != nil && s.Kustomization.Has(o)
		unlisted := listed && (uncovered || req.Kustomization != nil && !req.Kustomization.Has(o))
		if dropped := (Dropped{m, uncovered && !m.Absent, unlisted}); dropped.Uncovered || dropped.Unlisted {
			contents.Dropped = append(contents.Dropped, dropped)
		}
	}
	for _, path := range slices.Sorted(maps.Keys(paths)) {
		m, err := read(path)
		if err != nil {
			return contents, err
		}
		if !m.Absent || s.Files[path].Secret {
			contents.Manifests = append(contents.Manifests, m)
		}
	}
	contents.Written = len(s.Files)+len(contents.Manifests) > 0
	return contents, nil
}

// inspect calls read, unless there is no such directory, while no run writes to it.
func (m *Manager) inspect(ctx context.Context, at Location, read func(*directory, *state) error) error {
	d, err := m.open(ctx, at, dirlock.Shared)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	defer d.close()
	s, _, err := d.readState()
	if err != nil {
		return err
	}
	return read(d, s)
}
