package provider_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/capigen/capigen/plugins/vsphere/internal/provider"
	"github.com/capigen/capigen/sdk/driver"
	"github.com/capigen/capigen/sdk/sdktest"
)

func TestGolden(t *testing.T) {
	t.Parallel()
	sdktest.New(t, provider.New()).Golden(t, "testdata")
}

func FuzzGenerate(f *testing.F) {
	sdktest.New(f, provider.New()).Fuzz(f, "testdata")
}

func TestStarter(t *testing.T) {
	t.Parallel()
	in := sdktest.Input{Config: provider.New().StarterConfig}
	in.OmitSecrets = true
	result := sdktest.New(t, provider.New()).Generate(t, in)
	result.WantFindings(t)
	if result.OmittedSecrets != 1 {
		t.Errorf("%d Secrets were left out, want 1", result.OmittedSecrets)
	}
}

func TestLogin(t *testing.T) {
	t.Parallel()
	h := sdktest.New(t, provider.New())
	noLogin := cluster{vCenters: "[{server: vc.example.com, datacenters: [dc1]}]"}
	env := []string{"VSPHERE_USERNAME=env", "VSPHERE_PASSWORD=env"}
	missing := func(severity string, fields ...string) (findings []string) {
		for _, field := range fields {
			findings = append(findings, severity+" platform.vsphere."+field+" missing-credentials")
		}
		return findings
	}
	for name, test := range map[string]struct {
		cluster
		driver.Options
		findings []string
		data     string
	}{
		"the config wins":  {Options: driver.Options{Environ: env}, data: `{"password":"cA==","username":"dQ=="}`},
		"from variables":   {cluster: noLogin, Options: driver.Options{Environ: env}, data: `{"password":"ZW52","username":"ZW52"}`},
		"one of each":      {cluster: cluster{vCenters: "[{server: vc.example.com, user: u, datacenters: [dc1]}]"}, Options: driver.Options{Environ: env}, data: `{"password":"ZW52","username":"dQ=="}`},
		"missing":          {cluster: noLogin, findings: missing("error", "vcenters[0].user", "vcenters[0].password")},
		"only checking":    {cluster: noLogin, Options: driver.Options{CheckOnly: true}, findings: missing("warning", "vcenters[0].user", "vcenters[0].password")},
		"no Secrets":       {cluster: noLogin, Options: driver.Options{Selection: driver.Selection{OmitSecrets: true}}},
		"only Machine API": {cluster: noLogin, Options: driver.Options{Selection: driver.Selection{Only: driver.MachineAPI}}},
		"missing when flat": {
			cluster:  cluster{vCenters: "null", platform: "vCenter: vc.example.com"},
			findings: append(missing("error", "username", "password"), "warning platform.vsphere.vCenter deprecated-field"),
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			in := test.input()
			in.Options = test.Options
			result := h.Generate(t, in)
			result.WantFindings(t, test.findings...)
			if test.data != "" {
				sdktest.WantField(t, result.Object(t, "Secret", "creds-0"), "data", test.data)
			}
		})
	}
}

func TestLoginIsNeverShown(t *testing.T) {
	t.Parallel()
	c := cluster{
		vCenters: "[{server: VC, user: hush1, password: hush2, datacenters: [dc1]}]",
		platform: "username: hush3, password: hush4",
	}
	result := sdktest.New(t, provider.New()).Generate(t, c.input())
	if shown := result.Stderr(); !result.Refused() || strings.Contains(shown, "hush") {
		t.Errorf("want a refusal that shows no login, got\n%s", shown)
	}
}

// A cluster is the ways in which a config differs from a plain, valid one. Each
// field is YAML in flow style.
type cluster struct {
	top, platform     string // more keys at the top, and under platform.vsphere
	vCenters          string // the value of vcenters
	domains           []string
	masters, workers  string // the keys of the two pools
	facts             string // the value of networks
	withoutDomainList bool
}

func (c cluster) input() sdktest.Input {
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
	if c.facts != "" {
		in.Facts = "vsphere: {networks: " + c.facts + "}"
	}
	return in
}

// domain returns a valid failure domain, with the given keys in place of its own and of its topology's.
func domain(name, keys, topology string) string {
	return fmt.Sprintf("{<<: {name: %[1]q, region: r, zone: z-%[1]s, server: vc.example.com}, "+
		"topology: {<<: {datacenter: dc1, computeCluster: /dc1/host/%[1]s, datastore: /dc1/datastore/ds, networks: [net]}, %[3]s}, %[2]s}", name, keys, topology)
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
	return cluster{masters: "replicas: 1", workers: "replicas: 0", platform: hosts(host("bootstrap", 9, ""), host("control-plane", 10, master))}
}

func hosts(list ...string) string { return "hosts: [" + strings.Join(list, ", ") + "]" }

func host(role string, n int, keys string) string {
	return fmt.Sprintf("{<<: {role: %s, networkDevice: {ipAddrs: [10.0.0.%d/24]}}, %s}", role, n, keys)
}

func tag(n int) string {
	return fmt.Sprintf(`"urn:vmomi:InventoryServiceTag:0A1b2c3d-0000-4000-8000-%012d:GLOBAL"`, n)
}
