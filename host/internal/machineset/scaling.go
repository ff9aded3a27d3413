package machineset

import (
	"slices"
	"strconv"

	"github.com/capigen/capigen/sdk/unstable/tree"
)

const (
	// AutoscalerAnnotation has the namespace and the name of the MachineAutoscaler whose range is on the set.
	AutoscalerAnnotation = "autoscaling.openshift.io/machineautoscaler"

	// The autoscaler reads its range from these, which the operator copies from a MachineAutoscaler. People write them too.
	minSize = "machine.openshift.io/cluster-api-autoscaler-node-group-min-size"
	maxSize = "machine.openshift.io/cluster-api-autoscaler-node-group-max-size"
	// toHosts, with any value, keeps a set on bare metal as large as its number of hosts.
	toHosts = "metal3.io/autoscale-to-hosts"
)

// A Range is the fewest and the most machines of an autoscaled set.
type Range struct{ Min, Max int }

// RangeOf returns that of a MachineAutoscaler.
func RangeOf(autoscaler *tree.Node) Range {
	return Range{autoscaler.Get("spec", "minReplicas").Int(), autoscaler.Get("spec", "maxReplicas").Int()}
}

// TargetOf returns the name of the set that a MachineAutoscaler scales, or "".
func TargetOf(autoscaler *tree.Node) string {
	target := autoscaler.Get("spec", "scaleTargetRef")
	if target.Get("kind").Str() != "MachineSet" {
		return ""
	}
	return target.Get("name").Str()
}

// Range returns the one in the set's annotations, if it has one.
func (s Set) Range() (r Range, found bool) {
	annotations := s.Get(Annotations)
	return Range{annotations.Get(minSize).Int(), annotations.Get(maxSize).Int()}, s.hasAnnotation(minSize, maxSize)
}

// PutRange annotates the set as the operator does.
func (s Set) PutRange(r Range) {
	s.Map(Annotations).Set(minSize, tree.NewString(strconv.Itoa(r.Min)))
	s.Map(Annotations).Set(maxSize, tree.NewString(strconv.Itoa(r.Max)))
}

// DropRange removes those annotations.
func (s Set) DropRange() {
	s.DropAnnotations(func(key string) bool { return key == minSize || key == maxSize })
}

// ScaledByAnnotation reports whether an annotation has a controller decide the set's replicas.
func (s Set) ScaledByAnnotation() bool { return s.hasAnnotation(minSize, maxSize, toHosts) }

func (s Set) hasAnnotation(keys ...string) bool {
	return slices.ContainsFunc(s.Get(Annotations).Items(), func(n *tree.Node) bool {
		return slices.Contains(keys, n.Key) && n.Kind != tree.Null
	})
}
