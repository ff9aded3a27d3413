package dump

import (
	"cmp"
	"strings"

	"github.com/capigen/capigen/host/internal/input/clusterfile"
	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/sdk/unstable/release"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// versionAt returns the version that n holds, or the unknown one.
func versionAt(n *tree.Node) release.Version {
	v, _ := release.Parse(n.Str())
	return v
}

// identify finds which cluster the dump is of, and reports a second one.
func (r *reader) identify() {
	var first *Object
	claim := func(o *Object, id string) {
		if first == nil && id != "" {
			first, r.InfraID = o, id
		} else if id != "" && id != r.InfraID && !r.Refused() {
			r.refuse(o.At, "make a dump of each cluster, and import each into a directory of its own",
				"the dump is of two clusters: %s has the infra ID %q, and %s on line %d has %q", o, id, first, first.At.Line, r.InfraID)
		}
	}
	for _, o := range r.about {
		status := o.Tree.Get("status")
		if o.Kind == kindClusterVersion {
			r.Release = cmp.Or(versionAt(status.Get("desired", "version")), versionAt(status.At("history[0].version")), r.Release)
			continue
		}
		claim(o, status.Get("infrastructureName").Str())
		if server := status.Get("apiServerURL").Str(); clusterfile.IsServer(server) {
			r.Server = server
		}
		platform := cmp.Or(status.Get("platformStatus", "type"), status.Get("platform"), o.Tree.Get("spec", "platformSpec", "type"))
		r.Platform, r.Infrastructure = strings.ToLower(platform.Str()), o.Tree
	}
	for _, o := range r.Objects {
		if o.Kind == manifest.KindMachineSet {
			claim(o, clusterOf(o.Set()))
			r.SpecKind = cmp.Or(r.SpecKind, o.ProviderSpec().Get("kind").Str())
		}
	}
}

func clusterOf(set machineset.Set) string {
	return cmp.Or(
		set.MachineLabel(machineset.ClusterLabel),
		set.Get(machineset.Selector).Get("matchLabels", machineset.ClusterLabel).Str(),
		set.Get(machineset.Labels).Get(machineset.ClusterLabel).Str())
}
