package engine

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/host/internal/pools/drift"
	"github.com/capigen/capigen/host/internal/pools/dump"
	"github.com/capigen/capigen/host/internal/pools/importer"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// A CountedSet is one of Git's MachineSets, and what is known of its machines.
type CountedSet struct {
	Object *manifest.Object
	Zone   string
	// Replicas is nil unless Git gives their number, and Range unless it gives an autoscaler's range.
	Replicas *int
	Range    *machineset.Range
	// CPUs and MemoryMiB are those of one machine, or 0.
	CPUs, MemoryMiB int
	// Running is nil if the cluster was not read.
	Running *Running
}

// Running counts a set's machines in the cluster.
type Running struct {
	Machines, Ready int
	// Outdated is nil if the dump has no Machines.
	Outdated *int
}

// A Census is the result of [Provider.Count].
type Census struct {
	Report
	Sets []CountedSet
}

// Count returns the MachineSets among git, which are the objects that c gives. The dump may be nil.
// Of opts it takes the InfraID and the Release.
func (p *Provider) Count(ctx context.Context, c *Cluster, git []*manifest.Object, d *Dump, opts Options) (*Census, error) {
	live := &dump.Dump{InfraID: opts.InfraID, Release: opts.Release}
	if d != nil {
		if refusal := d.checkCluster(c, opts.InfraID); refusal != nil {
			return &Census{Report: *refusal}, nil
		}
		live = d.with(c.Platform(), opts.InfraID, opts.Release)
	}
	provider := inspector(ctx, p, live)
	census := &Census{Sets: countInGit(git)}
	if err := census.measure(provider); err != nil || d == nil {
		return census, err
	}
	return census, census.countRunning(live, provider, c.imageFields(p))
}

func countInGit(git []*manifest.Object) (sets []CountedSet) {
	ranges := map[string]*machineset.Range{}
	for _, o := range git {
		if o.Kind == manifest.KindAutoscaler {
			ranges[machineset.TargetOf(o.Root)] = new(machineset.RangeOf(o.Root))
		}
	}
	for _, o := range git {
		if o.Kind != manifest.KindMachineSet {
			continue
		}
		set, counted := machineset.Of(o.Root), CountedSet{Object: o, Zone: zoneName(o), Range: ranges[o.Name]}
		if annotated, found := set.Range(); found && counted.Range == nil {
			counted.Range = &annotated
		}
		if replicas := set.Get(machineset.Replicas); replicas != nil {
			counted.Replicas = new(replicas.Int())
		}
		sets = append(sets, counted)
	}
	return sets
}

// measure takes the size of a machine from its provider spec, or else from what Git tells the autoscaler.
func (c *Census) measure(provider importer.Provider) error {
	var specs []*tree.Node
	for _, set := range c.Sets {
		specs = append(specs, cmp.Or(machineset.Of(set.Object.Root).ProviderSpec(), tree.NewMap()))
	}
	reports, err := provider.Reports(specs)
	if err != nil {
		return err
	}
	for i, report := range reports {
		set := &c.Sets[i]
		set.CPUs, set.MemoryMiB = int(report.GetCpus()), int(report.GetMemoryMib())
		set.measureBy(machineset.Of(set.Object.Root))
	}
	return nil
}

// measureBy fills in what is not known yet from a set's annotations.
func (s *CountedSet) measureBy(annotated machineset.Set) {
	cpus, memory := annotated.Capacity()
	s.CPUs = cmp.Or(s.CPUs, cpus)
	s.MemoryMiB = cmp.Or(s.MemoryMiB, memory)
}

func (c *Census) countRunning(live *dump.Dump, provider importer.Provider, image []string) error {
	var sets []*dump.Object
	unlisted := map[string]*dump.Object{}
	for _, o := range live.Objects {
		if o.Kind == manifest.KindMachineSet && o.Namespace == machineset.Namespace {
			sets = append(sets, o)
			unlisted[o.Name] = o
		}
	}
	machines := live.MachinesBySet()
	outdated, err := drift.Outdated(sets, machines, provider, image)
	if err != nil {
		return err
	}
	for i := range c.Sets {
		set := &c.Sets[i]
		if set.Object.Group != manifest.MachineAPIGroup { // a dump has no other
			continue
		}
		set.Running = &Running{}
		if live.Whole || len(live.Machines) > 0 {
			set.Running.Outdated = new(outdated[set.Object.Name])
		}
		if running := unlisted[set.Object.Name]; running != nil {
			set.Running.Machines = max(running.Status.Replicas, len(machines[set.Object.Name])) // the status may lag
			set.Running.Ready = running.Status.Ready
			set.measureBy(running.Set())
			delete(unlisted, set.Object.Name)
		}
	}
	var names []string
	for _, o := range sets {
		if unlisted[o.Name] != nil {
			names = append(names, o.Name)
		}
	}
	if len(names) > 0 {
		c.Notes = append(c.Notes, fmt.Sprintf("these MachineSets are only in the cluster, and are not listed: %s", strings.Join(names, ", ")))
	}
	return nil
}
