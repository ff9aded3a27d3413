package provider_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/capigen/capigen/plugins/baremetal/internal/provider"
	"github.com/capigen/capigen/sdk/sdktest"
)

type cluster = sdktest.Cluster

// harness returns one whose clusters have three masters, no worker and a login, unless they say otherwise.
func harness(t *testing.T) *sdktest.Harness {
	t.Helper()
	return sdktest.New(t, provider.New()).With(cluster{
		Release:    "4.22",
		Platform:   "apiVIPs: [10.0.0.5], ingressVIPs: [10.0.0.6], " + roles("master", "master", "master"),
		WorkerPool: "replicas: 0",
		Options:    sdktest.Options{Environ: []string{"BMC_USERNAME=u", "BMC_PASSWORD=p"}},
	})
}

func hosts(list ...string) string { return "hosts: [" + strings.Join(list, ", ") + "]" }

// host returns a valid master named h<n>, with the given keys in place of its own.
func host(n int, keys string) string {
	return fmt.Sprintf("{<<: {name: h%d, role: master, bootMACAddress: '02:00:00:00:00:%02[1]x', "+
		"bmc: {address: 'redfish-virtualmedia://bmc%[1]d'}}, %s}", n, keys)
}

// roles returns the key hosts, with a valid host for each role, of which "" is none.
func roles(names ...string) string {
	var list []string
	for i, role := range names {
		list = append(list, host(i, fmt.Sprintf("role: %q", role)))
	}
	return hosts(list...)
}

// withHost returns a cluster whose last master, hosts[2], has these keys.
func withHost(keys string) cluster {
	return withPlatform(hosts(host(0, ""), host(1, ""), host(2, keys)))
}

func withBMC(address string) cluster { return withHost(fmt.Sprintf("bmc: {address: %q}", address)) }

func withPlatform(keys string) cluster { return cluster{Platform: keys} }

func atRelease(release string, c cluster) cluster {
	c.Release = release
	return c
}
