// Package pack makes a provider's release from its binaries: an archive for each system,
// their checksums, and an OCI layout. These are the forms that package fetch reads, and
// their bytes depend on the content of the inputs alone.
package pack

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/capigen/capigen/host/internal/plugin/fetch"
	"github.com/capigen/capigen/host/internal/plugin/store"
)

// A Request says what to package.
type Request struct {
	// Binaries are PATH or OS/ARCH=PATH, one for each system.
	Binaries []string
	// Include are further files for each archive.
	Include []string
	// Version is needed if no binary is for this system. Otherwise it must be the one that the binary reports.
	Version string
	// Dir is where the release goes.
	Dir string

	HostVersion string
	// Note tells the user of something that is not an error.
	Note func(format string, args ...any)
}

// A release is one version of a provider.
type release struct {
	name, version string
	binaries      []binary // sorted by system
	included      []file
}

// A file has a relative path, with slashes.
type file struct {
	path string
	mode fs.FileMode
	data []byte
}

const (
	regularMode    = 0o644
	executableMode = 0o755
)

// Write writes the release, in place of an earlier one of that version, and returns the paths of its parts.
func Write(ctx context.Context, req Request) ([]string, error) {
	r, err := readInputs(req)
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(req.Dir); errors.Is(err, fs.ErrNotExist) {
		defer os.Remove(req.Dir) // only after a failure is it empty
	}
	if err := os.MkdirAll(req.Dir, executableMode); err != nil {
		return nil, err
	}
	staging, err := os.MkdirTemp(req.Dir, ".staging-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(staging)

	if r.name, r.version, err = identify(ctx, req, r.binaries, filepath.Join(staging, "probe")); err != nil {
		return nil, err
	}
	archives, err := r.archives()
	if err != nil {
		return nil, err
	}
	built := filepath.Join(staging, "release")
	if err := writeFiles(built, append(archives, r.layout()...)); err != nil {
		return nil, err
	}
	written, err := moveAll(built, req.Dir)
	if err != nil {
		return nil, err
	}
	return written, r.removeStale(req, written)
}

func (r release) binaryName() string { return store.Prefix + r.name }

// stem starts the name of each part.
func (r release) stem() string { return r.binaryName() + "_" + r.version }

func writeFiles(dir string, files []file) error {
	for _, f := range files {
		path := filepath.Join(dir, f.path)
		if err := os.MkdirAll(filepath.Dir(path), executableMode); err != nil {
			return err
		}
		if err := os.WriteFile(path, f.data, f.mode); err != nil {
			return err
		}
	}
	return nil
}

// moveAll moves the entries of one directory over those of another, and returns their new paths.
func moveAll(from, to string) (moved []string, err error) {
	entries, err := os.ReadDir(from)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		target := filepath.Join(to, entry.Name())
		if entry.IsDir() { // a rename replaces only a file
			if err := os.RemoveAll(target); err != nil {
				return nil, err
			}
		}
		if err := os.Rename(filepath.Join(from, entry.Name()), target); err != nil {
			return nil, err
		}
		moved = append(moved, target)
	}
	return moved, nil
}

// removeStale removes an earlier run's archives for other systems. An install would
// take them for part of the release, and refuse it since they have no checksum.
func (r release) removeStale(req Request, written []string) error {
	for _, name := range fetch.ArchivesIn(req.Dir, r.stem()) {
		if path := filepath.Join(req.Dir, name); !slices.Contains(written, path) {
			if err := os.Remove(path); err != nil {
				return fmt.Errorf("cannot remove an archive of an earlier run: %w", err)
			}
			req.Note("removed %s, which an earlier run wrote; name the binaries of all systems in one run", path)
		}
	}
	return nil
}
