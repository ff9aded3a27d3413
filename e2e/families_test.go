package e2e

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/capigen/capigen/e2e/internal/object"
)

// A master is the specs that describe one control-plane machine.
type master struct {
	// infraCluster, machine and infra are of the Cluster API.
	infraCluster, machine, infra object.Object
	// provider is of the Machine API.
	provider object.Object
}

// An aspect is what the Cluster API and the Machine API each say of one thing.
type aspect struct{ name, clusterAPI, machineAPI string }

var aspects = map[string]func(master) []aspect{
	"aws": func(m master) []aspect {
		subnet := m.infra.Text("subnet.id", "subnet.filters.values")
		return []aspect{
			{"zone", where(m.infraCluster.All("network.subnets"), "id", subnet).Text("availabilityZone"),
				m.provider.Text("placement.availabilityZone")},
			{"subnet", subnet, m.provider.Text("subnet.id", "subnet.filters.values")},
			{"size", m.infra.Text("instanceType"), m.provider.Text("instanceType")},
			{"disk", m.infra.At("rootVolume").Text("size", "type", "iops", "encryptionKey"),
				m.provider.At("blockDevices.ebs").Text("volumeSize", "volumeType", "iops", "kmsKey.arn")},
		}
	},
	"azure": func(m master) []aspect {
		disk := []string{"osDisk.diskSizeGB", "osDisk.managedDisk.storageAccountType", "osDisk.managedDisk.diskEncryptionSet.id"}
		return []aspect{
			{"zone", m.infra.Text("failureDomain"), m.provider.Text("zone")},
			{"subnet", where(m.infraCluster.All("networkSpec.subnets"), "role", "control-plane").Text("name"), m.provider.Text("subnet")},
			{"size", m.infra.Text("vmSize"), m.provider.Text("vmSize")},
			{"disk", m.infra.Text(disk...), m.provider.Text(disk...)},
		}
	},
	"gcp": func(m master) []aspect {
		settings := []string{"onHostMaintenance", "confidentialCompute", "shieldedInstanceConfig.secureBoot", "serviceAccounts.email"}
		return []aspect{
			{"zone", m.machine.Text("failureDomain"), m.provider.Text("zone")},
			{"subnet", m.infra.Text("subnet"), m.provider.Text("networkInterfaces.subnetwork")},
			{"size", m.infra.Text("instanceType"), m.provider.Text("machineType")},
			{"disk", m.infra.Text("rootDeviceSize", "rootDeviceType", "image"), m.provider.At("disks").Text("sizeGb", "type", "image")},
			{"security", m.infra.Text(settings...), m.provider.Text(settings...)},
		}
	},
	"nutanix": func(m master) []aspect {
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
	},
	"openstack": func(m master) []aspect {
		return []aspect{
			{"zone", m.machine.Text("failureDomain"), m.provider.Text("availabilityZone")},
			{
				"subnet", firstOfEach(m.infra.All("ports.0.fixedIPs.subnet"), "id", "filter.name", "filter.tagsAny"),
				firstOfEach(m.provider.All("networks.0.subnets.filter"), "id", "name", "tags"),
			},
			{"size", m.infra.Text("flavor"), m.provider.Text("flavor")},
			{"disk", m.infra.At("rootVolume").Text("sizeGiB", "type", "availabilityZone.name"),
				m.provider.At("rootVolume").Text("diskSize", "volumeType", "availabilityZone")},
		}
	},
	"vsphere": func(m master) []aspect {
		zone, size := []string{"server", "datacenter", "resourcePool", "datastore", "folder"},
			[]string{"numCPUs", "numCoresPerSocket", "memoryMiB"}
		// A network is a path in the Cluster API, and perhaps only its end in the Machine API.
		networks := func(spec object.Object) (names string) {
			for _, name := range spec.Texts("network.devices.networkName") {
				names += path.Base(name) + ";"
			}
			return names
		}
		vmGroup := ""
		if zone := m.infra.Text("failureDomain"); zone != "" {
			vmGroup = strings.TrimSuffix(m.machine.Text("bootstrap.dataSecretName"), "master") + zone
		}
		return []aspect{
			{"zone", m.infra.Text(zone...), m.provider.At("workspace").Text(zone...)},
			{"subnet", networks(m.infra), networks(m.provider)},
			{"VM group", vmGroup, m.provider.Text("workspace.vmGroup")},
			{"template", m.infra.Text("template"), m.provider.Text("template")},
			{"size", m.infra.Text(size...), m.provider.Text(size...)},
			{"disk", m.infra.Text("diskGiB", "dataDisks"), m.provider.Text("diskGiB", "dataDisks")},
		}
	},
}

// firstOfEach returns, for each object, the first of the fields that it has.
func firstOfEach(objects []object.Object, fields ...string) string {
	var values []string
	for _, o := range objects {
		values = append(values, cmp.Or(o.Texts(fields...)...))
	}
	return strings.Join(values, " ")
}

// where returns the first object with that value in a field, or nil.
func where(objects []object.Object, field, value string) object.Object {
	if i := slices.IndexFunc(objects, func(o object.Object) bool { return o.Text(field) == value }); i >= 0 {
		return objects[i]
	}
	return nil
}

func (c *cluster) checkFamiliesAgree() {
	machines := slices.DeleteFunc(ofKind(c.objects, "Machine"), func(o object.Object) bool { return o.Group() != clusterAPI })
	if len(machines) == 0 && c.config.Text("platform.azure.cloudName") == "AzureStackCloud" {
		return // it is installed without the Cluster API
	}
	for _, twin := range c.machines("master") {
		machine := where(machines, "metadata.name", twin.Name())
		if machine == nil {
			c.faultf("%s has no Cluster API Machine", twin)
			continue
		}
		owner := c.follow(machine, "Cluster", object.Object{"name": machine.Text("spec.clusterName")})
		m := master{
			infraCluster: c.follow(owner, "", owner.At("spec.infrastructureRef")).At("spec"),
			machine:      machine.At("spec"),
			infra:        c.follow(machine, "", machine.At("spec.infrastructureRef")).At("spec"),
			provider:     twin.At(providerSpec),
		}
		for _, a := range aspects[c.cloud](m) {
			// A machine may have no zone, and no disk but its flavor's.
			if a.clusterAPI != a.machineAPI || a.clusterAPI == "" && (a.name == "subnet" || a.name == "size") {
				c.faultf("%s: its %s is %q in the Cluster API, and %q in the Machine API", twin, a.name, a.clusterAPI, a.machineAPI)
			}
		}
	}
}
