package importer

import (
	"math"
	"slices"

	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// A size is a set's replicas, or its autoscaler's range. A patch restores a value that capigen.yaml would not take.
type size struct {
	autoscaled  bool
	least, most int
}

// scaledByAnnotation reports whether the set needs no size in capigen.yaml.
func (s *set) scaledByAnnotation() bool {
	return s.Autoscaler == nil && s.want.ScaledByAnnotation()
}

func (s *set) size() size {
	if s.Autoscaler != nil {
		r := machineset.RangeOf(s.Autoscaler.Tree)
		most := max(r.Max, 1)
		return size{autoscaled: true, least: min(max(r.Min, 0), most), most: most}
	}
	replicas := 1 // the CRD's default
	if n := s.want.Get(machineset.Replicas); n != nil {
		replicas = max(n.Int(), 0)
	}
	return size{least: replicas, most: replicas}
}

func (z size) describe() *tree.Node {
	if !z.autoscaled {
		return with(nil, "replicas", tree.NewInt(z.least))
	}
	return with(nil, "autoscaling", tree.NewMap().Set("minReplicas", tree.NewInt(z.least)).Set("maxReplicas", tree.NewInt(z.most)))
}

// total returns the size that is spread into these, if there is one.
func total(sizes []size) (sum size, ok bool) {
	sum.autoscaled = sizes[0].autoscaled
	for _, z := range sizes {
		sum.least += z.least
		sum.most += z.most
	}
	if sum.most > math.MaxInt32 {
		return sum, false
	}
	least, most := sdk.Spread(int32(sum.least), len(sizes)), sdk.Spread(int32(sum.most), len(sizes)) //nolint:gosec // checked above
	for i, z := range sizes {
		if z != (size{sum.autoscaled, int(least[i]), int(most[i])}) {
			return sum, false
		}
	}
	return sum, true
}

// sharing returns the pool's total, and which sets it is spread over: all if it can be, else those of the commonest size, or none.
func sharing(sizes []size) (sum size, shares func(size) bool) {
	if sum, ok := total(sizes); ok {
		return sum, func(size) bool { return true }
	}
	counts, commonest := map[size]int{}, sizes[0]
	for _, z := range sizes {
		counts[z]++
		if counts[z] > counts[commonest] {
			commonest = z
		}
	}
	sum, ok := total(slices.Repeat([]size{commonest}, counts[commonest]))
	return sum, func(z size) bool { return ok && z == commonest && counts[z] > 1 }
}

// sizes returns the keys replicas and autoscaling, of the pool and of each set. Any may be nil.
func (p *pool) sizes(draft bool) (common *tree.Node, own []*tree.Node) {
	var sizes []size
	var patches []*tree.Node
	for _, s := range p.sets {
		sizes = append(sizes, s.size())
		if s.Autoscaler != nil {
			patches = append(patches, s.autoscalerPatch)
		}
	}
	sum, shares := sharing(sizes)
	// A draft has no patches, which may hold the annotation, so each of its sets needs a size.
	unsized := func(s *set) bool { return !draft && s.scaledByAnnotation() }
	if slices.ContainsFunc(p.sets, unsized) {
		shares = func(size) bool { return false }
	}
	if slices.ContainsFunc(sizes, shares) {
		common = sum.describe()
	}
	if autoscaling := common.Get("autoscaling"); autoscaling != nil {
		var patch *tree.Node
		patch, patches = share(patches)
		with(autoscaling, "patch", patch)
	}
	own = make([]*tree.Node, len(p.sets))
	for i, s := range p.sets {
		if !shares(sizes[i]) && !unsized(s) {
			own[i] = sizes[i].describe()
		}
		if s.Autoscaler == nil {
			continue
		}
		autoscaling := own[i].Take("autoscaling")
		if s.Autoscaler.Name != s.nameIn(true) {
			autoscaling = with(autoscaling, "name", stringOrNil(s.Autoscaler.Name))
		}
		autoscaling = with(autoscaling, "patch", patches[0])
		patches = patches[1:]
		own[i] = with(own[i], "autoscaling", autoscaling)
	}
	return common, own
}
