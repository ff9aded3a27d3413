package provider

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/capigen/capigen/sdk"
)

var (
	// instanceTypeName matches what every type has: a family, a dot and a size.
	instanceTypeName = regexp.MustCompile(`^[a-z][a-z0-9-]*\.[a-z0-9-]+$`)
	// regularFamily matches the series, generation and options of a family such as c7gn.
	regularFamily = regexp.MustCompile(`^([a-z]+)\d+([a-z]*)(-flex)?$`)
	gpuFamily     = regexp.MustCompile(`^(p|g|gr)\d`)
)

// hardwareOf returns what an instance type's name tells, by EC2's naming convention.
// Discover asks for the real figures.
func hardwareOf(instanceType string) sdk.Hardware {
	family, size, _ := strings.Cut(instanceType, ".")
	match := regularFamily.FindStringSubmatch(family)
	if match == nil || match[1] == "mac" {
		return sdk.Hardware{}
	}
	series, options := match[1], match[2]
	hardware := sdk.Hardware{Architecture: sdk.AMD64}
	if family == "a1" || strings.HasPrefix(options, "g") { // for Graviton
		hardware.Architecture = sdk.ARM64
	}

	// A general-purpose type has 4 GiB for each vCPU. A burstable one below large has more
	// vCPUs than that, and is too small all the same.
	memory := generalPurposeMiB(size)
	hardware.CPUs = memory / (4 << 10)
	switch series {
	case "m", "t":
		hardware.MemoryMiB = memory
	case "c", "a":
		hardware.MemoryMiB = memory / 2
	}
	return hardware
}

// generalPurposeMiB returns 0 for a size that the name does not tell, such as metal.
func generalPurposeMiB(size string) int {
	const xlarge = 16 << 10
	if multiple, found := strings.CutSuffix(size, "xlarge"); found && multiple != "" {
		n, _ := strconv.ParseUint(multiple, 10, 10)
		return int(n) * xlarge
	}
	return map[string]int{"nano": 512, "micro": 1 << 10, "small": 2 << 10, "medium": 4 << 10, "large": 8 << 10, "xlarge": xlarge}[size]
}

// traitsOf returns those that an instance type's name tells.
func traitsOf(instanceType string) sdk.Traits {
	family, size, _ := strings.Cut(instanceType, ".")
	return sdk.Traits{GPUs: gpuFamily.MatchString(family), Physical: strings.HasPrefix(size, "metal")}
}
