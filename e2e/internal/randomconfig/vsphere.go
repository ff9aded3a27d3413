package randomconfig

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// vsphereFeatures is what a release and its feature set allow.
type vsphereFeatures struct {
	vCenters, networks, dataDisks, hostGroups bool
}

// VSphere returns a cluster on vSphere. Its config holds made-up logins.
func VSphere(r *rand.Rand, release Release) Cluster {
	preview := oneIn(r, 2)
	can := vsphereFeatures{
		vCenters:   preview || release >= 18,
		networks:   preview && release >= 18 || release >= 20,
		dataDisks:  preview && release >= 19 || release >= 20,
		hostGroups: preview && release >= 19 || release >= 22,
	}
	section := Object{}
	servers, names := []string{"vcenter.example.com"}, []string{"generated-failure-domain"}
	var networkFacts []Object
	if oneIn(r, 6) {
		vsphereFlatFields(r, section, servers[0])
	} else {
		if can.vCenters && oneIn(r, 3) {
			servers = append(servers, some(r, []string{"vc2.example.org", "192.0.2.200"})...)
		}
		var vCenters, domains []Object
		for _, server := range servers {
			vCenters = append(vCenters, Object{
				"server": server, "user": "admin@vsphere.local", "password": "made-up-password", "datacenters": []string{"dc1", "emea/dc2"},
			})
		}
		names = nil
		for i := range pick(r, 1, 1, 2, 3, 3, 4, 11) {
			name := fmt.Sprintf("fd-%d", i)
			domain, fact := vsphereDomain(r, can, name, pick(r, servers...))
			names, domains = append(names, name), append(domains, domain)
			if oneIn(r, 3) {
				networkFacts = append(networkFacts, fact)
			}
		}
		section["vcenters"], section["failureDomains"] = vCenters, domains
	}
	if defaults := vspherePool(r, can, names); defaults != nil {
		section["defaultMachinePlatform"] = defaults
	}

	c := newCluster(r, release, "vsphere", section, vspherePool(r, can, names), vspherePool(r, can, names))
	if preview {
		c.Config["featureSet"] = pick(r, "TechPreviewNoUpgrade", "DevPreviewNoUpgrade")
	}
	if can.networks {
		maybe(r, section, "nodeNetworking", Object{"internal": Object{"networkSubnetCidr": []string{"10.0.0.0/16"}}})
	}
	if preview && release >= 21 && oneIn(r, 3) {
		section["dnsRecordsType"], section["loadBalancer"] = "External", Object{"type": "UserManaged"}
	}
	if oneIn(r, 3) {
		section["hosts"] = vsphereHosts(r, c.Replicas, names)
	}
	if networkFacts != nil {
		c.Facts = Object{"vsphere": Object{"networks": networkFacts}}
	}
	return c
}

func vsphereFlatFields(r *rand.Rand, section Object, server string) {
	section["vCenter"], section["username"], section["password"] = server, "admin@vsphere.local", "made-up-password"
	section["datacenter"], section["network"] = "dc1", "VM Network"
	section["cluster"] = pick(r, "main", "/dc1/host/main")
	section["defaultDatastore"] = pick(r, "ssd", "/dc1/datastore/ssd")
	maybe(r, section, "folder", pick(r, "team", "/dc1/vm/team"))
	maybe(r, section, "resourcePool", "/dc1/host/main/Resources/team")
}

// vsphereDomain returns a failure domain, and a fact about its network.
func vsphereDomain(r *rand.Rand, can vsphereFeatures, name, server string) (domain, fact Object) {
	datacenter := pick(r, "dc1", "emea/dc2")
	root, network := "/"+datacenter, pick(r, "VM Network", "net-"+name)
	cluster := root + "/host/" + name
	networks := []string{pick(r, network, network, root+"/network/"+network)}
	if can.networks && oneIn(r, 2) {
		networks = append(networks, some(r, []string{"storage", root + "/network/backup"})...)
	}
	topology := Object{
		"datacenter":     datacenter,
		"computeCluster": pick(r, cluster, cluster+"/", name),
		"datastore":      pick(r, root+"/datastore/ssd", root+"/datastore//pod/ssd", "ssd"),
		"networks":       networks,
	}
	maybe(r, topology, "resourcePool", cluster+"/Resources/team")
	maybe(r, topology, "folder", pick(r, root+"/vm/team", "team"))
	maybe(r, topology, "template", pick(r, "rhcos", root+"/vm/templates/rhcos"))
	if oneIn(r, 3) {
		tag := func() string { return "urn:vmomi:InventoryServiceTag:" + uuid(r) + ":GLOBAL" }
		topology["tagIDs"] = some(r, []string{tag(), tag(), tag()})
	}
	domain = Object{"name": name, "region": pick(r, "east", "West"), "zone": "zone-" + name, "server": server, "topology": topology}
	if can.hostGroups && oneIn(r, 2) {
		domain["regionType"], domain["zoneType"], topology["hostGroup"] = "ComputeCluster", "HostGroup", name+"-hosts"
	} else if oneIn(r, 4) {
		domain["regionType"], domain["zoneType"] = "Datacenter", "ComputeCluster"
	}
	return domain, Object{"server": server, "computeCluster": cluster, "name": network, "path": root + "/network/switches/" + network}
}

func vspherePool(r *rand.Rand, can vsphereFeatures, domains []string) Object {
	if oneIn(r, 3) {
		return nil
	}
	pool := Object{}
	if oneIn(r, 2) {
		cores := pick(r, 1, 2, 4, 6)
		pool["coresPerSocket"], pool["cpus"] = cores, cores*(1+r.IntN(4))
	}
	maybe(r, pool, "memoryMB", pick(r, 8192, 16384, 65536))
	maybe(r, pool, "osDisk", Object{"diskSizeGB": 100 + r.IntN(400)})
	maybe(r, pool, "zones", some(r, domains))
	if can.dataDisks {
		disk := func(name string) Object {
			d := Object{"name": name, "sizeGiB": 1 + r.IntN(16384)}
			maybe(r, d, "provisioningMode", pick(r, "Thin", "Thick", "EagerlyZeroed"))
			return d
		}
		maybe(r, pool, "dataDisks", some(r, []Object{disk("etcd"), disk("Images_1"), disk("log-disk")}))
	}
	return pool
}

// vsphereHosts returns a host for each machine, with the roles interleaved.
func vsphereHosts(r *rand.Rand, replicas map[string]int, domains []string) []Object {
	roles := strings.Fields("bootstrap " + strings.Repeat("control-plane ", replicas["master"]) +
		strings.Repeat("compute ", replicas["worker"]))
	hosts := make([]Object, len(roles))
	for i, j := range r.Perm(len(roles)) {
		device := Object{"ipAddrs": some(r, []string{fmt.Sprintf("10.0.0.%d/24", 10+i), fmt.Sprintf("2001:db8::%x/64", 10+i)})}
		maybe(r, device, "gateway", pick(r, "10.0.0.1", "2001:db8::1"))
		maybe(r, device, "nameservers", some(r, []string{"10.0.0.2", "10.0.0.3", "2001:db8::2"}))
		hosts[i] = Object{"role": roles[j], "networkDevice": device}
		if oneIn(r, 4) {
			hosts[i]["failureDomain"] = pick(r, domains...)
		}
	}
	return hosts
}
