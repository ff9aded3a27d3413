// Package install puts providers into the user's store, and pins them. Nothing is
// added to the store until all that was asked for has been verified and has started.
package install

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/plugin/fetch"
	"github.com/capigen/capigen/host/internal/plugin/launch"
	"github.com/capigen/capigen/host/internal/plugin/locate"
	"github.com/capigen/capigen/host/internal/plugin/lockfile"
	"github.com/capigen/capigen/host/internal/plugin/store"
	"github.com/capigen/capigen/host/internal/plugin/supervisor"
	"github.com/capigen/capigen/sdk/driver"
	"github.com/capigen/capigen/sdk/providerv1"
)

// An Installer installs into one store.
type Installer struct {
	Store       store.Store
	HostVersion string
	fetch.Options
}

// A Provider is a binary on its way into the store, or in it.
type Provider struct {
	fetch.Binary
	Version string
	Source  string
}

// IsFailure reports whether an error is the fault of a provider, the file system or
// the network. Any other is a refusal of the input.
func IsFailure(err error) bool {
	return is[*supervisor.Error](err) || is[*fs.PathError](err) || is[*os.LinkError](err) || errors.Is(err, fetch.ErrUnavailable)
}

func is[E error](err error) bool {
	_, ok := errors.AsType[E](err)
	return ok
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

// identify fills in the provider's name and version. Any that is there already must agree.
func (in Installer) identify(ctx context.Context, p *Provider) error {
	described, err := in.describe(ctx, p.Path)
	if failure, ok := errors.AsType[*launch.Failure](err); ok {
		return &supervisor.Error{Binary: locate.Binary{Name: cmp.Or(p.Name, "binary"), Path: p.Source}, Version: p.Version, Failure: *failure}
	}
	switch {
	case err != nil:
		return err
	case p.Name != "" && p.Name != described.Name():
		return fmt.Errorf("%s: provider %s calls itself %q", p.Source, p.Name, described.Name())
	case p.Version != "" && p.Version != described.Version():
		err := fmt.Errorf("%s: provider %s is version %s, but is pinned as %s", p.Source, p.Name, described.Version(), p.Version)
		return diag.WithHint(err, repinHint)
	}
	p.Name, p.Version = described.Name(), described.Version()
	return nil
}

// describe runs the staged copy, so what answers is what was hashed, and a program
// that needs files beside it fails now rather than in use.
func (in Installer) describe(ctx context.Context, path string) (*driver.Provider, error) {
	process, err := launch.Start(ctx, path, launch.HandshakeTimeout)
	if err != nil {
		return nil, err
	}
	defer process.Close()
	ctx, cancel := context.WithTimeout(ctx, supervisor.DefaultTimeout)
	defer cancel()
	described, err := driver.Describe(ctx, providerv1.NewProviderServiceClient(process.Conn()), in.HostVersion)
	if err != nil {
		return nil, process.Explain(err, supervisor.DefaultTimeout)
	}
	return described, nil
}
