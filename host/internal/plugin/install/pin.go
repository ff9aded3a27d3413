package install

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/input/inputfile"
	"github.com/capigen/capigen/host/internal/plugin/fetch"
	"github.com/capigen/capigen/host/internal/plugin/filehash"
	"github.com/capigen/capigen/host/internal/plugin/lockfile"
	"github.com/capigen/capigen/host/internal/plugin/store"
)

const repinHint = "if the change is intended, `capigen plugin install SOURCE` pins it again"

// Pin records installed providers in the lock.
func (in Installer) Pin(ctx context.Context, installed []Provider) error {
	pins := map[string]lockfile.Pin{}
	for _, p := range installed {
		source, err := sourceFrom(filepath.Dir(in.Lock.Path), p.Source)
		if err != nil {
			return err
		}
		pins[p.Name] = lockfile.Pin{Version: p.Version, Source: source, Digests: maps.Clone(p.Digests)}
	}
	err := lockfile.Update(ctx, in.Lock.Path, in.noteWaiting, func(current map[string]lockfile.Pin) {
		for _, p := range installed {
			pin, old := pins[p.Name], current[p.Name]
			if old.Version == pin.Version && agree(old.Digests, pin.Digests) {
				maps.Copy(pin.Digests, old.Digests) // the ones that other machines added
			} else if old.Version == pin.Version {
				in.Note("%s %s was pinned to another build, whose digests for %s are dropped", p.Name, p.Version, old.Systems())
			}
			current[p.Name] = pin
		}
	})
	if err != nil {
		return err
	}
	for _, p := range installed {
		in.Note("pinned %s %s for %s in %s", p.Name, p.Version, pins[p.Name].Systems(), in.Lock.Path)
	}
	return nil
}

func (in Installer) noteWaiting(dir string) {
	in.Note("waiting for another capigen to finish in %s", dir)
}

// agree reports whether no system has a different digest in each.
func agree(a, b map[string]string) bool {
	for system, digest := range a {
		if other, ok := b[system]; ok && other != digest {
			return false
		}
	}
	return true
}

// sourceFrom returns a source as the lock in dir spells it. A path is relative to
// dir, to hold in any checkout, unless it was given in full and is outside dir.
func sourceFrom(dir, source string) (string, error) {
	if !fetch.IsPath(source) {
		return source, nil
	}
	parent, name := filepath.Split(source)
	parent, err := inputfile.RealPath(parent)
	if err != nil {
		return "", err
	}
	relative, err := filepath.Rel(dir, filepath.Join(parent, name))
	if filepath.IsAbs(source) && !filepath.IsLocal(relative) {
		return source, nil
	}
	return relative, err
}

// FromLock installs what the lock names and the store lacks. It runs nothing until
// every digest has matched.
func (in Installer) FromLock(ctx context.Context) error {
	var missing []string
	for _, name := range in.Lock.Names() {
		if pin := in.Lock.Pins[name]; in.has(name, pin) {
			in.Note("%s %s is already installed", name, pin.Version)
		} else {
			missing = append(missing, name)
		}
	}
	if len(missing) == 0 {
		return nil // the store may be read-only
	}
	staging, err := in.Store.Stage()
	if err != nil {
		return err
	}
	defer os.RemoveAll(staging)

	staged := make([]Provider, len(missing))
	errs := make([]error, len(missing))
	for i, name := range missing {
		staged[i], errs[i] = in.fetchPinned(ctx, name, filepath.Join(staging, name))
	}
	if err := errors.Join(errs...); err != nil {
		return err
	}
	return in.add(ctx, staged)
}

// has reports whether the store holds the pinned binary, undamaged.
func (in Installer) has(name string, pin lockfile.Pin) bool {
	want := pin.Digests[lockfile.ThisSystem]
	return slices.ContainsFunc(in.Store.Entries(name), func(entry store.Entry) bool {
		if entry.Version != pin.Version || !entry.InstalledAs(want) {
			return false
		}
		got, err := filehash.UserCache().Sum(entry.Path)
		return err == nil && got == want
	})
}

func (in Installer) fetchPinned(ctx context.Context, name, dir string) (Provider, error) {
	file := in.Lock
	want, err := file.Digest(name)
	if err != nil {
		return Provider{}, err
	}
	p := Provider{Version: file.Pins[name].Version, Source: file.Pins[name].Source}
	switch {
	case p.Source == "":
		return p, fmt.Errorf("%s has no source for provider %s: name one with `capigen plugin install SOURCE`", file.Path, name)
	case fetch.IsPath(p.Source) && !filepath.IsAbs(p.Source):
		p.Source = filepath.Join(filepath.Dir(file.Path), p.Source)
	}
	if err := os.Mkdir(dir, 0o700); err != nil {
		return p, err
	}
	binaries, err := fetch.Fetch(ctx, fetch.Request{Source: p.Source, Dir: dir, Pinned: name, Options: in.Options})
	if err != nil {
		return p, err
	}
	p.Binary = binaries[0]
	p.Name = name
	if got := p.Digests[lockfile.ThisSystem]; got != want {
		return p, diag.WithHint(fmt.Errorf("provider %s from %s has SHA-256 %s, but %s pins %s", name, p.Source, got, file.Path, want), repinHint)
	}
	return p, nil
}
