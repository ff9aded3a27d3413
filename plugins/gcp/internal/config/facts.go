package config

import (
	"slices"
	"strings"

	"github.com/capigen/capigen/sdk"
)

// Facts is what the installer would ask Google Cloud for. An absent fact stays absent when
// it is encoded again, so that Discover leaves alone what it does not replace.
type Facts struct {
	Images              sdk.ImageIDs           `json:"images,omitzero" doc:"RHCOS images, as projects/<project>/global/images/<name>, for pools without an osImage."`
	MachineTypes        map[string]MachineType `json:"machineTypes,omitempty" doc:"The machine types that the cluster uses, by name."`
	Subnets             map[string]string      `json:"subnets,omitempty" doc:"The primary IPv4 range of each existing subnet that the config names."`
	FirewallPermissions *bool                  `json:"firewallPermissions,omitempty" doc:"Whether the installer's login may manage firewall rules in the project of a shared VPC."`

	ImageRecords sdk.ImageRecords `json:"imageRecords,omitempty" doc:"What discover found the entries of images for, by architecture. An image without a record is taken to fit."`
}

// A MachineType is an entry of gcp.machineTypes.
type MachineType struct {
	Zones []string `json:"zones" doc:"The region's zones that offer it."`
}

// BootImages returns the fact images.
func (f *Facts) BootImages() sdk.BootImages {
	return f.Images.BootImages("images", &f.ImageRecords, IsMadeUpImage)
}

// IsMadeUpImage reports whether an image is the starter's.
func IsMadeUpImage(image string) bool { return strings.HasSuffix(image, "/made-up") }

// Lacks reports whether the facts show that a zone does not offer a machine type.
// Those of another region show nothing.
func (f *Facts) Lacks(machineType, region, zone string) bool {
	zones := f.MachineTypes[machineType].Zones
	return slices.ContainsFunc(zones, func(z string) bool { return InRegion(z, region) }) && !slices.Contains(zones, zone)
}

// InRegion is true of every zone if the region is missing, which has its own error.
func InRegion(zone, region string) bool {
	suffix, found := strings.CutPrefix(zone, region+"-")
	return region == "" || found && suffix != ""
}
