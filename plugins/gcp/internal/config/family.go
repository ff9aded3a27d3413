package config

import (
	"slices"
	"strings"

	"github.com/capigen/capigen/sdk"
)

// The disk types.
const (
	PDStandard        = "pd-standard"
	PDSSD             = "pd-ssd"
	PDBalanced        = "pd-balanced"
	HyperdiskBalanced = "hyperdisk-balanced"
)

// A Family is a series of machine types. One that is not known has only a name.
type Family struct {
	Name         string
	Architecture sdk.Architecture
	// DiskTypes are those that its machines can boot from, with the default first.
	DiskTypes []string
}

// FamilyOf returns the family of a machine type.
func FamilyOf(machineType string) Family {
	name, _, _ := strings.Cut(machineType, "-")
	if name == "custom" {
		name = "n1"
	}
	family := Family{Name: name, Architecture: sdk.AMD64}
	switch name {
	case "a2", "c2", "c2d", "e2", "n1", "n2", "n2d", "t2a", "t2d":
		family.DiskTypes = []string{PDSSD, PDBalanced, PDStandard}
	case "g2":
		family.DiskTypes = []string{PDSSD, PDBalanced}
	case "a3", "c3", "c3d", "m1", "m2", "m3", "z3":
		family.DiskTypes = []string{PDSSD, PDBalanced, HyperdiskBalanced}
	case "h3":
		family.DiskTypes = []string{HyperdiskBalanced, PDBalanced}
	case "a4", "a4x", "c4", "c4a", "c4d", "g4", "h4d", "m4", "n4", "n4a", "n4d", "x4":
		family.DiskTypes = []string{HyperdiskBalanced}
	default:
		return Family{Name: name}
	}
	if name == "a3" && strings.Contains(machineType, "ultra") {
		family.DiskTypes = []string{HyperdiskBalanced}
	}
	if slices.Contains([]string{"a4x", "c4a", "n4a", "t2a"}, name) {
		family.Architecture = sdk.ARM64
	}
	return family
}

// Known reports whether the provider knows more of the family than its name.
func (f Family) Known() bool { return f.DiskTypes != nil }

// Takes reports whether the family may boot from a disk type. One that is not known may from any.
func (f Family) Takes(diskType string) bool {
	return !f.Known() || slices.Contains(f.DiskTypes, diskType)
}

// HasGPUs reports whether GPUs are built into the family's machines.
func (f Family) HasGPUs() bool {
	return slices.Contains([]string{"a2", "a3", "a4", "a4x", "g2", "g4"}, f.Name)
}

func (f Family) defaultDiskType(sovereign bool) string {
	switch {
	case sovereign && f.Takes(HyperdiskBalanced):
		return HyperdiskBalanced
	case f.Known():
		return f.DiskTypes[0]
	}
	return PDSSD
}

// ConfidentialFamilies has the families that support each value of confidentialCompute that turns it on.
var ConfidentialFamilies = map[string][]string{
	Enabled: {"c2d", "c3d", "n2d"},
	SEV:     {"c2d", "c3d", "n2d"},
	SEVSNP:  {"n2d"},
	TDX:     {"c3"},
}
