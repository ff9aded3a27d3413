// Package locate finds the binaries of providers.
package locate

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/capigen/capigen/sdk/driver"
)

// Prefix starts the name of every provider's binary.
const Prefix = "capigen-provider-"

// PathVariable lists folders to search first, as PATH does.
const PathVariable = "CAPIGEN_PLUGIN_PATH"

// ErrNotFound is the error of [Finder.Find] for a platform that has no provider.
var ErrNotFound = errors.New("no provider found")

// A Binary is one copy of a provider.
type Binary struct {
	// Name is the platform's.
	Name string
	// Path is absolute.
	Path string
}

// A Finder searches a fixed list of folders. It is safe for concurrent use.
type Finder struct {
	dirs []string
}

// NewFinder searches the plugin folders (or else those of [PathVariable]), the
// host's own folder, and PATH. The current folder, which may be anybody's
// checkout, is searched only if the user names it.
func NewFinder(pluginDirs []string) *Finder {
	dirs := slices.Concat(pluginDirs, filepath.SplitList(os.Getenv(PathVariable)))
	if self, err := os.Executable(); err == nil {
		if target, err := filepath.EvalSymlinks(self); err == nil {
			dirs = append(dirs, filepath.Dir(target))
		}
	}
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		if filepath.IsAbs(dir) {
			dirs = append(dirs, dir)
		}
	}
	f := &Finder{}
	for _, dir := range dirs {
		if abs, err := filepath.Abs(dir); dir != "" && err == nil && !slices.Contains(f.dirs, abs) {
			f.dirs = append(f.dirs, abs)
		}
	}
	return f
}

// Find returns the binary that serves a platform for a config in the given folder.
func (f *Finder) Find(name, _ string) (Binary, error) {
	if driver.IsName(name) {
		for _, dir := range f.dirs {
			if path := filepath.Join(dir, Prefix+name); isFile(path) {
				return Binary{Name: name, Path: path}, nil
			}
		}
	}
	return Binary{}, ErrNotFound
}

// All returns every copy of every provider, by name and then in the order of the search.
func (f *Finder) All() []Binary {
	var all []Binary
	for _, dir := range f.dirs {
		entries, _ := os.ReadDir(dir) // a folder on a search path need not exist
		for _, entry := range entries {
			name, ok := strings.CutPrefix(entry.Name(), Prefix)
			if path := filepath.Join(dir, entry.Name()); ok && driver.IsName(name) && isFile(path) {
				all = append(all, Binary{Name: name, Path: path})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b Binary) int { return strings.Compare(a.Name, b.Name) })
	return all
}

// Names returns the platforms that have a provider, sorted.
func (f *Finder) Names() []string {
	var names []string
	for _, b := range f.All() {
		names = append(names, b.Name)
	}
	return slices.Compact(names)
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
