package provider_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/capigen/capigen/plugins/vsphere/internal/provider"
	"github.com/capigen/capigen/sdk/sdktest"
)

type cluster = sdktest.Cluster

// serve returns a harness whose clusters have one vCenter and the failure domain a.
func serve(tb testing.TB) *sdktest.Harness {
	tb.Helper()
	return sdktest.New(tb, provider.New()).
		With(cluster{Platform: "vcenters: [{server: vc.example.com, user: u, password: p, datacenters: [dc1]}], " + domains("a")}).
		WithPath("$domain", "platform.vsphere.failureDomains[0]").
		WithPath("$topology", "platform.vsphere.failureDomains[0].topology").
		WithPath("$host", "platform.vsphere.hosts[1]")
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

func domainList(domains ...string) string {
	return "failureDomains: [" + strings.Join(domains, ",\n  ") + "]"
}

// domains lists a valid failure domain for each name.
func domains(names ...string) string {
	var list []string
	for _, name := range names {
		list = append(list, domain(name, "", ""))
	}
	return domainList(list...)
}

// withTopology returns a cluster whose one failure domain, a, has these keys in its topology.
func withTopology(keys string) cluster { return cluster{Platform: domainList(domain("a", "", keys))} }

// withHosts returns a cluster of one master and no worker, whose master's host has these keys.
func withHosts(master string) cluster {
	return cluster{
		Platform:   hosts(host("bootstrap", 9, ""), host("control-plane", 10, master)),
		MasterPool: "replicas: 1",
		WorkerPool: "replicas: 0",
	}
}

// withStaticIPs returns the cluster with three masters and one worker, and a host for each.
func withStaticIPs(c cluster) cluster {
	c.WorkerPool = "replicas: 1"
	list := hosts(host("bootstrap", 9, ""), host("control-plane", 10, ""), host("control-plane", 11, ""),
		host("control-plane", 12, "networkDevice: {ipAddrs: [10.0.0.12/24, 10.0.1.12/24], nameservers: [10.0.0.2]}"),
		host("compute", 20, "networkDevice: {ipAddrs: [10.0.0.20/24], nameservers: [10.0.0.3]}"))
	c.Platform = list + ", " + c.Platform
	return c
}

func hosts(list ...string) string { return "hosts: [" + strings.Join(list, ", ") + "]" }

func host(role string, n int, keys string) string {
	return fmt.Sprintf("{<<: {role: %s, networkDevice: {ipAddrs: [10.0.0.%d/24]}}, %s}", role, n, keys)
}

func tag(n int) string {
	return fmt.Sprintf(`"urn:vmomi:InventoryServiceTag:0A1b2c3d-0000-4000-8000-%012d:GLOBAL"`, n)
}
