package machineset

import (
	"cmp"
	"strconv"
	"strings"
)

// Capacity returns the processors and the memory of one machine, as far as the set's annotations tell the
// autoscaler. What they do not tell is 0. The autoscaler's own keys come before the Machine API's, as they do there.
func (s Set) Capacity() (cpus, memoryMiB int) {
	annotations := s.Get(Annotations)
	read := func(key string) float64 { return quantity(annotations.Get(capacityPrefix + key).Str()) }
	cpus = cmp.Or(int(read("cpu")), annotations.Get("machine.openshift.io/vCPU").Int())
	memoryMiB = cmp.Or(int(read("memory")/(1<<20)), annotations.Get("machine.openshift.io/memoryMb").Int())
	return max(cpus, 0), max(memoryMiB, 0)
}

var multiples = map[string]float64{
	"": 1, "m": 1e-3, "k": 1e3, "M": 1e6, "G": 1e9, "T": 1e12, "Ki": 1 << 10, "Mi": 1 << 20, "Gi": 1 << 30, "Ti": 1 << 40,
}

// quantity reads a number with one of Kubernetes' suffixes, such as 16Gi. It returns 0 for anything else.
func quantity(text string) float64 {
	suffix := strings.TrimLeft(text, "0123456789.")
	n, _ := strconv.ParseFloat(strings.TrimSuffix(text, suffix), 64)
	return n * multiples[suffix]
}
