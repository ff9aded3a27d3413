package driver

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/capigen/capigen/sdk/internal/drift"
	"github.com/capigen/capigen/sdk/internal/importer"
	"github.com/capigen/capigen/sdk/internal/pools"
	"github.com/capigen/capigen/sdk/internal/settings"
	"github.com/capigen/capigen/sdk/internal/tree"
)

// A Drift is an object as a running cluster has it and as Git has it. One may be nil.
// They differ only in what is drift.
type Drift struct {
	Cluster, Git *Object
	// Notes are about differences that are not drift.
	Notes []string
}

// Compare returns, as the Result's Drifts, each object of the family [Workers] on either side.
// git is those that c gives. Of opts it takes the InfraID, the Release and the Kinds.
func (d *Dump) Compare(ctx context.Context, p *Provider, c *Cluster, git []*Object, opts Options) (*Result, error) {
	if refusal := d.checkCluster(c, opts.InfraID); refusal != nil {
		return refusal, nil
	}
	release := opts.Release.String()
	if c.Imported() {
		release = c.settings.Release
	}
	req := drift.Request{Dump: d.with(c.Platform(), opts.InfraID, release)}
	req.Provider = inspector(ctx, p, req.Dump)
	req.ClustersFields = c.clustersFields(req.Provider, req.Dump.Release)

	originals, anySet := map[Identity]*Object{}, &Object{}
	for _, o := range git {
		if req.Git, originals[o.Identity] = append(req.Git, o.root), o; o.Kind == pools.KindMachineSet {
			anySet = o
		}
	}
	compared, err := drift.Compare(req)
	result := &Result{InfraID: opts.InfraID, Diagnostics: d.render(compared.Warnings...), Notes: compared.Notes}
	for _, pair := range compared.Pairs {
		own, _ := newObject("", cmp.Or(pair.Git, pair.Cluster), 0) // both sides have been checked
		like := originals[own.Identity]
		if like == nil {
			like, own.Path = own, pools.Path(own.Kind, own.Name)
			if own.Kind == pools.KindMachineSet {
				own.Zone, own.Size, own.Image = anySet.Zone, anySet.Size, anySet.Image
			}
		}
		if opts.hasKind(like.Kind) {
			result.Drifts = append(result.Drifts, Drift{like.holding(pair.Cluster), like.holding(pair.Git), pair.Notes})
		}
	}
	result.Notes = append(result.Notes, d.absentKinds(result.Drifts)...)
	return result, err
}

// holding returns a copy of o with other content, or nil if that is nil.
func (o *Object) holding(root *tree.Node) *Object {
	if root == nil {
		return nil
	}
	other := *o
	other.root, other.size = root, usualSize
	_ = root.Sort() // no key is repeated
	return &other
}

// absentKinds points out the kinds that the dump may not have asked for.
func (d *Dump) absentKinds(drifts []Drift) (notes []string) {
	for _, kind := range pools.Kinds {
		inGit := slices.ContainsFunc(drifts, func(d Drift) bool { return d.Git != nil && d.Git.Kind == kind })
		if inGit && len(d.read.Kept(kind)) == 0 {
			notes = append(notes, fmt.Sprintf("the dump has no %s: if it did not ask for %ss, make it again, or choose kinds with --kind",
				kind, strings.ToLower(kind)))
		}
	}
	return notes
}

// firstToUpdateImages is the first release that rewrites boot images on any platform. It stands in for a provider's.
const firstToUpdateImages = "4.19"

// clustersFields returns the fields of the boot image, if the cluster owns it.
func (c *Cluster) clustersFields(p importer.Provider, release string) []string {
	var file settings.File
	if c.settings != nil {
		file = c.settings.layers.Read(settings.Platform{}, true).File
	}
	since := p.GetClusterOwnsBootImages()
	if p.PoolSupport == nil {
		since = firstToUpdateImages
	}
	if file.BootImages == "cluster" || file.BootImages == "" && since != "" && release != "" && !isBefore(release, since) {
		return slices.Concat(p.GetBootImageFields(), file.BootImageFields)
	}
	return nil
}

// isBefore compares two releases that are written as 4.12.
func isBefore(a, b string) bool {
	var x, y [2]int
	_, _ = fmt.Sscanf(a, "%d.%d", &x[0], &x[1])
	_, _ = fmt.Sscanf(b, "%d.%d", &y[0], &y[1])
	return slices.Compare(x[:], y[:]) < 0
}
