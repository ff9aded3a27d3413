package diff

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/capigen/capigen/host/internal/manifest"
)

// A count is how many machines a set or a pool has, as far as its objects tell.
type count struct {
	sets int
	// replicas is what applying the objects gives. Autoscaling keeps that from least to most.
	replicas, least, most int
}

// countOf takes a set with no replicas to keep the machines that it had.
func countOf(set, autoscaler *manifest.Object, had int) count {
	if set == nil {
		return count{}
	}
	given := field[*int](set, "spec.replicas")
	if autoscaler == nil {
		n := *cmp.Or(given, new(max(had, 1)))
		return count{1, n, n, n}
	}
	least, most := field[int](autoscaler, "spec.minReplicas"), field[int](autoscaler, "spec.maxReplicas")
	return count{1, *cmp.Or(given, new(max(had, least))), least, most}
}

func (c *count) add(other count) {
	*c = count{c.sets + other.sets, c.replicas + other.replicas, c.least + other.least, c.most + other.most}
}

// String returns a number or a range, or "" if there are no sets.
func (c count) String() string {
	switch {
	case c.sets == 0:
		return ""
	case c.least == c.most:
		return strconv.Itoa(c.most)
	}
	return fmt.Sprintf("%d-%d", c.least, c.most)
}

// dangers returns the pool's, on each object that takes machines from it.
func (all clusterPools) dangers(p *pair) []Danger {
	pool := all.of(p.object())
	if pool == nil || !lowers(p, "spec.replicas") && !lowers(p, "spec.maxReplicas") {
		return nil
	}
	switch before, after := pool.before, pool.after; {
	case after.most == 0:
		return []Danger{{"scaled-to-zero", "a pool is scaled to zero: all its machines are deleted"}}
	case 2*after.replicas < before.replicas:
		return []Danger{{"pool-halved", fmt.Sprintf("a pool loses more than half its machines: from %d to %d", before.replicas, after.replicas)}}
	case 2*after.most < before.most:
		const message = "a pool may lose more than half its machines: from at most %d to %d"
		return []Danger{{"pool-halved", fmt.Sprintf(message, before.most, after.most)}}
	}
	return nil
}

// lowers reports whether a count goes down, or is set where the cluster had decided it.
func lowers(p *pair, path string) bool {
	if !p.differs(path) {
		return false
	}
	before, after := field[*int](p.before, path), field[*int](p.after, path)
	return after != nil && (before == nil || *after < *before)
}

// notes say what applying an autoscaled set does to its replicas.
func (all clusterPools) notes(p *pair) []string {
	autoscaler := all.after[p.object().Name]
	if p.after == nil || p.after.Kind != kindSet || autoscaler == nil {
		return nil
	}
	replicas, least := field[*int](p.after, "spec.replicas"), field[int](autoscaler, "spec.minReplicas")
	switch start := *cmp.Or(replicas, new(1)); {
	case p.before == nil && start < least:
		return []string{fmt.Sprintf("the set starts at %d, and the autoscaler does not raise it to its minimum of %d: "+
			"run `oc scale` once", start, least)}
	case p.before != nil && replicas != nil:
		return []string{fmt.Sprintf("the set is autoscaled, and applying it resets its replicas to %d", start)}
	}
	return nil
}
