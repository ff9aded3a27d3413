package locate

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/plugin/lockfile"
)

// Lock returns the lock of a config in the given directory, or the zero one.
func (f *Finder) Lock(configDir string) (lockfile.File, error) {
	path, err := lockfile.Nearest(configDir)
	if err != nil {
		return lockfile.File{}, err
	}
	return f.locks.get(path)
}

// Allows reports whether the lock lets a binary run.
func (f *Finder) Allows(pins lockfile.File, binary Binary) bool {
	pin, pinned := pins.Pins[binary.Name]
	if !pinned {
		return true
	}
	digest, err := f.digests.get(binary.Path)
	return err == nil && digest == pin.Digests[lockfile.ThisSystem]
}

func (f *Finder) findPinned(name string, pins lockfile.File) (Binary, error) {
	want, err := pins.Digest(name)
	if err != nil {
		return Binary{}, err
	}
	version := pins.Pins[name].Version
	install := fmt.Sprintf("`capigen plugin install` in %s installs the pinned one", filepath.Dir(pins.Path))

	copies := f.Copies(name)
	if len(copies) == 0 {
		return Binary{}, diag.WithHint(fmt.Errorf("provider %s %s, which %s pins, is not installed", name, version, pins.Path), install)
	}
	// The store's other builds come last, so that they are hashed only if nothing else matches.
	var candidates, otherBuilds []Copy
	for _, c := range copies {
		if c.Stored != nil && !c.Stored.InstalledAs(want) {
			otherBuilds = append(otherBuilds, c)
		} else {
			candidates = append(candidates, c)
		}
	}
	copies = slices.Concat(candidates, otherBuilds)
	if i := slices.IndexFunc(copies, func(c Copy) bool { return f.Allows(pins, c.Binary) }); i >= 0 {
		if i > 0 {
			f.noteIgnored(copies[0].Path, pins)
		}
		return copies[i].Binary, nil
	}

	got, err := f.digests.get(copies[0].Path)
	if err != nil {
		return Binary{}, diag.WithHint(fmt.Errorf("provider %s cannot be checked against its pin in %s: %w", name, pins.Path, err), install)
	}
	err = fmt.Errorf("provider %s (%s) does not match its pin: its SHA-256 is %s, but %s pins %s, version %s",
		name, copies[0].Path, got, pins.Path, want, version)
	return Binary{}, diag.WithHint(err, install+"; `capigen plugin install SOURCE` pins another")
}

func (f *Finder) noteIgnored(path string, pins lockfile.File) {
	if f.Note == nil || !slices.Contains(f.pluginDirs, filepath.Dir(path)) {
		return
	}
	if _, again := f.noted.LoadOrStore(path, true); !again {
		f.Note("%s is not used, since %s pins another binary", path, pins.Path)
	}
}
