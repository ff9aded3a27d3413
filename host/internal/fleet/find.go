// Package fleet finds the clusters under a directory, and works on several at a time.
package fleet

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// A Match is a directory that has the file, or that may have it and cannot be read.
type Match struct {
	// Dir is relative to the root.
	Dir string
	Err error
}

// Find returns the directories under root that have a file of the name, in lexical order,
// parents first. It skips .git, and follows no link to a directory other than root.
func Find(root, name string) (matches []Match, err error) {
	root = filepath.Clean(root)
	// The "/" makes WalkDir follow a root that is a link.
	err = filepath.WalkDir(root+"/", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			return nil
		}
		dir, _ := filepath.Rel(root, path) // path starts with root
		switch {
		case err != nil && dir == ".":
			return err
		case err != nil:
			matches = append(matches, Match{dir, err})
			return fs.SkipDir
		case entry.Name() == ".git" && dir != ".":
			return fs.SkipDir
		}
		info, err := os.Lstat(filepath.Join(path, name))
		if err == nil && !info.IsDir() {
			matches = append(matches, Match{Dir: dir})
		} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
			matches = append(matches, Match{dir, err})
			return fs.SkipDir
		}
		return nil
	})
	return matches, err
}
