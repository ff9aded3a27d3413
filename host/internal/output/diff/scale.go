package diff

import (
	"fmt"
	"strconv"

	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/host/internal/manifest"
)

// Where a MachineAutoscaler has its bounds.
var (
	minReplicas = []string{"spec", "minReplicas"}
	maxReplicas = []string{"spec", "maxReplicas"}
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
	replicas, given := number(set, machineset.Replicas)
	if autoscaler == nil {
		if !given {
			replicas = max(had, 1)
		}
		return count{1, replicas, replicas, replicas}
	}
	least, _ := number(autoscaler, minReplicas)
	most, _ := number(autoscaler, maxReplicas)
	if !given {
		replicas = max(had, least)
	}
	return count{1, replicas, least, most}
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

// scaleDangers returns the pool's or else the set's, if the change p takes machines from them.
func (s *set) scaleDangers(p *pair) []Danger {
	shrinksPool := p == s.pair && p.after == nil && s.pool.after.sets > 0
	if !shrinksPool && !lowers(p, machineset.Replicas) && !lowers(p, maxReplicas) {
		return nil
	}
	if s.pool.after.most == 0 && (!shrinksPool || s.scale.before.most > 0) {
		return []Danger{{"scaled-to-zero", "a pool is scaled to zero: all its machines are deleted"}}
	}
	if loss := halving(s.pool.before, s.pool.after, 1); loss != "" {
		return []Danger{{"pool-halved", "a pool " + loss}}
	}
	if loss := halving(s.scale.before, s.scale.after, 2); loss != "" && s.after != nil {
		return []Danger{{"set-halved", "a MachineSet " + loss}}
	}
	return nil
}

// halving words a loss of over half the machines, and of at least the fewest. It returns "" for any other change.
func halving(before, after count, fewest int) string {
	halves := func(from, to int) bool { return 2*to < from && from-to >= fewest }
	switch {
	case halves(before.replicas, after.replicas):
		return fmt.Sprintf("loses more than half its machines: from %d to %d", before.replicas, after.replicas)
	case halves(before.most, after.most):
		return fmt.Sprintf("may lose more than half its machines: from at most %d to %d", before.most, after.most)
	}
	return ""
}

// lowers reports whether a count goes down, or is set where the cluster had decided it.
func lowers(p *pair, keys []string) bool {
	if !p.hasBoth() {
		return false
	}
	before, had := number(p.before, keys)
	after, has := number(p.after, keys)
	return has && (!had || after < before)
}

// scaleNotes say what applying an autoscaled set does to its replicas, if the change p is the set's own.
func (s *set) scaleNotes(p *pair) []string {
	if p != s.pair || p.after == nil || !s.autoscaled {
		return nil
	}
	start, given := number(p.after, machineset.Replicas)
	if !given {
		start = 1
	}
	switch least := s.scale.after.least; {
	case p.before == nil && start < least:
		return []string{fmt.Sprintf("the set starts at %d, and the autoscaler does not raise it to its minimum of %d: "+
			"run `oc scale` once", start, least)}
	case p.before != nil && given:
		return []string{fmt.Sprintf("the set is autoscaled, and applying it resets its replicas to %d", start)}
	}
	return nil
}
