package outdir

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"maps"
	"slices"

	"github.com/capigen/capigen/host/internal/output/dirlock"
	"github.com/capigen/capigen/sdk/driver"
)

// LastOptions returns the options of the directory's last run, or none.
func (m *Manager) LastOptions(ctx context.Context, at Location) (options Options, err error) {
	err = m.inspect(ctx, at, func(_ *directory, s *state) error {
		options = s.Options
		return nil
	})
	return options, err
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
func (m Manifest) Holds(o *driver.Object) bool { return bytes.Equal(m.Data, o.YAML()) }

// Read returns what a run with these objects would deal with, and warnings of stray secrets.
func (m *Manager) Read(ctx context.Context, at Location, objects []*driver.Object, selection Selection) (
	contents Contents, warnings []driver.Diagnostic, err error,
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
				manifest := Manifest{path, withLF(current.data), e.Secret || git.secrets[path], e.Sensitive, !current.exists}
				contents.Manifests = append(contents.Manifests, manifest)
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
