// Package atomicfile replaces a single file so that a reader, or a run after a
// crash, finds either the old content or the new.
package atomicfile

import (
	"path/filepath"

	"github.com/google/renameio/v2"
)

// Write replaces the file, or the one that it links to, and keeps its permissions.
func Write(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return renameio.WriteFile(path, data, 0o666, renameio.WithTempDir(filepath.Dir(path)))
}
