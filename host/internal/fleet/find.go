// Package fleet finds the clusters under a directory, and works on several at a time.
package fleet

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// A Match is a directory that was looked for, or one that cannot be read.
type Match struct {
	// Dir is relative to the root.
	Dir string
	Err error
}

// Find returns the wanted directories under root, in lexical order, parents first.
// It skips .git, and follows no link to a directory other than root.
func Find(root string, wanted func(dir string) (bool, error)) (matches []Match, err error) {
	root = filepath.Clean(root)
	// The "/" makes WalkDir follow a root that is a link.
	err = filepath.WalkDir(root+"/", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			return nil
		}
		dir, _ := filepath.Rel(root, path) // path starts with root
		if err != nil && dir == "." {
			return err
		}
		if entry.Name() == ".git" && dir != "." {
			return fs.SkipDir
		}
		found := false
		if err == nil {
			found, err = wanted(path)
		}
		if found || err != nil {
			matches = append(matches, Match{dir, err})
		}
		if err != nil {
			return fs.SkipDir
		}
		return nil
	})
	return matches, err
}

// Has returns a function for [Find] that wants the directories with a file of the name.
func Has(name string) func(dir string) (bool, error) {
	return func(dir string) (bool, error) {
		info, err := os.Lstat(filepath.Join(dir, name))
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
			return false, nil
		}
		return err == nil && !info.IsDir(), err
	}
}
