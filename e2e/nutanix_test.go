package e2e

import (
	"slices"

	"github.com/capigen/capigen/e2e/internal/randomconfig"
)

// nutanix is not among the clouds, whose tests follow the guides: its pools have no zones key, and a failure domain may have no set.
var nutanix = cloud{name: "nutanix", random: randomconfig.Nutanix, example: "nutanix-failure-domains"}

// virtual are the platforms that make machines, and so have both API families.
var virtual = append(slices.Clone(clouds), nutanix)

func nutanixAspects(m master) []aspect {
	same := func(name string, fields ...string) aspect {
		return aspect{name, m.infra.Text(fields...), m.provider.Text(fields...)}
	}
	return []aspect{
		same("zone", "cluster.uuid"),
		{"subnet", m.infra.Text("subnet.uuid"), m.provider.Text("subnets.uuid")},
		same("size", "vcpuSockets", "vcpusPerSocket", "memorySize"),
		same("disk", "systemDiskSize", "image.name"),
		same("project", "project.uuid"),
	}
}
