package drift

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/host/internal/pools/dump"
	"github.com/capigen/capigen/sdk/unstable/mergepatch"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// crdDefaults has what [machineset.Defaults] does, for each kind.
var crdDefaults = map[string]map[string]string{
	manifest.KindMachineSet:        machineset.Defaults,
	manifest.KindHealthCheck:       {"/spec/maxUnhealthy": `"100%"`, "/spec/nodeStartupTimeout": `"10m"`},
	manifest.KindAutoscaler:        {"/spec/minReplicas": `0`},
	manifest.KindClusterAutoscaler: {"/spec/enforceNodeGroupMinSize": `"Disabled"`, "/spec/scaleDown/enabled": `false`},
}

// reconcile removes the differences that are not drift in any kind of object.
func (p *Pair) reconcile() {
	kind := p.live.Kind
	if kind == manifest.KindClusterAutoscaler {
		p.Cluster = dump.OnlySpec(p.Cluster)
	}
	dump.Clean(p.Git)
	for _, side := range []*tree.Node{p.Cluster, p.Git} {
		prune(side, kind != manifest.KindClusterAutoscaler) // whose parts are pointers
	}
	for pointer, text := range crdDefaults[kind] {
		value, _ := tree.ParseJSON([]byte(text))
		live, git := mergepatch.Find(p.Cluster, pointer), mergepatch.Find(p.Git, pointer)
		if live == nil && sameValue(git, value) || git == nil && sameValue(live, value) {
			manifest.CopyField(p.Cluster, p.Git, pointer)
		}
	}
	matchSpelling(p.Cluster, p.Git, kind == manifest.KindHealthCheck)
}

// prune removes null, "" and [], which equal absence but as a label or an annotation. With structs it removes {} too,
// outside a provider spec: there no field of the Machine API is a pointer to one.
func prune(n *tree.Node, structs bool) {
	for _, child := range n.Children {
		prune(child, structs && child.Key != "providerSpec")
	}
	if n.Kind == tree.Map {
		n.Children = slices.DeleteFunc(n.Children, func(child *tree.Node) bool {
			empty := child.Text == "" && len(child.Children) == 0
			return empty && (child.Kind != tree.Map || structs) && (child.Kind != tree.String || !dump.HoldsText(n.Key))
		})
	}
}

// matchSpelling gives the cluster's values Git's spelling, where they are the same number or, with durations, the same duration.
func matchSpelling(live, git *tree.Node, durations bool) {
	twins := git.Index()
	for i, child := range live.Children {
		twin := twins.Step(live.StepTo(i))
		if twin == nil {
			continue
		}
		if isTimeout := durations && strings.HasSuffix(strings.ToLower(child.Key), "timeout"); isTimeout || child.Kind == tree.Number {
			if sameValue(child, twin) {
				child.Text = twin.Text
			}
		}
		matchSpelling(child, twin, durations)
	}
}

// sameValue takes 1.0 for 1, and 300s for 5m.
func sameValue(a, b *tree.Node) bool {
	if a == nil || b == nil || a.Kind != b.Kind || a.Equal(b) {
		return a.Equal(b)
	}
	if a.Kind == tree.Number {
		x, errX := strconv.ParseFloat(a.Text, 64)
		y, errY := strconv.ParseFloat(b.Text, 64)
		return errX == nil && errY == nil && x == y && strings.ContainsAny(a.Text+b.Text, ".eE")
	}
	x, errX := time.ParseDuration(a.Text)
	y, errY := time.ParseDuration(b.Text)
	return errX == nil && errY == nil && x == y
}

// reconcileSet removes the differences that only a MachineSet can have.
func (p *Pair) reconcileSet(annotator machineset.Annotator) {
	for _, side := range []machineset.Set{machineset.Of(p.Cluster), machineset.Of(p.Git)} {
		side.DropAnnotations(annotator.Writes)
		if annotator.Size {
			side.DropArchitecture()
		}
	}
	p.dropUnknownKeys(p.Git, p.Cluster, newPathSet(machineset.Of(p.Git).UnknownPaths()), "", "")
	live, git := machineset.Of(p.Cluster).ProviderSpec(), machineset.Of(p.Git).ProviderSpec()
	if git == nil || git.Kind != tree.Map {
		return
	}
	p.normalize(live, git)
	prune(live, false)
	prune(git, false)
}
