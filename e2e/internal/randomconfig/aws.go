package randomconfig

import (
	"crypto/ed25519"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
)

// AWS returns a cluster in a VPC of its own or in existing subnets, perhaps with edge zones.
func AWS(r *rand.Rand, release Release) Cluster {
	region := pick(r, "us-east-1", "eu-west-2", "ap-northeast-1")
	existing, internal, network := oneIn(r, 2), oneIn(r, 3), r.IntN(100)
	regular, edge, zoneFacts := awsZones(r, release, region)

	platform := awsPlatform(r, region, internal)
	facts := Object{"amis": Object{"amd64": awsID(r, "ami"), "arm64": awsID(r, "ami")}, "zones": zoneFacts}
	if existing {
		regular = some(r, regular)
		subnets := awsSubnets(r, network, regular, edge, internal)
		facts["subnets"] = subnets
		if release >= 19 && oneIn(r, 2) {
			platform["vpc"] = Object{"subnets": awsRoles(r, subnets, edge, internal)}
		} else {
			awsNameSubnets(r, platform, subnets)
		}
	} else if release >= 19 {
		regular = slices.DeleteFunc(regular, func(zone string) bool { return zone == "us-east-1e" })
	}
	section := func(zones []string) Object {
		if oneIn(r, 4) {
			return nil
		}
		return awsMachine(r, release, zones, existing)
	}
	if !oneIn(r, 3) {
		defaults := awsMachine(r, release, regular, existing)
		if len(edge) > 0 {
			delete(defaults, "zones") // an edge pool cannot inherit regular zones
		}
		if release >= 21 {
			defaults["rootVolume"] = Object{"size": 150} // IOPS and throughput must suit every pool's type
		}
		platform["defaultMachinePlatform"] = defaults
	}

	c := newCluster(r, release, "aws", platform, section(regular), section(regular))
	c.Facts = Object{"aws": facts}
	if len(edge) > 0 {
		awsAddEdgePool(r, c, edge, existing)
	}
	c.Config["controlPlane"].(Object)["architecture"] = pick(r, "amd64", "amd64", "arm64")
	architecture := pick(r, "amd64", "amd64", "arm64")
	for _, pool := range c.Config["compute"].([]Object) {
		pool["architecture"] = architecture
	}
	c.Config["networking"] = Object{"machineNetwork": []Object{{"cidr": fmt.Sprintf("10.%d.0.0/16", network)}}}
	if internal {
		c.Config["publish"] = "Internal"
	}
	awsAddProxy(r, c.Config)
	if release >= 18 && oneIn(r, 6) {
		c.Config["featureSet"] = "TechPreviewNoUpgrade"
		platform["userProvisionedDNS"] = "Enabled"
	}
	if release >= 22 && oneIn(r, 3) {
		awsAddHosts(r, c, facts, some(r, regular))
	}
	if release >= 22 && len(edge) == 0 && oneIn(r, 2) {
		awsMakeDualStack(r, c, platform, existing)
	}
	return c
}

func awsID(r *rand.Rand, kind string) string { return fmt.Sprintf("%s-0%016x", kind, r.Uint64()) }

// awsZones makes up a region. Its first zone offers every type, so that no pool is left without a zone.
func awsZones(r *rand.Rand, release Release, region string) (regular, edge []string, facts []Object) {
	add := func(fact Object) {
		if len(facts) > 0 && oneIn(r, 4) {
			fact["instanceTypes"] = some(r, []string{"m6i.xlarge", "m5.xlarge", "m5.2xlarge", "c5d.2xlarge", "m6g.xlarge"})
			if release >= 18 && fact["type"] != nil { // an edge zone must offer a default type
				fact["instanceTypes"] = []string{"c5d.2xlarge", "m6g.xlarge"}
			}
		}
		facts = append(facts, fact)
	}
	for _, letter := range "abcdef"[:1+r.IntN(6)] {
		regular = append(regular, region+string(letter))
		add(Object{"name": region + string(letter)})
	}
	if oneIn(r, 3) {
		for _, fact := range some(r, []Object{
			{"name": region + "-nyc-1a", "type": "local-zone", "group": region + "-nyc-1"},
			{"name": region + "-bos-1a", "type": "local-zone", "group": region + "-bos-1"},
			{"name": region + "-wl1-nrt-wlz-1", "type": "wavelength-zone", "group": region + "-wl1"},
		}) {
			maybe(r, fact, "parent", regular[0])
			edge = append(edge, fact["name"].(string))
			add(fact)
		}
	}
	return regular, edge, facts
}

func awsPlatform(r *rand.Rand, region string, internal bool) Object {
	platform := Object{"region": region}
	maybe(r, platform, "userTags", Object{"team": "platform", "CostCenter": fmt.Sprint(r.IntN(10_000)), "example.com/env": "test"})
	maybe(r, platform, "propagateUserTags", true)
	maybe(r, platform, pick(r, "bestEffortDeleteIgnition", "preserveBootstrapIgnition"), true)
	if oneIn(r, 8) {
		platform["amiID"] = awsID(r, "ami")
	}
	if !internal && oneIn(r, 4) {
		platform["publicIpv4Pool"] = awsID(r, "ipv4pool-ec2")
	}
	return platform
}

func awsSubnets(r *rand.Rand, network int, regular, edge []string, internal bool) []Object {
	var subnets []Object
	vpc := awsID(r, "vpc")
	add := func(zone string, public bool) {
		cidr := fmt.Sprintf("10.%d.%d.0/21", network, 8*len(subnets))
		subnets = append(subnets, Object{"id": awsID(r, "subnet"), "vpc": vpc, "zone": zone, "cidr": cidr, "public": public})
	}
	for _, zone := range regular {
		add(zone, false)
		if !internal {
			add(zone, true)
		}
	}
	for _, zone := range edge {
		add(zone, oneIn(r, 2))
	}
	return subnets
}

// awsNameSubnets names the subnets in any order, and in either spelling.
func awsNameSubnets(r *rand.Rand, platform Object, subnets []Object) {
	var ids []string
	var entries []Object
	for _, i := range r.Perm(len(subnets)) {
		ids, entries = append(ids, subnets[i]["id"].(string)), append(entries, Object{"id": subnets[i]["id"]})
	}
	if oneIn(r, 4) {
		platform["vpc"] = Object{"subnets": entries}
	} else {
		platform["subnets"] = ids
	}
}

// awsRoles names the subnets in any order, each with the roles that suit it.
func awsRoles(r *rand.Rand, subnets []Object, edge []string, internal bool) []Object {
	var entries []Object
	for _, i := range r.Perm(len(subnets)) {
		names := []string{"ClusterNode", "ControlPlaneInternalLB"}
		switch {
		case slices.Contains(edge, subnets[i]["zone"].(string)):
			names = []string{"EdgeNode"}
		case subnets[i]["public"].(bool):
			names = []string{"ControlPlaneExternalLB", "IngressControllerLB", "BootstrapNode"}
		case internal:
			names = append(names, "IngressControllerLB", "BootstrapNode")
		}
		var roles []Object
		for _, name := range names {
			roles = append(roles, Object{"type": name})
		}
		entries = append(entries, Object{"id": subnets[i]["id"], "roles": roles})
	}
	return entries
}

// awsAddHosts puts the workers in the zones, with a Dedicated Host in some of them.
func awsAddHosts(r *rand.Rand, c Cluster, facts Object, zones []string) {
	var hosts, named []Object
	for _, zone := range some(r, zones) {
		id := awsID(r, "h")
		hosts = append(hosts, Object{"id": id, "zone": zone})
		named = append(named, Object{"id": id})
	}
	facts["dedicatedHosts"] = hosts
	c.Config["featureSet"] = "TechPreviewNoUpgrade"
	for _, pool := range c.Config["compute"].([]Object) {
		if pool["name"] == "worker" {
			placement := Object{"affinity": "DedicatedHost", "dedicatedHost": named}
			pool["platform"] = Object{"aws": Object{"zones": zones, "hostPlacement": placement}}
		}
	}
}

func awsMakeDualStack(r *rand.Rand, c Cluster, platform Object, existing bool) {
	networking := c.Config["networking"].(Object)
	machines := networking["machineNetwork"].([]Object)
	if existing {
		machines = append(machines, Object{"cidr": "fd00::/56"})
	}
	pods := []Object{{"cidr": "10.128.0.0/14", "hostPrefix": 23}, {"cidr": "fd01::/48", "hostPrefix": 64}}
	services := []string{"172.30.0.0/16", "fd02::/112"}
	platform["ipFamily"] = "DualStackIPv4Primary"
	if oneIn(r, 2) {
		platform["ipFamily"] = "DualStackIPv6Primary"
		slices.Reverse(machines)
		slices.Reverse(pods)
		slices.Reverse(services)
	}
	networking["machineNetwork"] = machines
	networking["clusterNetwork"] = pods
	networking["serviceNetwork"] = services
	c.Config["featureSet"] = "TechPreviewNoUpgrade"
}

func awsMachine(r *rand.Rand, release Release, zones []string, existing bool) Object {
	volume := pick(r, Object{}, Object{"size": 200}, Object{"type": "gp2", "size": 150},
		Object{"type": "io2", "size": 100 + r.IntN(400), "iops": 4000})
	maybe(r, volume, "kmsKeyARN", "arn:aws:kms:us-east-1:111122223333:key/"+uuid(r))
	section := Object{"rootVolume": volume}
	maybe(r, section, "zones", some(r, zones))
	maybe(r, section, "type", pick(r, "m6i.xlarge", "m5.2xlarge", "m7g.xlarge"))
	maybe(r, section, "amiID", awsID(r, "ami"))
	maybe(r, section, "iamProfile", fmt.Sprintf("profile-%d", r.IntN(100)))
	maybe(r, section, "metadataService", Object{"authentication": pick(r, "Required", "Optional")})
	if release >= 21 {
		maybe(r, section, "rootVolume", Object{"type": "gp3", "throughput": 125 + r.IntN(626)})
		maybe(r, section, "cpuOptions", Object{"confidentialCompute": pick(r, "Disabled", "AMDEncryptedVirtualizationNestedPaging")})
	}
	if existing {
		maybe(r, section, "additionalSecurityGroupIDs", some(r, []string{awsID(r, "sg"), awsID(r, "sg"), awsID(r, "sg")}))
	}
	return section
}

// awsAddEdgePool lists an edge pool, or leaves it to the subnets to imply one.
func awsAddEdgePool(r *rand.Rand, c Cluster, zones []string, existing bool) {
	if existing && oneIn(r, 2) {
		c.Replicas["edge"] = len(zones)
		return
	}
	section := awsMachine(r, c.Release, zones, existing)
	zones = some(r, zones)
	section["zones"] = zones
	replicas := r.IntN(5)
	if c.Replicas["edge"] = replicas; replicas == 0 {
		c.Replicas["edge"] = len(zones)
	}
	pool := Object{"name": "edge", "replicas": replicas, "platform": Object{"aws": section}}
	c.Config["compute"] = slices.Insert(c.Config["compute"].([]Object), r.IntN(2), pool)
}

func awsAddProxy(r *rand.Rand, config Object) {
	if oneIn(r, 3) {
		proxy := Object{"httpsProxy": pick(r, "http://proxy.example.com:3128", "https://user:made-up@proxy.example.com")}
		maybe(r, proxy, "httpProxy", "http://proxy.example.com:3128")
		maybe(r, proxy, "noProxy", pick(r, "*", ".example.com,192.0.2.0/24"))
		config["proxy"] = proxy
	}
	if oneIn(r, 4) {
		config["additionalTrustBundle"] = awsCertificate(r) + awsCertificate(r)
	}
}

// awsCertificate uses Ed25519, which signs without randomness of its own.
func awsCertificate(r *rand.Rand) string {
	key := ed25519.NewKeyFromSeed([]byte(uuid(r))[:ed25519.SeedSize])
	template := &x509.Certificate{SerialNumber: big.NewInt(1)}
	der, err := x509.CreateCertificate(nil, template, template, key.Public(), key)
	if err != nil {
		panic(err) // the template is constant
	}
	return string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}))
}
