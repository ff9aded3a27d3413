// Package store keeps the providers that a user has installed. A binary's path has
// its version and its digest in it, so no install breaks another project's pin.
// docs/plugins.md has the layout.
package store

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"golang.org/x/mod/semver"
)

const (
	// Prefix starts the name of every provider's binary.
	Prefix = "capigen-provider-"

	// buildLength is how much of a digest names a build's directory.
	buildLength = 16
	// stagingPrefix starts the names of the directories of installs under way.
	stagingPrefix = ".staging-"
	// abandonedAfter is the age at which such a directory is one that a killed install left.
	abandonedAfter = 24 * time.Hour
)

// A Store is a directory of binaries for this system. The zero Store is empty, and stays so.
type Store struct {
	dir string
}

// User returns the user's store, which need not exist yet.
func User() Store {
	data := os.Getenv("XDG_DATA_HOME")
	if !filepath.IsAbs(data) {
		data = filepath.Join(os.Getenv("HOME"), ".local", "share")
	}
	if !filepath.IsAbs(data) { // it would be under the current directory
		return Store{}
	}
	return Store{dir: filepath.Join(data, "capigen", "plugins", "v1", runtime.GOOS+"_"+runtime.GOARCH)}
}

// An Entry is an installed binary.
type Entry struct {
	Version string
	Path    string

	build     string
	installed time.Time
}

// InstalledAs reports whether the binary had that digest when it was installed.
func (e Entry) InstalledAs(digest string) bool { return strings.HasPrefix(digest, e.build) }

// Names returns what may be the names of providers.
func (s Store) Names() []string { return list(s.dir) }

// Entries returns a provider's binaries: the highest version first, and of one
// version the build that was installed last.
func (s Store) Entries(name string) []Entry {
	if s.dir == "" {
		return nil
	}
	var entries []Entry
	for _, version := range list(filepath.Join(s.dir, name)) {
		for _, build := range list(filepath.Join(s.dir, name, version)) {
			path := s.path(name, version, build)
			if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
				entries = append(entries, Entry{Version: version, Path: path, build: build, installed: info.ModTime()})
			}
		}
	}
	slices.SortStableFunc(entries, func(a, b Entry) int {
		return cmp.Or(semver.Compare("v"+b.Version, "v"+a.Version), b.installed.Compare(a.installed))
	})
	return entries
}

// Stage returns a new directory from which [Store.Add] can take files. The caller removes it.
func (s Store) Stage() (string, error) {
	if s.dir == "" {
		return "", errors.New("there is no place for the plugin store: set HOME or XDG_DATA_HOME to an absolute path")
	}
	s.removeAbandoned()
	if err := makeDir(s.dir); err != nil {
		return "", err
	}
	return os.MkdirTemp(s.dir, stagingPrefix)
}

// removeAbandoned removes the staging directories that killed installs have left.
func (s Store) removeAbandoned() {
	for _, name := range list(s.dir) {
		path := filepath.Join(s.dir, name)
		if info, err := os.Lstat(path); err == nil && strings.HasPrefix(name, stagingPrefix) && time.Since(info.ModTime()) > abandonedAfter {
			_ = os.RemoveAll(path) // the next install tries again
		}
	}
}

// Add moves a staged binary into place in one step, and returns its path. The name
// and the version must be ones that engine.Describe has accepted.
func (s Store) Add(staged, name, version, digest string) (string, error) {
	path := s.path(name, version, digest[:buildLength])
	if err := makeDir(filepath.Dir(path)); err != nil {
		return "", err
	}
	return path, os.Rename(staged, path)
}

// Remove deletes a binary, and those of its directories that are then empty.
func (s Store) Remove(entry Entry) error {
	err := os.Remove(entry.Path)
	for dir := filepath.Dir(entry.Path); dir != s.dir && syscall.Rmdir(dir) == nil; {
		dir = filepath.Dir(dir)
	}
	return err
}

func (s Store) path(name, version, build string) string {
	return filepath.Join(s.dir, name, version, build, Prefix+name)
}

func makeDir(dir string) error {
	return os.MkdirAll(dir, 0o755) //nolint:gosec // in a container image, one user installs and another runs
}

// list returns the names in a directory, which need not exist.
func list(dir string) []string {
	entries, _ := os.ReadDir(dir)
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	return names
}
