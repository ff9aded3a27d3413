package outdir

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"maps"
	"slices"
	"syscall"

	"github.com/capigen/capigen/sdk/driver"
)

// LastOptions returns the options of the folder's last run, or none.
func LastOptions(ctx context.Context, at Location) (options Options, err error) {
	err = inspect(ctx, at, func(_ *folder, s *state) error {
		options = s.Options
		return nil
	})
	return options, err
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

// Read returns the manifests that a run with these objects would deal with, by path.
func Read(ctx context.Context, at Location, objects []*driver.Object, selection Selection) (manifests []Manifest, err error) {
	err = inspect(ctx, at, func(f *folder, s *state) error {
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
			there, err := f.look(path)
			if err != nil {
				return err
			}
			if e := s.Files[path]; there.exists || e.Secret {
				manifests = append(manifests, Manifest{Path: path, Data: withLF(there.data), Secret: e.Secret, Sensitive: e.Sensitive, Absent: !there.exists})
			}
		}
		return nil
	})
	return manifests, err
}

// inspect calls read, unless there is no such folder, while no run writes to it.
func inspect(ctx context.Context, at Location, read func(*folder, *state) error) error {
	f, err := open(ctx, at, syscall.LOCK_SH)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	defer f.close()
	s, _, err := f.readState()
	if err != nil {
		return err
	}
	return read(f, s)
}
