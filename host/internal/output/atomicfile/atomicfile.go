// Package atomicfile replaces a file so that a reader, or a run after a
// crash, finds either the old content or the new.
package atomicfile

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/renameio/v2"
)

// Write replaces the file, or the one that it links to, and keeps its permissions.
func Write(path string, data []byte) error { return WriteAll(map[string][]byte{path: data}) }

// WriteAll is [Write] for files that belong together, by their paths. It replaces none until all are written.
func WriteAll(files map[string][]byte) error {
	var pending []*renameio.PendingFile
	for _, name := range slices.Sorted(maps.Keys(files)) {
		path := target(name)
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

// RemoveLeftovers removes the temporary files of writes of a file that were killed. The caller must keep other writers out.
func RemoveLeftovers(path string) {
	path = target(path)
	entries, _ := os.ReadDir(filepath.Dir(path)) // the next write reports a directory that cannot be used
	for _, entry := range entries {
		// renameio ends the name with a random number of 63 bits. No backup's date or counter is that long.
		const fewestDigits = 15
		number, found := strings.CutPrefix(entry.Name(), "."+filepath.Base(path))
		if found && len(number) >= fewestDigits && strings.Trim(number, "0123456789") == "" {
			_ = os.Remove(filepath.Join(filepath.Dir(path), entry.Name()))
		}
	}
}

func target(path string) string {
	if linked, err := filepath.EvalSymlinks(path); err == nil {
		return linked
	}
	return path
}
