package dump

import (
	"cmp"
	"strings"

	"github.com/capigen/capigen/sdk/internal/common"
	"github.com/capigen/capigen/sdk/internal/pools"
	"github.com/capigen/capigen/sdk/internal/settings"
	"github.com/capigen/capigen/sdk/internal/tree"
)

var version = common.Pattern(`^v?(\d{1,3}\.\d{1,3})(\.\d+([-+][-+.0-9A-Za-z]+)?)?$`)

// Release returns the 4.12 of a version such as 4.12.3, or "" if the text is no version.
func Release(text string) string {
	if match := version().FindStringSubmatch(text); match != nil {
		return match[1]
	}
	return ""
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
			r.Release = cmp.Or(Release(status.Get("desired", "version").Str()), latest(status.Get("history")), r.Release)
			continue
		}
		claim(o, status.Get("infrastructureName").Str())
		platform := cmp.Or(status.Get("platformStatus", "type"), status.Get("platform"), o.Tree.Get("spec", "platformSpec", "type"))
		r.Platform, r.Infrastructure = strings.ToLower(platform.Str()), o.Tree
	}
	for _, o := range r.Objects {
		if o.Kind == pools.KindMachineSet {
			claim(o, clusterOf(o.Tree))
			r.SpecKind = cmp.Or(r.SpecKind, o.ProviderSpec().Get("kind").Str())
		}
	}
}

func latest(history *tree.Node) string {
	if len(history.Items()) == 0 {
		return ""
	}
	return Release(history.Children[0].Get("version").Str())
}

func clusterOf(set *tree.Node) string {
	return cmp.Or(
		set.Get(pools.MachineLabelKeys...).Get(settings.ClusterLabel).Str(),
		set.Get("spec", "selector", "matchLabels", settings.ClusterLabel).Str(),
		set.Get("metadata", "labels", settings.ClusterLabel).Str())
}
