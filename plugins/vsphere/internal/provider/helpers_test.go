package provider_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"github.com/capigen/capigen/sdk/sdktest"
)

// A cluster is the ways in which a config differs from a plain, valid one. Each
// field is YAML in flow style.
type cluster struct {
	release           string // "" for 4.17
	top, platform     string // more keys at the top, and under platform.vsphere
	vCenters          string // the value of vcenters
	domains           []string
	masters, workers  string // the keys of the two pools
	facts             string // the value of networks
	withoutDomainList bool
}

func (c cluster) input(t *testing.T) sdktest.Input {
	t.Helper()
	if c.vCenters == "" {
		c.vCenters = "[{server: vc.example.com, user: u, password: p, datacenters: [dc1]}]"
	}
	if c.domains == nil && !c.withoutDomainList {
		c.domains = []string{domain("a", "", "")}
	}
	in := sdktest.Input{Config: fmt.Sprintf(`apiVersion: v1
metadata: {name: lab}
baseDomain: example.com
controlPlane: {%s}
compute: [{name: worker, %s}]
platform:
  vsphere: {vcenters: %s,
    failureDomains: [%s],
    %s}
%s
`, c.masters, c.workers, c.vCenters, strings.Join(c.domains, ",\n     "), c.platform, c.top)}
	in.Release = sdktest.Release(t, cmp.Or(c.release, "4.17"))
	if c.facts != "" {
		in.Facts = "vsphere: {networks: " + c.facts + "}"
	}
	return in
}

// domain returns a valid failure domain, with the given keys in place of its own and of its topology's.
func domain(name, keys, topology string) string {
	return fmt.Sprintf("{<<: {name: %[1]q, region: r, zone: z-%[1]s, server: vc.example.com}, "+
		"topology: {<<: {datacenter: dc1, computeCluster: /dc1/host/%[1]s, datastore: /dc1/datastore/ds, networks: [net]}, %[3]s}, %[2]s}",
		name, keys, topology)
}

// hostGroup is [domain] for a zone that is a host group.
func hostGroup(name, keys, topology string) string {
	plain := domain(name, keys, topology)
	plain = strings.Replace(plain, "region: r,", "region: r, regionType: ComputeCluster, zoneType: HostGroup,", 1)
	return strings.Replace(plain, "datacenter: dc1,", "datacenter: dc1, hostGroup: g,", 1)
}

// domains returns a valid failure domain for each name.
func domains(names ...string) (list []string) {
	for _, name := range names {
		list = append(list, domain(name, "", ""))
	}
	return list
}

// withTopology returns a cluster whose one failure domain, a, has these keys in its topology.
func withTopology(keys string) cluster { return cluster{domains: []string{domain("a", "", keys)}} }

// withHosts returns a cluster of one master and no worker, whose master's host has these keys.
func withHosts(master string) cluster {
	return cluster{masters: "replicas: 1", workers: "replicas: 0",
		platform: hosts(host("bootstrap", 9, ""), host("control-plane", 10, master))}
}

// withStaticIPs returns the cluster with three masters and one worker, and a host for each.
func withStaticIPs(c cluster) cluster {
	c.workers = "replicas: 1"
	c.platform = hosts(host("bootstrap", 9, ""), host("control-plane", 10, ""), host("control-plane", 11, ""),
		host("control-plane", 12, "networkDevice: {ipAddrs: [10.0.0.12/24, 10.0.1.12/24], nameservers: [10.0.0.2]}"),
		host("compute", 20, "networkDevice: {ipAddrs: [10.0.0.20/24], nameservers: [10.0.0.3]}"))
	return c
}

func hosts(list ...string) string { return "hosts: [" + strings.Join(list, ", ") + "]" }

func host(role string, n int, keys string) string {
	return fmt.Sprintf("{<<: {role: %s, networkDevice: {ipAddrs: [10.0.0.%d/24]}}, %s}", role, n, keys)
}

func tag(n int) string {
	return fmt.Sprintf(`"urn:vmomi:InventoryServiceTag:0A1b2c3d-0000-4000-8000-%012d:GLOBAL"`, n)
}
