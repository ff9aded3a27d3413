package machineset

import (
	"slices"
	"strings"

	"github.com/capigen/capigen/sdk/unstable/tree"
)

const (
	capacityPrefix = "capacity.cluster-autoscaler.kubernetes.io/"
	// NodeLabelsAnnotation tells the autoscaler the labels of a set that has no node yet.
	NodeLabelsAnnotation = capacityPrefix + "labels"
	archLabel            = "kubernetes.io/arch="
)

// These annotations describe one size of machine to the autoscaler.
var (
	sizeAnnotations = []string{"machine.openshift.io/vCPU", "machine.openshift.io/memoryMb", capacityPrefix + "cpu", capacityPrefix + "memory"}
	gpuAnnotations  = []string{"machine.openshift.io/GPU", capacityPrefix + "gpu-count", capacityPrefix + "gpu-type"}
)

// IsCapacity reports whether an annotation describes one size of machine, so that no other set should inherit it.
func IsCapacity(key string) bool {
	return slices.Contains(sizeAnnotations, key) || slices.Contains(gpuAnnotations, key)
}

// An Annotator is what a cluster's own controller writes into the annotations of its sets. The zero value writes nothing.
type Annotator struct {
	// Size stands for the machines' processors, memory and architecture.
	Size, GPUs bool
}

// Writes reports whether it writes an annotation of the machines' size.
func (a Annotator) Writes(key string) bool {
	return a.Size && slices.Contains(sizeAnnotations, key) || a.GPUs && slices.Contains(gpuAnnotations, key)
}

func (s Set) announcedLabels() []string {
	return strings.FieldsFunc(s.Get(Annotations).Get(NodeLabelsAnnotation).Str(), func(r rune) bool { return r == ',' })
}

func isArchLabel(label string) bool { return strings.HasPrefix(strings.TrimSpace(label), archLabel) }

// Architecture returns the one in the set's annotations, or "".
func (s Set) Architecture() string {
	for _, label := range s.announcedLabels() {
		if isArchLabel(label) {
			return strings.TrimPrefix(strings.TrimSpace(label), archLabel)
		}
	}
	return ""
}

// AnnouncesOtherLabels reports whether that annotation has more than the architecture.
func (s Set) AnnouncesOtherLabels() bool {
	return len(slices.DeleteFunc(s.announcedLabels(), isArchLabel)) > 0
}

// PutArchitecture annotates the set, and keeps the labels that people have written beside it.
func (s Set) PutArchitecture(name string) {
	labels := append(slices.DeleteFunc(s.announcedLabels(), isArchLabel), archLabel+name)
	s.Map(Annotations).Set(NodeLabelsAnnotation, tree.NewString(strings.Join(labels, ",")))
}

// DropArchitecture removes it, and sorts those other labels.
func (s Set) DropArchitecture() {
	labels := slices.DeleteFunc(s.announcedLabels(), isArchLabel)
	if len(labels) == 0 {
		s.DropAnnotations(func(key string) bool { return key == NodeLabelsAnnotation })
		return
	}
	slices.Sort(labels)
	s.Map(Annotations).Set(NodeLabelsAnnotation, tree.NewString(strings.Join(labels, ",")))
}
