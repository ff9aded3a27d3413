// Package install adds providers to the user's store and pins them, and removes them. Nothing
// is added to the store until all that was asked for has been verified and has started.
package install

import (
	"cmp"
	"context"
	"fmt"
	"os"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/plugin/fetch"
	"github.com/capigen/capigen/host/internal/plugin/locate"
	"github.com/capigen/capigen/host/internal/plugin/lockfile"
	"github.com/capigen/capigen/host/internal/plugin/store"
	"github.com/capigen/capigen/host/internal/plugin/supervisor"
)

// An Installer makes one change to a store and a lock.
type Installer struct {
	Store store.Store
	// Lock and Finder show the state before the change. The lock need not exist yet, but has a path.
	Lock        lockfile.File
	Finder      *locate.Finder
	HostVersion string
	fetch.Options
}

// A Provider is a binary on its way into the store, or in it.
type Provider struct {
	fetch.Binary
	Version string
	Source  string
	// Previous is the version that ran before, or the path of a binary whose version is not known, or empty.
	Previous string
}

// FromSource installs every provider that the source holds.
func (in Installer) FromSource(ctx context.Context, source string) ([]Provider, error) {
	staging, err := in.Store.Stage()
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(staging)

	binaries, err := fetch.Fetch(ctx, fetch.Request{Source: source, Dir: staging, Options: in.Options})
	if err != nil {
		return nil, err
	}
	staged := make([]Provider, len(binaries))
	for i, binary := range binaries {
		staged[i] = Provider{Binary: binary, Source: source}
	}
	return staged, in.add(ctx, staged)
}

// add asks each staged provider what it is, and then moves them all into the store.
func (in Installer) add(ctx context.Context, staged []Provider) (err error) {
	for i := range staged {
		if err := in.identify(ctx, &staged[i]); err != nil {
			return err
		}
	}
	for i, p := range staged {
		if staged[i].Path, err = in.Store.Add(p.Path, p.Name, p.Version, p.Digests[lockfile.ThisSystem]); err != nil {
			return err
		}
		in.Note("installed %s %s as %s", p.Name, p.Version, staged[i].Path)
	}
	return nil
}

// identify fills in the provider's name and version. Any that is there already must agree. It runs the
// staged copy, so what answers is what was hashed, and a program that needs files beside it fails now.
func (in Installer) identify(ctx context.Context, p *Provider) error {
	name, version, err := supervisor.Probe(ctx, p.Path, locate.Binary{Name: cmp.Or(p.Name, "binary"), Path: p.Source}, in.HostVersion)
	switch {
	case err != nil:
		return err
	case p.Name != "" && p.Name != name:
		return fmt.Errorf("%s: provider %s calls itself %q", p.Source, p.Name, name)
	case p.Version != "" && p.Version != version:
		return diag.WithHint(fmt.Errorf("%s: provider %s is version %s, but is pinned as %s", p.Source, name, version, p.Version), repinHint)
	}
	p.Name, p.Version, p.Previous = name, version, in.current(name)
	return nil
}

// current returns the version of a provider that runs, without starting it. See [Provider.Previous].
func (in Installer) current(name string) string {
	if pin, ok := in.Lock.Pins[name]; ok {
		return pin.Version
	}
	copies := in.Finder.Copies(name)
	switch {
	case len(copies) == 0:
		return ""
	case copies[0].Stored != nil:
		return copies[0].Stored.Version
	}
	return copies[0].Path
}
