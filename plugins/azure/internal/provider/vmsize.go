package provider

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/capigen/capigen/sdk"
)

// A sizeName is the parts of a VM size's name, in lowercase, by Azure's naming convention:
// Standard_E8-4ads_v5 is the family e, the number 8, 4 usable vCPUs, the features ads and
// version 5. It tells much of the hardware; Discover asks for the real figures.
type sizeName struct {
	family, features        string
	number, usable, version int
}

var sizeSyntax = regexp.MustCompile(`^standard_([a-z]+)(\d{1,3})(?:-(\d{1,3}))?([a-z]*)(?:_.+?)??(?:_v(\d{1,2}))?(?:_promo)?$`)

// parseSizeName returns the zero sizeName if the name does not follow the convention.
func parseSizeName(name string) sizeName {
	match := sizeSyntax.FindStringSubmatch(strings.ToLower(name))
	if match == nil {
		return sizeName{}
	}
	number := func(digits string) int {
		n, _ := strconv.Atoi(digits) // 0 for a part that is absent
		return n
	}
	return sizeName{
		family: match[1], number: number(match[2]), usable: number(match[3]), features: match[4], version: max(number(match[5]), 1),
	}
}

func (n sizeName) has(feature string) bool { return strings.Contains(n.features, feature) }

func (n sizeName) hardware() sdk.Hardware {
	if n.family == "" {
		return sdk.Hardware{}
	}
	hardware := sdk.Hardware{Architecture: sdk.AMD64}
	if n.has("p") {
		hardware.Architecture = sdk.ARM64
	}
	cpus, miBPerCPU := n.shape()
	hardware.CPUs, hardware.MemoryMiB = cmp.Or(n.usable, cpus), cpus*miBPerCPU
	return hardware
}

// shape returns the vCPUs, and the memory for each. Either is 0 if the name does not tell.
func (n sizeName) shape() (cpus, miBPerCPU int) {
	const giB = 1 << 10
	// In the oldest families the number is a rank, not a count.
	switch oldD := (n.family == "d" || n.family == "ds") && n.version <= 2; {
	case oldD && 1 <= n.number && n.number <= 5:
		return 1 << (n.number - 1), 3*giB + giB/2
	case oldD && n.number == 11:
		return 2, 7 * giB
	case oldD, n.family == "g", n.family == "gs", n.family == "a" && n.version == 1:
		return 0, 0
	}
	switch general := n.family == "d" || n.family == "b" && n.version > 1; {
	case general && n.has("t"):
		return n.number, giB / 2
	case general && n.has("l"), n.family == "f" && n.version <= 2, n.family == "a" && !n.has("m"), n.family == "b" && !general && !n.has("m"):
		return n.number, 2 * giB
	case general:
		return n.number, 4 * giB
	}
	return n.number, 0
}

// lacksPremiumDisks is false for the families whose names do not tell.
func (n sizeName) lacksPremiumDisks() bool {
	return slices.Contains([]string{"a", "d", "e", "f"}, n.family) && !n.has("s")
}

// confidential reports whether the size is one for confidential VMs, such as DC4as_v5.
func (n sizeName) confidential() bool {
	return n.family == "dc" || n.family == "ec" || n.family == "ncc"
}
