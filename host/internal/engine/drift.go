package engine

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/host/internal/pools"
	"github.com/capigen/capigen/host/internal/pools/drift"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// A Drift is an object as a running cluster has it and as Git has it. One may be nil.
// They differ only in what is drift.
type Drift struct {
	Cluster, Git *manifest.Object
	// Faults are drift that no field shows.
	Faults []string
	// Notes are about differences that are not drift.
	Notes []string
}

// Compared is the result of [Dump.Compare].
type Compared struct {
	Report
	Drifts []Drift
}

// Compare returns each object of the family [manifest.Workers] on either side.
// git is those that c gives. Of opts it takes the InfraID, the Release and the Kinds.
func (d *Dump) Compare(ctx context.Context, p *Provider, c *Cluster, git []*manifest.Object, opts Options) (*Compared, error) {
	if refusal := d.checkCluster(c, opts.InfraID); refusal != nil {
		return &Compared{Report: *refusal}, nil
	}
	req := drift.Request{Dump: d.with(c.Platform(), opts.InfraID, opts.Release)}
	req.Provider = inspector(ctx, p, req.Dump)
	req.ImageFields, req.ImageOwners = c.imageFields(p), map[manifest.ID]machineset.ImageOwner{}

	originals, anySet := map[manifest.ID]*manifest.Object{}, &manifest.Object{}
	for _, o := range git {
		req.Git = append(req.Git, o.Root)
		originals[o.ID] = o
		req.ImageOwners[o.ID] = o.ImagePolicy.Owner(req.Provider.UpdatesImages)
		if o.Kind == manifest.KindMachineSet {
			anySet = o
		}
	}
	compared, err := drift.Compare(req)
	result := &Compared{Report: Report{Diagnostics: d.render(compared.Warnings...), Notes: compared.Notes}}
	for _, pair := range compared.Pairs {
		own, _ := manifest.New("", cmp.Or(pair.Git, pair.Cluster)) // both sides have been checked
		like := originals[own.ID]
		if like == nil {
			like, own.Path = own, pools.Path(own.Kind, own.Name)
			if own.Kind == manifest.KindMachineSet {
				own.Zone, own.Size, own.Image = anySet.Zone, anySet.Size, anySet.Image
			}
		}
		if opts.HasKind(like.Kind) {
			result.Drifts = append(result.Drifts, Drift{holding(like, pair.Cluster), holding(like, pair.Git), pair.Faults, pair.Notes})
		}
	}
	result.Notes = append(result.Notes, d.absentKinds(result.Drifts)...)
	return result, err
}

// holding returns a copy of o with other content, or nil if that is nil.
func holding(o *manifest.Object, root *tree.Node) *manifest.Object {
	if root == nil {
		return nil
	}
	other := *o
	other.Root = root
	_ = root.Sort() // no key is repeated
	return &other
}

// absentKinds points out the kinds that the dump may not have asked for.
func (d *Dump) absentKinds(drifts []Drift) (notes []string) {
	for _, kind := range manifest.WorkerKinds {
		inGit := slices.ContainsFunc(drifts, func(d Drift) bool { return d.Git != nil && d.Git.Kind == kind })
		if inGit && !d.read.Whole && len(d.read.Kept(kind)) == 0 {
			notes = append(notes, fmt.Sprintf("the dump has no %s: if it did not ask for %ss, make it again, or choose kinds with --kind",
				kind, strings.ToLower(kind)))
		}
	}
	return notes
}
