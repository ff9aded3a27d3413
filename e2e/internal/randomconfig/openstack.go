package randomconfig

import (
	"fmt"
	"math/rand/v2"
)

// OpenStack returns a cluster on OpenStack.
func OpenStack(r *rand.Rand, release Release) Cluster {
	// Lists pair up across sections, so all that have several entries have this many.
	domains := 2 + r.IntN(3)
	defaults := openstackSection(r, domains)
	platform := Object{"defaultMachinePlatform": defaults}
	if oneIn(r, 6) {
		delete(defaults, "type")
		platform["computeFlavor"] = "m1.legacy"
	} else {
		defaults["type"] = "m1.xlarge"
	}
	maybe(r, platform, "cloud", "openstack")
	maybe(r, platform, "externalNetwork", "public")
	maybe(r, platform, "clusterOSImage", pick(r, "rhcos-4.17", "RHCOS 4.17: gold", "https://images.example.com/rhcos.qcow2"))
	balancer := pick(r, "", "OpenShiftManagedDefault", "UserManaged")
	if balancer != "" {
		platform["loadBalancer"] = Object{"type": balancer}
	}

	own := func() Object {
		if oneIn(r, 4) {
			return nil
		}
		return openstackSection(r, domains)
	}
	c := newCluster(r, release, "openstack", platform, own(), own())
	families := pick(r, []openstackFamily{openstackIPv4}, []openstackFamily{openstackIPv4}, []openstackFamily{openstackIPv6},
		[]openstackFamily{openstackIPv4, openstackIPv6}, []openstackFamily{openstackIPv6, openstackIPv4})
	c.Config["networking"] = openstackNetworking(r, platform, families, release >= 18 && balancer == "UserManaged")
	if release >= 18 && len(families) == 1 && families[0] == openstackIPv6 {
		delete(platform, "externalNetwork")
	}
	if release >= 21 {
		maybe(r, c.Config, "credentialsMode", "Passthrough")
		maybe(r, platform, "dnsRecordsType", "Internal")
		if balancer == "UserManaged" && oneIn(r, 2) {
			platform["dnsRecordsType"], c.Config["featureSet"] = "External", "TechPreviewNoUpgrade"
		}
	}
	switch r.IntN(5) {
	case 0, 1:
		platform["controlPlanePort"], c.Facts = openstackPort(r, len(families))
	case 2:
		platform["machinesSubnet"] = uuid(r)
	default:
		maybe(r, platform, "externalDNS", some(r, []string{"192.0.2.53", "198.51.100.53"}))
	}
	return c
}

// An openstackFamily is the networks of one IP family. A host's number completes hosts.
type openstackFamily struct {
	machines, hosts, pods, services string
	hostPrefix                      int
}

var (
	openstackIPv4 = openstackFamily{"10.20.0.0/20", "10.20.1.", "10.128.0.0/14", "172.30.0.0/16", 23}
	openstackIPv6 = openstackFamily{"2001:db8:10::/64", "2001:db8:10::", "fd01::/48", "fd02::/112", 64}
)

// openstackNetworking returns the networking, and may give the platform VIPs in it.
func openstackNetworking(r *rand.Rand, platform Object, families []openstackFamily, needsVIPs bool) Object {
	var machines, pods []Object
	var services, api, ingress []string
	for _, f := range families {
		machines = append(machines, Object{"cidr": f.machines})
		pods = append(pods, Object{"cidr": f.pods, "hostPrefix": f.hostPrefix})
		services = append(services, f.services)
		api, ingress = append(api, f.hosts+"10"), append(ingress, f.hosts+"11")
	}
	if needsVIPs || oneIn(r, 2) {
		platform["apiVIPs"] = api
	}
	if needsVIPs || oneIn(r, 2) {
		platform["ingressVIPs"] = ingress
	}
	return Object{"machineNetwork": machines, "clusterNetwork": pods, "serviceNetwork": services}
}

// openstackPort returns a controlPlanePort with n subnets, and their facts.
func openstackPort(r *rand.Rand, n int) (port, facts Object) {
	reference := func(id, name string) Object {
		return pick(r, Object{"id": id}, Object{"name": name}, Object{"id": id, "name": name})
	}
	networkID := uuid(r)
	var fixedIPs, subnets []Object
	for i := range n {
		id, name := uuid(r), fmt.Sprintf("nodes-%d", i)
		fixedIPs = append(fixedIPs, Object{"subnet": reference(id, name)})
		subnets = append(subnets, Object{"id": id, "name": name, "networkID": networkID})
	}
	port = Object{"fixedIPs": fixedIPs}
	maybe(r, port, "network", reference(networkID, "nodes"))
	return port, Object{"openstack": Object{"subnets": subnets}}
}

func openstackSection(r *rand.Rand, domains int) Object {
	names := func(prefix string) []string {
		list := make([]string, pick(r, 1, domains, domains))
		for i := range list {
			list[i] = fmt.Sprintf("%s%d", prefix, r.IntN(10))
		}
		return list
	}
	ids := func() []string { return []string{uuid(r), uuid(r)}[:r.IntN(3)] }

	section := Object{}
	maybe(r, section, "type", pick(r, "m1.large", "c2.8x32"))
	maybe(r, section, "zones", pick(r, names("nova-"), names("AZ"), names("nova-"), []string{""}))
	maybe(r, section, "additionalNetworkIDs", ids())
	maybe(r, section, "additionalSecurityGroupIDs", ids())
	maybe(r, section, "serverGroupPolicy", pick(r, "affinity", "soft-affinity", "anti-affinity", "soft-anti-affinity"))
	if oneIn(r, 3) {
		volume := Object{"size": pick(r, 25, 100, 250)}
		if oneIn(r, 6) {
			volume["type"] = "legacy"
		} else {
			volume["types"] = names("ssd-")
		}
		if section["zones"] != nil || oneIn(r, 2) {
			volume["zones"] = names("cinder-")
		}
		section["rootVolume"] = volume
	}
	return section
}
