package config

import (
	"net/netip"
	"regexp"
	"slices"
	"strings"

	"github.com/capigen/capigen/sdk"
)

// Facts is what the installer would ask AWS for. An absent fact stays absent when
// it is encoded again, so that Discover leaves alone what it does not replace.
type Facts struct {
	AMIs    sdk.ImageIDs `json:"amis,omitzero" doc:"RHCOS images in the cluster's region, for pools without an amiID."`
	Zones   []Zone       `json:"zones,omitzero" doc:"All of the region's availability zones, and the edge zones that the cluster uses."`
	Subnets []Subnet     `json:"subnets,omitzero" doc:"The existing subnets that the config names."`
	Hosts   []Host       `json:"dedicatedHosts,omitzero" doc:"The Dedicated Hosts that the config names."`

	ImageRecords sdk.ImageRecords `json:"imageRecords,omitempty" doc:"What discover found the entries of amis for, by architecture. An image without a record is taken to fit."`
}

// BootImages returns the fact amis, for a cluster in the region.
func (f *Facts) BootImages(region string) sdk.BootImages {
	images := f.AMIs.BootImages("amis", &f.ImageRecords, IsMadeUpAMI)
	images.Region = region
	return images
}

var madeUpAMI = regexp.MustCompile(`^ami-(0*|[xX]+|\.+|…)$`)

// IsMadeUpAMI reports whether id is what starters and manuals have in place of an image's ID.
func IsMadeUpAMI(id string) bool { return madeUpAMI.MatchString(id) }

// The types of zone.
const (
	AvailabilityZone = "availability-zone"
	LocalZone        = "local-zone"
	WavelengthZone   = "wavelength-zone"
)

// A Zone is an entry of aws.zones.
type Zone struct {
	Name          string   `json:"name" required:"true" doc:"Name of the zone, such as us-east-1a."`
	Type          string   `json:"type,omitempty" enum:"availability-zone,local-zone,wavelength-zone" doc:"Kind of zone; availability-zone when absent. The other two are edge zones."`
	Group         string   `json:"group,omitempty" doc:"The zone's group; the region when absent."`
	Parent        string   `json:"parent,omitempty" doc:"The availability zone that an edge zone is attached to."`
	InstanceTypes []string `json:"instanceTypes,omitzero" doc:"Instance types that the zone offers. Absent means all, and [] means none."`
}

// IsEdge reports whether the zone is a Local Zone or a Wavelength Zone.
func (z Zone) IsEdge() bool { return z.Type == LocalZone || z.Type == WavelengthZone }

// A Subnet is an entry of aws.subnets.
type Subnet struct {
	ID     string       `json:"id" required:"true" doc:"ID of the subnet."`
	VPC    string       `json:"vpc" required:"true" doc:"ID of its VPC."`
	Zone   string       `json:"zone" required:"true" doc:"Name of its zone."`
	CIDR   netip.Prefix `json:"cidr" required:"true" doc:"Its IPv4 addresses."`
	Public *bool        `json:"public,omitempty" doc:"Whether it has a route to an Internet or carrier gateway; false when absent."`
}

// A Host is an entry of aws.dedicatedHosts.
type Host struct {
	ID   string `json:"id" required:"true" doc:"ID of the host."`
	Zone string `json:"zone" required:"true" doc:"Name of its zone."`
}

// ForeignZone returns a zone that shows the facts to be of another region, or "".
func (f *Facts) ForeignZone(region string) string {
	i := slices.IndexFunc(f.Zones, func(z Zone) bool { return z.Name != "" && !inRegion(z.Name, region) })
	if i < 0 {
		return ""
	}
	return f.Zones[i].Name
}

// regionEnd matches where a zone's name leaves its region's: us-east-1|a, us-east-1|-nyc-1a.
var regionEnd = regexp.MustCompile(`^\d[a-z-]`)

// inRegion is true of every zone if the region is missing, which has its own error.
func inRegion(zone, region string) bool {
	return region == "" || strings.HasPrefix(zone, region) && regionEnd.MatchString(zone[len(region)-1:])
}
