package engine

import (
	"context"

	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/host/internal/pools"
	"github.com/capigen/capigen/sdk/unstable/release"
)

// Options is what the user asked for.
type Options struct {
	// InfraID is derived from the cluster's name if it is empty.
	InfraID string
	// Release is the cluster's. An install-config needs one that its provider has announced, unless
	// that serves only one. An imported cluster may have any, or none.
	Release release.Version
	// Lenient makes an unknown key a warning.
	Lenient bool
	// Assume lets the provider replace a missing fact with an assumption.
	Assume bool
	// CheckOnly says that nothing will be written, so that credentials may be missing.
	CheckOnly bool
	// ForInstaller says that the output is the installer's work directory, whose objects are created only once.
	ForInstaller bool
	// ForDirectory says that the objects are for a directory, from where they will be applied.
	// What a starter has made up then cannot work; anywhere else it serves for a first look.
	ForDirectory bool
	manifest.Selection

	// Environ is the user's variables, as [os.Environ] gives them. The provider gets
	// those that it has declared.
	Environ []string
	// WorkingDir is the absolute path of the user's working directory.
	WorkingDir string
}

// hasSecrets reports whether any Secret is chosen.
func (o Options) hasSecrets() bool {
	return !o.OmitSecrets && o.Only != manifest.Workers && o.HasKind(manifest.KindSecret)
}

// Generated is the result of [Provider.Generate].
type Generated struct {
	Report
	// InfraID is the one that was given or derived.
	InfraID string
	// Objects are those that were chosen, in an order in which they can be applied.
	// There are none if the cluster was refused.
	Objects []*manifest.Object
	// Omitted are the objects that OmitSecrets alone has dropped.
	Omitted []*manifest.Object
	// AccountSource is where on this machine the cloud account came from, if it did.
	AccountSource string

	// base is what the pools started from, and pools what they gave.
	base  *pools.Base
	pools pools.Result
	// imagePolicy returns that of a set of the base that no pool adjusts.
	imagePolicy func(machineset.Set) machineset.ImagePolicy
}

// Generate checks the cluster and builds its objects.
func (p *Provider) Generate(ctx context.Context, c *Cluster, opts Options) (*Generated, error) {
	r := c.newRequest(p, opts)
	result := &Generated{InfraID: r.InfraID, base: r.base, imagePolicy: r.imagePolicy}
	err := r.generate(ctx, c.origin, result)
	result.Report = r.report()
	result.Notes = append(r.managementNotes(result.Objects), result.pools.Notes...)
	return result, err
}

func (r *request) generate(ctx context.Context, from origin, result *Generated) error {
	if !r.readable() {
		return nil
	}
	objects, err := from.objects(ctx, r, result)
	if err == nil && r.settings != nil {
		objects, err = r.addPools(ctx, objects, result)
	}
	if err != nil || r.hasErrors() {
		return err
	}
	r.markMachines(objects)
	r.markSets(objects)
	for _, o := range objects {
		if r.Has(o) {
			result.Objects = append(result.Objects, o)
		} else if r.Covers(o) {
			result.Omitted = append(result.Omitted, o)
		}
	}
	r.noObjects = len(result.Objects) == 0
	return nil
}
