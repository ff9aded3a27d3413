package provider_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/capigen/capigen/sdk/sdktest"
)

func TestPlacement(t *testing.T) {
	t.Parallel()
	const arbiter = "arbiter: {replicas: 1}"
	for name, test := range map[string]struct {
		cluster
		want string // host:machine, in the order of the files
	}{
		"no roles":     {cluster{Platform: roles("", "", "", "")}, "h0:master-0 h1:master-1 h2:master-2 h3:"},
		"out of order": {cluster{Platform: roles("", "worker", "master", "", "master")}, "h2:master-0 h4:master-1 h1: h0:master-2 h3:"},
		"spare master": {cluster{Platform: roles("master", "master", "master", "master")}, "h0:master-0 h1:master-1 h2:master-2 h3:"},
		"arbiter first": {
			cluster{Top: arbiter, MasterPool: "replicas: 2", Platform: roles("arbiter", "", "")}, "h0:arbiter-0 h1:master-0 h2:master-1",
		},
		"arbiter with no role, after a spare master and a worker": {
			cluster{Top: arbiter, MasterPool: "replicas: 2", Platform: roles("master", "master", "master", "worker", "")},
			"h4:arbiter-0 h0:master-0 h1:master-1 h2: h3:",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			result := harness(t).Run(t, test.cluster)
			var got []string
			for _, o := range result.Objects {
				if o.Kind == "BareMetalHost" {
					got = append(got, o.Name+":"+strings.TrimPrefix(strings.Trim(o.Field("spec.consumerRef.name"), `"`), sdktest.InfraID+"-"))
				}
			}
			if got := strings.Join(got, " "); got != test.want {
				t.Errorf("got %s, want %s\n%s", got, test.want, result.Stderr())
			}
		})
	}
}

func TestEachGroupOfFilesIsPaddedAlone(t *testing.T) {
	t.Parallel()
	var list []string
	for i := range 9 {
		list = append(list, host(i, ""))
	}
	result := harness(t).Run(t, withPlatform(hosts(append(list, host(9, "networkConfig: {}"))...)))
	sdktest.WantField(t, result.Object(t, "BareMetalHost", "_hosts-09.yaml"), "metadata.name", `"h9"`)
	sdktest.WantField(t, result.Object(t, "Secret", "_host-bmc-secrets-09.yaml"), "metadata.name", `"h9-bmc-secret"`)
	sdktest.WantField(t, result.Object(t, "Secret", "_host-network-config-secrets-0.yaml"), "metadata.name", `"h9-network-config-secret"`)
}

func TestNMState(t *testing.T) {
	t.Parallel()
	for written, want := range map[string]string{
		"{}":                           "{}\n",
		"{b: 1, A: [x]}":               "A:\n- x\nb: 1\n",
		"{id: 18446744073709551615}":   "id: 18446744073709551615\n",
		"{a: yes, b: 010, c: true}":    "a: \"yes\"\nb: \"010\"\nc: true\n",
		"{a: null, b: [{c: ~, d: 1}]}": "b:\n- d: 1\n",
		"{a: '', b: [], c: '<a&b>'}":   "a: \"\"\nb: []\nc: <a&b>\n",
	} {
		t.Run(written, func(t *testing.T) {
			t.Parallel()
			secret := harness(t).Run(t, withHost("networkConfig: "+written)).Object(t, "Secret", "network-config")
			sdktest.WantField(t, secret, "data.nmstate", encoded(want))
		})
	}
}

func TestHostArchitecture(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ release, architecture, want string }{
		{"4.20", "arm64", ""}, {"4.21", "arm64", `"aarch64"`}, {"4.21", "amd64", `"x86_64"`}, {"4.21", "s390x", `"s390x"`},
	} {
		keys := "architecture: " + test.architecture
		result := harness(t).Run(t, cluster{Release: test.release, MasterPool: keys, WorkerPool: keys})
		sdktest.WantField(t, result.Object(t, "BareMetalHost", "hosts-0"), "spec.architecture", test.want)
	}
}

func TestStreams(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ release, top, stream, other string }{
		{"4.22", "featureSet: TechPreviewNoUpgrade", "", ""},
		{"4.23", "", `"rhel-9"`, `["rhel-10"]`},
		{"4.23", "osImageStream: rhel-10", `"rhel-10"`, `["rhel-9"]`},
		{"5.0", "featureSet: CustomNoUpgrade", `"rhel-10"`, `["rhel-9"]`},
	} {
		t.Run(fmt.Sprint(test.release, test.top), func(t *testing.T) {
			t.Parallel()
			result := harness(t).Run(t, cluster{Release: test.release, Top: test.top})
			sdktest.WantField(t, result.Object(t, "BareMetalHost", "hosts-0"), `metadata.labels["coreos.openshift.io/stream"]`, test.stream)
			sdktest.WantField(t, result.Object(t, "MachineSet", ""),
				"spec.template.spec.providerSpec.value.hostSelector.matchExpressions[0].values", test.other)
		})
	}
}
