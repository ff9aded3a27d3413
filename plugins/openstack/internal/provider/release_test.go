package provider_test

import (
	"strings"
	"testing"

	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/sdktest"
)

const (
	ipv6Machines = `networking: {machineNetwork: [{cidr: "2001:db8::/64"}]}` // with IPv4 services
	ownBalancer  = "loadBalancer: {type: UserManaged}"
	ownVIPs      = ownBalancer + ", apiVIPs: [192.0.2.1], ingressVIPs: [192.0.2.2]"
	oneSubnet    = "controlPlanePort: {fixedIPs: [{subnet: {name: a}}]}"
	techPreview  = "featureSet: TechPreviewNoUpgrade"
)

var twoIPv6Networks = strings.Replace(ipv6Only, `/64"}]`, `/64"}, {cidr: "2001:db8:1::/64"}]`, 1)

func machineNetwork(cidr string) string {
	return "networking: {machineNetwork: [{cidr: '" + cidr + "'}]}"
}

func TestDiagnosticsByRelease(t *testing.T) {
	t.Parallel()
	const (
		noMetadata   = "warning networking.machineNetwork cannot-work"
		otherFamily  = "warning networking.machineNetwork[0].cidr risky-setting"
		oneFamily    = "warning $platform.controlPlanePort cannot-work"
		noDNSRecords = "error $platform.dnsRecordsType not-supported"
		badMode      = "error credentialsMode not-supported"
	)
	type since = sdktest.Since
	serve(t).CheckReleases(t, map[string]sdktest.ReleaseCase{
		"IPv6 alone": {cluster{Top: ipv6Only}, since{"4.17": noMetadata, "4.18": ""}},
		"IPv6 machines": {
			cluster{Top: ipv6Machines},
			since{"4.17": noMetadata + "; " + otherFamily, "4.18": otherFamily},
		},
		"two IPv6 networks": {cluster{Top: twoIPv6Networks, Platform: "externalNetwork: x"}, since{"4.17": noMetadata}},
		"IPv6 with a router": {
			cluster{Top: ipv6Only, Platform: "externalNetwork: x"},
			since{"4.17": noMetadata, "4.18": "error $platform.externalNetwork conflict"},
		},
		"own balancer": {cluster{Platform: ownVIPs}, since{"4.17": ""}},
		"own balancer, no VIPs": {
			cluster{Platform: ownBalancer},
			since{
				"4.17": "warning $platform.apiVIPs risky-setting; warning $platform.ingressVIPs risky-setting",
				"4.18": "error $platform.apiVIPs missing-field; error $platform.ingressVIPs missing-field",
			},
		},
		"own balancer, one VIP": {
			cluster{Platform: ownBalancer + ", apiVIP: 192.0.2.1"},
			since{
				"4.17": "warning $platform.apiVIP deprecated-field; warning $platform.ingressVIPs risky-setting",
				"4.18": "warning $platform.apiVIP deprecated-field; error $platform.ingressVIPs missing-field",
			},
		},
		"one master": {
			cluster{MasterPool: "replicas: 1"},
			since{"4.17": "", "4.18": "error controlPlane.replicas not-supported"},
		},
		"two masters": {
			cluster{MasterPool: "replicas: 2"},
			since{"4.17": "warning controlPlane.replicas refused-by-api-server", "4.19": "error controlPlane.replicas not-supported"},
		},
		"default VIPs, services of the other family first": {
			cluster{Top: strings.Replace(dualStack, `"fd02::/112", 172.30.0.0/16`, `172.30.0.0/16, "fd02::/112"`, 1)},
			since{"4.17": oneFamily, "4.20": oneFamily + "; error $platform.apiVIPs conflict; error $platform.ingressVIPs conflict"},
		},
		"Passthrough":  {cluster{Top: "credentialsMode: Passthrough"}, since{"4.17": badMode, "4.21": ""}},
		"Manual":       {cluster{Top: "credentialsMode: Manual"}, since{"4.17": badMode}},
		"internal DNS": {cluster{Platform: "dnsRecordsType: Internal"}, since{"4.17": noDNSRecords, "4.21": ""}},
		"external DNS": {
			cluster{Top: techPreview, Platform: ownVIPs + ", dnsRecordsType: External"},
			since{"4.17": noDNSRecords, "4.21": ""},
		},
		"external DNS, gate off": {
			cluster{Platform: ownVIPs + ", dnsRecordsType: External"},
			since{"4.17": noDNSRecords, "4.21": "error $platform.dnsRecordsType conflict"},
		},
		"external DNS, managed balancer": {
			cluster{Top: techPreview, Platform: "dnsRecordsType: External"},
			since{"4.17": noDNSRecords, "4.21": "error $platform.dnsRecordsType conflict"},
		},
		"smallest allocation pool": {cluster{Top: machineNetwork("192.0.2.16/28")}, since{"4.22": ""}},
		"no room for an allocation pool": {
			cluster{Top: machineNetwork("192.0.2.16/29")}, since{"4.22": "", "4.23": "error networking.machineNetwork[0].cidr invalid-value"},
		},
		"a small subnet that exists": {cluster{Top: machineNetwork("192.0.2.16/29"), Platform: oneSubnet}, since{"4.22": ""}},
	})
}

func TestPassthroughNamesItsRelease(t *testing.T) {
	t.Parallel()
	result := serve(t).Run(t, cluster{Top: "credentialsMode: Passthrough"})
	sdktest.WantText(t, result.Stderr(), "4.21")
}

func TestObjectsByRelease(t *testing.T) {
	t.Parallel()
	const (
		masters   = `{"filter":{"name":"test-abcde-master"}},`
		bootstrap = `{"filter":{"name":"test-abcde-bootstrap"}},`
		extra     = `{"id":"` + idA + `"}`
	)
	type field struct{ kind, file, path string }
	configDrives := []field{
		{"OpenStackMachine", "bootstrap", "spec.configDrive"},
		{"OpenStackMachine", "master-2", "spec.configDrive"},
		{"Machine", "master-machines-0", "spec.providerSpec.value.configDrive"},
		{"MachineSet", "", setSpec + "configDrive"},
		{"ControlPlaneMachineSet", "", controlPlane + "spec.providerSpec.value.configDrive"},
	}
	pools := []field{{"OpenStackCluster", "", "spec.managedSubnets[0].allocationPools"}}
	h := serve(t)
	withGroup := cluster{Master: "additionalSecurityGroupIDs: [" + idA + "]"}
	for name, c := range map[string]struct {
		in                   cluster
		fields               []field
		since, before, after string
	}{
		"IPv6 alone":         {cluster{Top: ipv6Only}, configDrives, "4.18", "", "true"},
		"IPv6 machines":      {cluster{Top: ipv6Machines}, configDrives, "4.18", "", "true"},
		"two IPv6 networks":  {cluster{Top: twoIPv6Networks}, configDrives, "4.18", "", "false"},
		"dual stack":         {cluster{Top: dualStack}, configDrives, "4.18", "", "false"},
		"IPv4":               {cluster{}, configDrives, "4.18", "", "false"},
		"an allocation pool": {cluster{}, pools, "4.23", "", `[{"end":"10.0.255.254","start":"10.0.0.10"}]`},
		"a small allocation pool": {
			cluster{Top: machineNetwork("192.0.2.16/28")}, pools, "4.23", "", `[{"end":"192.0.2.30","start":"192.0.2.26"}]`,
		},
		"an IPv6 allocation pool": {
			cluster{Top: ipv6Only}, pools, "4.23", "", `[{"end":"2001:db8::ffff:ffff:ffff:fffe","start":"2001:db8::a"}]`,
		},
		"no allocation pool in an existing subnet": {cluster{Platform: oneSubnet}, pools, "4.23", "", ""},
		"the bootstrap machine's groups": {
			withGroup, []field{{"OpenStackMachine", "bootstrap", "spec.securityGroups"}},
			"4.21", "[" + masters + extra + "]", "[" + masters + bootstrap + extra + "]",
		},
		"a master's groups": {
			withGroup, []field{{"OpenStackMachine", "master-0", "spec.securityGroups"}},
			"4.21", "[" + masters + extra + "]", "[" + masters + extra + "]",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			want := c.before
			for _, release := range sdk.Releases() {
				c.in.Release = release.String()
				if c.in.Release == c.since {
					want = c.after
				}
				t.Run(c.in.Release, func(t *testing.T) {
					result := h.Run(t, c.in)
					for _, f := range c.fields {
						sdktest.WantField(t, result.Object(t, f.kind, f.file), f.path, want)
					}
				})
			}
		})
	}
}

func TestOSStreamLabelByRelease(t *testing.T) {
	t.Parallel()
	h := serve(t)
	for _, c := range []struct{ release, top, want string }{
		{"4.21", techPreview, ""},
		{"4.22", "", ""},
		{"4.22", techPreview, `"rhel-9"`},
		{"4.23", "", `"rhel-9"`},
		{"5.0", "", `"rhel-10"`},
		{"5.0", "osImageStream: rhel-9", `"rhel-9"`},
		{"5.0", "featureSet: CustomNoUpgrade", ""},
	} {
		result := h.Run(t, cluster{Release: c.release, Top: c.top})
		h.Want(t, result, "")
		for _, object := range result.Objects {
			if strings.Contains(object.Kind, "Machine") {
				sdktest.WantField(t, object, `metadata.labels["machineconfiguration.openshift.io/osstream"]`, c.want)
			}
		}
	}
}
