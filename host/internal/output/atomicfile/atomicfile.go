// Package atomicfile replaces a file so that a reader, or a run after a
// crash, finds either the old content or the new.
package atomicfile

import (
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/google/renameio/v2"
)

// Write replaces the file, or the one that it links to, and keeps its permissions.
func Write(path string, data []byte) error {
	path = target(path)
	return renameio.WriteFile(path, data, 0o666, renameio.WithTempDir(filepath.Dir(path)))
}

// WriteAll is [Write] for files that belong together, by their paths. It makes their
// directories, and replaces none until all are written.
func WriteAll(files map[string][]byte) error {
	var pending []*renameio.PendingFile
	for _, name := range slices.Sorted(maps.Keys(files)) {
		path := target(name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil { //nolint:gosec // the umask applies
			return err
		}
		f, err := renameio.NewPendingFile(path,
			renameio.WithPermissions(0o666), renameio.WithExistingPermissions(), renameio.WithTempDir(filepath.Dir(path)))
		if err != nil {
			return err
		}
		defer f.Cleanup() //nolint:errcheck // it has nothing to do once the file is in place
		if _, err := f.Write(files[name]); err != nil {
			return err
		}
		pending = append(pending, f)
	}
	for _, f := range pending {
		if err := f.CloseAtomicallyReplace(); err != nil {
			return err
		}
	}
	return nil
}

func target(path string) string {
	if linked, err := filepath.EvalSymlinks(path); err == nil {
		return linked
	}
	return path
}
