package manifest

import (
	"slices"
	"strings"
)

// A Family is a group of objects that one API acts on.
type Family string

// The families.
const (
	ClusterAPI Family = "cluster-api"
	MachineAPI Family = "machine-api"
	// Workers is the part of MachineAPI that is routine to apply to a running cluster:
	// MachineSets, MachineAutoscalers, MachineHealthChecks and the ClusterAutoscaler.
	Workers Family = "workers"
)

// WorkerKinds are the kinds of the family [Workers].
var WorkerKinds = []string{KindMachineSet, KindAutoscaler, KindHealthCheck, KindClusterAutoscaler}

// A Selection chooses among a cluster's objects. The zero value chooses all.
type Selection struct {
	// Only keeps one family, if it is set.
	Only Family
	// Kinds keeps only these, in any letter case, if there are any.
	Kinds []string
	// OmitSecrets drops the objects of kind Secret.
	OmitSecrets bool
}

// Has reports whether an object of that path and kind is chosen.
func (s Selection) Has(path, kind string) bool {
	switch {
	case s.Only == ClusterAPI && !strings.HasPrefix(path, "cluster-api/"), s.Only == MachineAPI && !strings.HasPrefix(path, "openshift/"):
		return false
	case s.Only == Workers && (!strings.HasPrefix(path, "openshift/") || !slices.Contains(WorkerKinds, kind)):
		return false
	case s.OmitSecrets && kind == KindSecret:
		return false
	}
	return s.HasKind(kind)
}

// HasKind reports whether Kinds lets the kind through.
func (s Selection) HasKind(kind string) bool {
	return len(s.Kinds) == 0 || slices.ContainsFunc(s.Kinds, func(k string) bool { return strings.EqualFold(k, kind) })
}
