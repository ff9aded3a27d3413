// Package inventory says what runs where: it adds up MachineSets to pools, and pools to
// totals, and prints them. A number that is not known is nil, and never printed as 0.
package inventory

import (
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/engine"
	"github.com/capigen/capigen/host/internal/output/diff"
)

// A Cluster is the cluster of some pools.
type Cluster struct {
	// Dir is its directory.
	Dir      string `json:"cluster"`
	Platform string `json:"platform"`
	Release  string `json:"release"`
}

// A Pool is one row.
type Pool struct {
	Cluster
	Name  string   `json:"pool"`
	Zones []string `json:"zones"`
	// Size and Image list all that the pool's sets have.
	Size  string `json:"size"`
	Image string `json:"image"`
	Counts
	// CPUs and MemoryMiB are those of one machine, if they are known and the same in all sets.
	CPUs      *int `json:"cpus,omitempty"`
	MemoryMiB *int `json:"memoryMiB,omitempty"`

	capacity Capacity
}

// Counts are numbers of machines.
type Counts struct {
	// Git gives Replicas, or else a range. In that, a set of a fixed size counts at both ends.
	Replicas    *int `json:"replicas,omitempty"`
	MinReplicas *int `json:"minReplicas,omitempty"`
	MaxReplicas *int `json:"maxReplicas,omitempty"`
	// The running cluster gives the rest.
	Machines *int `json:"machines,omitempty"`
	Ready    *int `json:"ready,omitempty"`
	Outdated *int `json:"outdated,omitempty"`
}

// Capacity is what some machines have together: those that run, or else the fewest that Git allows.
type Capacity struct {
	CPUs      int `json:"cpus"`
	MemoryMiB int `json:"memoryMiB"`
	// Uncounted is the number of machines that are in neither sum, since their size is not known.
	Uncounted int `json:"uncounted"`
}

// Totals adds up clusters.
type Totals struct {
	Clusters int `json:"clusters"`
	Pools    int `json:"pools"`
	Counts
	Capacity
}

// Add counts in one cluster's pools.
func (t *Totals) Add(pools []Pool) {
	t.Clusters++
	t.Pools += len(pools)
	for _, p := range pools {
		t.Counts.add(p.Counts)
		t.Capacity.add(p.capacity)
	}
}

// Pools returns a cluster's pools, by name.
func Pools(cluster Cluster, sets []engine.CountedSet) []Pool {
	members := map[string][]member{}
	for _, set := range sets {
		pool, size, image := diff.Describe(set.Object)
		members[pool] = append(members[pool], member{set, size, image})
	}
	var pools []Pool
	for name, sets := range members {
		pools = append(pools, newPool(cluster, name, sets))
	}
	slices.SortFunc(pools, func(a, b Pool) int { return strings.Compare(a.Name, b.Name) })
	return pools
}

// A member is a set of a pool.
type member struct {
	engine.CountedSet
	size, image string
}

func newPool(cluster Cluster, name string, sets []member) Pool {
	p := Pool{
		Cluster:   cluster,
		Name:      name,
		Zones:     distinct(sets, func(m member) string { return m.Zone }),
		Size:      strings.Join(distinct(sets, func(m member) string { return m.size }), ", "),
		Image:     strings.Join(distinct(sets, func(m member) string { return m.image }), ", "),
		CPUs:      common(sets, func(m member) int { return m.CPUs }),
		MemoryMiB: common(sets, func(m member) int { return m.MemoryMiB }),
	}
	for _, set := range sets {
		p.add(set.counts())
		p.capacity.add(set.capacity())
	}
	return p
}

// distinct returns the sets' texts in order, each once, and without "".
func distinct(sets []member, text func(member) string) []string {
	texts := []string{} // which is [] in JSON
	for _, set := range sets {
		if text(set) != "" {
			texts = append(texts, text(set))
		}
	}
	slices.Sort(texts)
	return slices.Compact(texts)
}

// common returns the number that all the sets have, unless that is 0.
func common(sets []member, number func(member) int) *int {
	first := number(sets[0])
	if first == 0 || slices.ContainsFunc(sets, func(m member) bool { return number(m) != first }) {
		return nil
	}
	return &first
}

func (m member) counts() Counts {
	c := Counts{Replicas: m.Replicas}
	if m.Range != nil {
		c = Counts{MinReplicas: &m.Range.Min, MaxReplicas: &m.Range.Max}
	}
	if m.Running != nil {
		c.Machines, c.Ready, c.Outdated = &m.Running.Machines, &m.Running.Ready, m.Running.Outdated
	}
	return c
}

func (m member) capacity() Capacity {
	machines := 0
	switch {
	case m.Running != nil:
		machines = m.Running.Machines
	case m.Range != nil:
		machines = m.Range.Min
	case m.Replicas != nil:
		machines = *m.Replicas
	}
	if m.CPUs == 0 || m.MemoryMiB == 0 {
		return Capacity{Uncounted: machines}
	}
	return Capacity{CPUs: machines * m.CPUs, MemoryMiB: machines * m.MemoryMiB}
}

func (c *Capacity) add(other Capacity) {
	c.CPUs += other.CPUs
	c.MemoryMiB += other.MemoryMiB
	c.Uncounted += other.Uncounted
}

func (c *Counts) add(other Counts) {
	c.Replicas = sum(c.Replicas, other.Replicas)
	c.MinReplicas = sum(c.MinReplicas, other.MinReplicas)
	c.MaxReplicas = sum(c.MaxReplicas, other.MaxReplicas)
	if c.MaxReplicas != nil {
		c.MinReplicas = sum(c.MinReplicas, c.Replicas)
		c.MaxReplicas = sum(c.MaxReplicas, c.Replicas)
		c.Replicas = nil
	}
	c.Machines = sum(c.Machines, other.Machines)
	c.Ready = sum(c.Ready, other.Ready)
	c.Outdated = sum(c.Outdated, other.Outdated)
}

// sum is nil only if both numbers are.
func sum(a, b *int) *int {
	switch {
	case a == nil:
		return b
	case b == nil:
		return a
	}
	return new(*a + *b)
}
