package config

import (
	"strconv"
	"strings"

	"github.com/capigen/capigen/sdk"
)

// CheckMachineType reports what a machine type's name shows to be wrong for a pool.
func CheckMachineType(out *sdk.Diagnostics, at sdk.Path, pool sdk.PoolSpec, name string) {
	pool.CheckHardware(out, at, name, sdk.Hardware{Architecture: FamilyOf(name).Architecture})
	cpus, miB := sizeInName(name)
	CheckSize(out, at, pool, name, cpus, miB)
}

// CheckSize warns of a machine type that is too small for a pool. It takes 0 for unknown.
func CheckSize(out *sdk.Diagnostics, at sdk.Path, pool sdk.PoolSpec, name string, cpus, miB int) {
	const miBPerCPU = 3840 // less than on other clouds, so that n1-standard-4 will do
	least, _ := pool.MinimumSize()
	if 0 < cpus && cpus < least || 0 < miB && miB < least*miBPerCPU {
		out.Warning(at, sdk.CodeRisky, "%.64s is too small: OpenShift needs %d CPUs and %d MiB of memory here", name, least, least*miBPerCPU)
	}
}

// sizeInName reads names such as n2-standard-4 and n2-custom-4-16384. What a name does not tell is 0.
func sizeInName(name string) (cpus, miB int) {
	number := func(s string) int {
		n, _ := strconv.Atoi(s)
		return n
	}
	if _, custom, found := strings.Cut(strings.TrimSuffix(name, "-ext"), "custom-"); found {
		first, second, _ := strings.Cut(custom, "-")
		return number(first), number(second)
	}
	return number(name[strings.LastIndex(name, "-")+1:]), 0
}
