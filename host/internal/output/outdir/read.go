package outdir

import (
	"bytes"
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
	// HasFiles says that it has left any, and HasKustomization that kustomization.yaml is one.
	HasFiles, HasKustomization bool
}

// LastRun returns the zero value if there is no such directory, or no run has written to it.
func (m *Manager) LastRun(ctx context.Context, at Location) (last LastRun, err error) {
	err = m.inspect(ctx, at, func(_ *directory, s *state) error {
		last = LastRun{Options: s.Options, HasFiles: len(s.Files) > 0, HasKustomization: s.Kustomization != nil}
		return nil
	})
	return last, err
}

// Contents is what a directory has for a run to deal with.
type Contents struct {
	// Manifests are in the order of their paths.
	Manifests []Manifest
	// Written says that the directory has a cluster's files, whether or not the run covers them.
	Written bool
}

// A Manifest is a file that a run would replace, remove or leave as it is.
type Manifest struct {
	Path string
	// Data has LF line ends. It is empty if this is not a regular file.
	Data []byte
	// Secret and Sensitive are as they were when the file was written.
	Secret    bool
	Sensitive []string
	// Absent marks a file with secrets that was written but is not here, as in any
	// fresh clone. Nothing can be said of its content.
	Absent bool
}

// Holds reports whether the manifest is the object's file, byte for byte.
func (m Manifest) Holds(o *manifest.Object) bool { return bytes.Equal(m.Data, o.YAML()) }

// Read returns what a run with these objects would deal with, and warnings of stray secrets.
func (m *Manager) Read(ctx context.Context, at Location, objects []*manifest.Object, selection Selection) (
	contents Contents, warnings []diag.Diagnostic, err error,
) {
	err = m.inspect(ctx, at, func(d *directory, s *state) error {
		git, err := m.findSecrets(ctx, d, s, objects)
		if err != nil {
			return err
		}
		warnings = strayWarnings(at, git.secrets)
		paths := map[string]bool{}
		for _, o := range objects {
			paths[o.Path] = true
		}
		for path, e := range s.Files {
			if path != kustomizationFile && selection.has(path, e) {
				paths[path] = true
			}
		}
		for _, path := range slices.Sorted(maps.Keys(paths)) {
			current, err := d.readFile(path)
			if err != nil {
				return err
			}
			if e := s.Files[path]; current.exists || e.Secret {
				found := Manifest{path, withLF(current.data), e.Secret || git.secrets[path], e.Sensitive, !current.exists}
				contents.Manifests = append(contents.Manifests, found)
			}
		}
		contents.Written = len(s.Files)+len(contents.Manifests) > 0
		return nil
	})
	return contents, warnings, err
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
