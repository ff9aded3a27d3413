package engine_test

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"
)

func TestCommonDefaults(t *testing.T) {
	t.Parallel()
	result := run(t, base+"controlPlane: {name: anything}\ncompute: [{name: edge}]\n"+
		"publish: Mixed\noperatorPublishingStrategy: {ingress: Internal}\n")
	result.WantFindings(t)
	wantField(t, result, "config.networking", `{"clusterNetwork":[{"cidr":"10.128.0.0/14","hostPrefix":23}],"clusterNetworkMTU":0,`+
		`"machineNetwork":[{"cidr":"10.0.0.0/16"}],"networkType":"OVNKubernetes","serviceNetwork":["172.30.0.0/16"]}`)
	wantField(t, result, "config.operatorPublishingStrategy", `{"apiserver":"External","ingress":"Internal"}`)
	wantField(t, result, "pools", `[{"architecture":"amd64","hyperthreading":"Enabled","name":"master","replicas":3},`+
		`{"architecture":"amd64","hyperthreading":"Enabled","name":"edge","replicas":0},`+
		`{"architecture":"amd64","hyperthreading":"Enabled","name":"worker","replicas":3}]`)

	wantField(t, run(t, base+"compute: [{name: worker, replicas: 0}]"), "pools[1].replicas", "0")
}

func TestAliases(t *testing.T) {
	t.Parallel()
	result := run(t, base+`networking:
  type: Calico
  machineCIDR: 192.168.0.0/20
  serviceCIDR: 0.0.0.0/0
  serviceNetwork: [172.31.0.0/16]
  clusterNetworks: [{cidr: 10.0.0.0/14, hostPrefix: 0, hostSubnetLength: 9}]
`)
	result.WantFindings(t, "warning networking.type deprecated-field", "warning networking.type risky-setting",
		"warning networking.machineCIDR deprecated-field", "warning networking.serviceCIDR deprecated-field",
		"warning networking.clusterNetworks deprecated-field", "warning networking.clusterNetworks[0].hostSubnetLength deprecated-field")
	wantField(t, result, "config.networking", `{"clusterNetwork":[{"cidr":"10.0.0.0/14","hostPrefix":23}],"clusterNetworkMTU":0,`+
		`"machineNetwork":[{"cidr":"192.168.0.0/20"}],"networkType":"Calico","serviceNetwork":["172.31.0.0/16"]}`)
}

func TestWholeConfigChecks(t *testing.T) {
	t.Parallel()
	replace := func(old, with string) string { return strings.Replace(base, old, with, 1) }
	for config, want := range map[string][]string{
		"platform: {echo: {}}": {"error apiVersion missing-field", "error baseDomain missing-field",
			"error metadata.name missing-field"},
		replace("v1", "v2"):                              {"error apiVersion invalid-value"},
		replace("v1", "v1beta4"):                         nil,
		replace("demo", "Demo"):                          {"error metadata.name invalid-value"},
		replace("demo", strings.Repeat("a", 54)):         nil,
		replace("demo", strings.Repeat("a", 55)):         {"error metadata.name invalid-value"},
		replace("example.com", "example.com."):           nil,
		replace("example.com", "-example.com"):           {"error baseDomain invalid-value"},
		replace("example.com", strings.Repeat("a", 248)): nil,
		replace("example.com", strings.Repeat("a", 249)): {"error baseDomain invalid-value"},
		head:                                    {"error platform missing-field"},
		head + "platform: {echo: ~}":            {"error platform missing-field"},
		head + "platform: {'': {}}":             {"error platform missing-field"},
		head + "platform: echo":                 {"error platform wrong-type"},
		head + "platform: {echo: {}, two: {}}":  {"error platform conflict"},
		head + "platform: {echo: {}, Echo: {}}": {"error platform.Echo repeated-key"},
		head + "platform: {two: {}}\nfips: 2":   {"error platform.two no-provider", "error fips wrong-type"},
	} {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			run(t, config).WantFindings(t, want...)
		})
	}
}

func TestCommonChecks(t *testing.T) {
	t.Parallel()
	public, private, err := ed25519.GenerateKey(rand.Reader)
	if err != nil {
		t.Fatal(err)
	}
	der, err := x509.CreateCertificate(rand.Reader, &x509.Certificate{}, &x509.Certificate{}, public, private)
	if err != nil {
		t.Fatal(err)
	}
	sshKey, err := ssh.NewPublicKey(public)
	if err != nil {
		t.Fatal(err)
	}
	certificate, key := string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})),
		strconv.Quote(string(ssh.MarshalAuthorizedKey(sshKey)))
	bundle := func(text string) string { return "additionalTrustBundle: " + strconv.Quote(text) }
	mirror := func(name string) string { return "imageDigestSources: [{source: a.io/b, mirrors: ['" + name + "']}]" }
	const (
		badMirror = "error imageDigestSources[0].mirrors[0] invalid-value"
		badBundle = "error additionalTrustBundle invalid-value"
		dual      = "serviceNetwork: [172.30.0.0/16, 'fd02::/112']"
	)

	for _, row := range [][]string{
		{"controlPlane: {replicas: 0}", "error controlPlane.replicas invalid-value"},
		{"controlPlane: {replicas: 99}"},
		{"controlPlane: {replicas: 100}", "error controlPlane.replicas invalid-value"},
		{"controlPlane: {platform: {other: {}}}", "error controlPlane.platform.other conflict"},
		{"compute: [{name: worker, replicas: -1}]", "error compute[0].replicas invalid-value"},
		{"compute: [{replicas: 1}]", "error compute[0].name missing-field"},
		{"compute: [{name: infra}]", "error compute[0].name invalid-value"},
		{"compute: [{name: worker}, {name: worker}]", "error compute[1].name duplicate-value"},

		{"networking: {machineNetwork: [{}]}", "error networking.machineNetwork[0].cidr missing-field"},
		{"networking: {machineNetwork: [{cidr: ''}]}", "error networking.machineNetwork[0].cidr invalid-value"},
		{"networking: {machineNetwork: [{cidr: 0.0.0.0/8}]}", "error networking.machineNetwork[0].cidr invalid-value"},
		{"networking: {machineNetwork: [{cidr: 192.168.1.10/24}]}", "error networking.machineNetwork[0].cidr invalid-value"},
		{"networking: {machineNetwork: [{cidr: 10.0.0.0/16}, {cidr: 10.0.1.0/24}]}", "error networking.machineNetwork[1].cidr conflict"},
		{"networking: {machineNetwork: [{cidr: 10.0.0.0/8}]}", "error networking.clusterNetwork[0].cidr conflict"},
		{"networking: {machineNetwork: [{cidr: 172.17.0.0/24}]}", "warning networking.machineNetwork[0].cidr risky-setting"},
		{"networking: {machineNetwork: [{cidr: 'fd00::/64'}]}", "warning networking.machineNetwork[0].cidr risky-setting"},
		{"networking: {machineCIDR: oops, serviceNetwork: [10.0.0.0/16]}", "error networking.machineCIDR invalid-value"},
		{"networking: {serviceNetwork: [10.0.0.0/16]}", "error networking.serviceNetwork[0] conflict"},
		{"networking: {serviceNetwork: [11.0.0.0/12]}"},
		{"networking: {serviceNetwork: [11.0.0.0/11]}", "error networking.serviceNetwork[0] invalid-value"},
		{"networking: {serviceNetwork: [~]}", "error networking.serviceNetwork[0] missing-field"},
		{"networking: {serviceNetwork: [11.0.0.0/16, 12.0.0.0/16]}", "error networking.serviceNetwork invalid-value"},
		{"networking: {" + dual + "}", "error networking.machineNetwork conflict", "error networking.clusterNetwork conflict"},
		{"networking: {" + dual + ", machineNetwork: [{cidr: 'fd00::/64'}, {cidr: 10.0.0.0/16}], " +
			"clusterNetwork: [{cidr: 'fd01::/48', hostPrefix: 60}, {cidr: 10.128.0.0/14, hostPrefix: 23}]}",
			"error networking.clusterNetwork[0].hostPrefix invalid-value"},
		{"networking: {clusterNetwork: [{cidr: 10.128.0.0/14}]}", "error networking.clusterNetwork[0].hostPrefix missing-field"},
		{"networking: {clusterNetwork: [{cidr: 10.128.0.0/14}], networkType: Calico}", "warning networking.networkType risky-setting"},
		{"networking: {clusterNetwork: [{cidr: 10.128.0.0/14, hostPrefix: 13}]}", "error networking.clusterNetwork[0].hostPrefix invalid-value"},
		{"networking: {clusterNetwork: [{cidr: 10.128.0.0/14, hostPrefix: 33}]}",
			"warning networking.clusterNetwork[0].hostPrefix cannot-work"},
		{"networking: {clusterNetworkMTU: -1}", "error networking.clusterNetworkMTU invalid-value"},

		{"publish: Mixed", "error publish conflict"},
		{"publish: Mixed\noperatorPublishingStrategy: {apiserver: Internal, ingress: Internal}", "error publish conflict"},
		{"operatorPublishingStrategy: {}", "error operatorPublishingStrategy conflict"},

		{"proxy: {}", "error proxy missing-field"},
		{"proxy: {httpProxy: 'https://p'}", "error proxy.httpProxy invalid-value"},
		{"proxy: {httpsProxy: 'https://u:p@p:3128', noProxy: '*'}"},
		{"proxy: {httpProxy: 'http://10.128.0.1'}", "error proxy.httpProxy conflict"},
		{"proxy: {httpProxy: 'http://p', noProxy: '.a.com,b.,10.0.0.0/8,::1'}"},
		{"proxy: {httpProxy: 'http://p', noProxy: 'a, b'}", "error proxy.noProxy invalid-value"},
		{"proxy: {httpProxy: 'http://p', noProxy: '*.a.com'}", "error proxy.noProxy invalid-value"},
		{"proxy: {httpProxy: 'http://p', noProxy: 'a,'}", "error proxy.noProxy invalid-value"},

		{bundle("a CA\n" + certificate + "another\n" + certificate + "\n\n")},
		{bundle("no block"), badBundle},
		{bundle(certificate + "text"), badBundle},
		{bundle("-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n"), badBundle},
		{bundle("-----BEGIN CERTIFICATE-----\n!\n-----END CERTIFICATE-----\n" + certificate), badBundle},

		{mirror("docker.io/ubuntu")}, {mirror("registry:5000")}, {mirror("localhost/a/b-c")}, {mirror("[::1]:5000/a")}, {mirror("registry")},
		{mirror("registry/a"), badMirror}, {mirror("a.io/b:1"), badMirror}, {mirror("a.io/B"), badMirror}, {mirror("a.io/"), badMirror},
		{mirror("https://a.io"), badMirror}, {mirror("*.a.io"), badMirror}, {mirror("a.io:x"), badMirror}, {mirror("[a.io]"), badMirror},
		{"imageContentSources: [{source: A/b}]", "warning imageContentSources deprecated-field",
			"error imageContentSources[0].source invalid-value"},
		{mirror("a.io") + "\nimageContentSources: [{source: a.io}]", "warning imageContentSources deprecated-field",
			"error imageContentSources conflict"},

		{"sshKey: " + key},
		{"sshKey: ssh-rsa AAAA", "error sshKey invalid-value"},
		{"fips: true\nsshKey: " + key, "error sshKey conflict"},
		{`pullSecret: '{"auths":{"a":{"auth":"x"},"b":{"credsStore":"y"}}}'`},
		{`pullSecret: '{"auths":{}}'`, "error pullSecret invalid-value"},
		{`pullSecret: '{"auths":{"a":{"email":"x"}}}'`, "error pullSecret invalid-value"},

		{"capabilities: {}", "error capabilities.baselineCapabilitySet missing-field"},
		{"capabilities: {baselineCapabilitySet: v4.16}"},
		{"capabilities: {baselineCapabilitySet: v4.15}", "error capabilities missing-field"},
		{"capabilities: {baselineCapabilitySet: v4.14, additionalEnabledCapabilities: [Ingress]}",
			"error capabilities.additionalEnabledCapabilities missing-field"},
		{"capabilities: {baselineCapabilitySet: vCurrent, additionalEnabledCapabilities: [Nope, '']}",
			"error capabilities.additionalEnabledCapabilities[0] invalid-value",
			"error capabilities.additionalEnabledCapabilities[1] invalid-value"},
		{"featureSet: Default", "error featureSet invalid-value"},
		{"featureGates: [A=true]", "error featureGates conflict"},
		{"featureSet: CustomNoUpgrade\nfeatureGates: [A=1, B, C=true=true]", "error featureGates[1] invalid-value",
			"error featureGates[2] invalid-value"},
	} {
		t.Run(row[0][:min(len(row[0]), 60)], func(t *testing.T) {
			t.Parallel()
			run(t, base+row[0]).WantFindings(t, row[1:]...)
		})
	}
}
