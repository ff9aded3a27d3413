// Package locate finds the binaries of providers, and checks them against their pins.
package locate

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/capigen/capigen/host/internal/input/inputfile"
	"github.com/capigen/capigen/host/internal/plugin/filehash"
	"github.com/capigen/capigen/host/internal/plugin/lockfile"
	"github.com/capigen/capigen/host/internal/plugin/store"
	"github.com/capigen/capigen/sdk/providerv1"
)

// Prefix starts the name of every provider's binary.
const Prefix = store.Prefix

// PathVariable lists directories to search first, as PATH does.
const PathVariable = "CAPIGEN_PLUGIN_PATH"

// ErrNotFound is the error of [Finder.Find] for a platform that has no provider and no pin.
var ErrNotFound = errors.New("no provider found")

// A Binary is a provider's program.
type Binary struct {
	// Name is the platform's.
	Name string
	// Path is absolute.
	Path string
}

// A Copy is one of the binaries that could serve a platform.
type Copy struct {
	Binary
	// Stored is set for a copy in the user's store.
	Stored *store.Entry
}

// A Finder serves one run: it remembers what it has seen. It is safe for concurrent use.
type Finder struct {
	// Note, if it is set, tells the user of a binary in a plugin directory that is
	// ignored because of a pin. An author who rebuilds it would otherwise see no change.
	Note func(format string, args ...any)

	pluginDirs  []string // those that the user named
	beforeStore []string
	afterStore  []string
	store       store.Store

	names   func() []string
	copies  memo[[]Copy]        // by name
	digests memo[string]        // by path
	locks   memo[lockfile.File] // by path
	noted   sync.Map            // the paths that Note has named
}

// NewFinder searches the plugin directories, those of [PathVariable], the host's own
// directory, the user's store, and PATH. The current directory, which may be anybody's
// checkout, is searched only if the user names it.
func NewFinder(pluginDirs []string) *Finder {
	f := &Finder{store: store.User()}
	for _, dir := range slices.Concat(pluginDirs, filepath.SplitList(os.Getenv(PathVariable))) {
		if abs, err := inputfile.Abs(dir); dir != "" && err == nil {
			f.pluginDirs = append(f.pluginDirs, abs)
		}
	}
	f.beforeStore = slices.Clone(f.pluginDirs)
	if self, err := os.Executable(); err == nil {
		if target, err := filepath.EvalSymlinks(self); err == nil {
			f.beforeStore = append(f.beforeStore, filepath.Dir(target))
		}
	}
	f.afterStore = slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(dir string) bool { return !filepath.IsAbs(dir) })

	f.names = sync.OnceValue(f.searchNames)
	f.copies.compute = func(name string) ([]Copy, error) { return f.search(name), nil }
	f.digests.compute = filehash.UserCache().Sum
	f.locks.compute = lockfile.Read
	return f
}

// Find returns the binary that serves a platform for a config in the given directory.
func (f *Finder) Find(name, configDir string) (Binary, error) {
	pins, err := f.Lock(configDir)
	if err != nil {
		return Binary{}, err
	}
	if _, pinned := pins.Pins[name]; pinned {
		return f.findPinned(name, pins)
	}
	if copies := f.Copies(name); len(copies) > 0 {
		return copies[0].Binary, nil
	}
	return Binary{}, ErrNotFound
}

// Names returns the platforms that have a provider, sorted.
func (f *Finder) Names() []string { return slices.Clone(f.names()) }

// Copies returns a provider's binaries, in the order of the search.
func (f *Finder) Copies(name string) []Copy {
	copies, _ := f.copies.get(name)
	return slices.Clone(copies)
}

func (f *Finder) search(name string) []Copy {
	if !providerv1.IsName(name) {
		return nil
	}
	var copies []Copy
	var seen []os.FileInfo
	add := func(path string, stored *store.Entry) {
		info, err := os.Stat(path)
		isSame := func(other os.FileInfo) bool { return os.SameFile(other, info) }
		// One file is often found twice: /bin is /usr/bin, and the host's directory is on PATH.
		if err == nil && info.Mode().IsRegular() && !slices.ContainsFunc(seen, isSame) {
			seen = append(seen, info)
			copies = append(copies, Copy{Binary{Name: name, Path: path}, stored})
		}
	}
	for _, dir := range f.beforeStore {
		add(filepath.Join(dir, Prefix+name), nil)
	}
	for _, entry := range f.store.Entries(name) {
		add(entry.Path, &entry)
	}
	for _, dir := range f.afterStore {
		add(filepath.Join(dir, Prefix+name), nil)
	}
	return copies
}

func (f *Finder) searchNames() []string {
	names := f.store.Names()
	for _, dir := range slices.Concat(f.beforeStore, f.afterStore) {
		entries, _ := os.ReadDir(dir) // a directory on a search path need not exist
		for _, entry := range entries {
			if name, ok := strings.CutPrefix(entry.Name(), Prefix); ok {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return len(f.Copies(name)) == 0 })
}
