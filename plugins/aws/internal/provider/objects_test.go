package provider_test

import (
	"encoding/base64"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/capigen/capigen/sdk/sdktest"
)

const (
	setSpec    = "spec.template.spec.providerSpec.value."
	masterSpec = "spec.providerSpec.value."
	domains    = "spec.template.machines_v1beta1_machine_openshift_io.failureDomains.aws"
)

func TestMachineSetPlacement(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		cluster cluster
		want    []string // name, replicas and type
	}{
		"region zones, sorted": {
			cluster{WorkerPool: "replicas: 2"},
			[]string{"worker-us-east-1a 1 m6i.xlarge", "worker-us-east-1b 1 m6i.xlarge", "worker-us-east-1c 0 m6i.xlarge"},
		},
		"listed zones, in order": {
			cluster{Worker: "zones: [us-east-1c, us-east-1a]"},
			[]string{"worker-us-east-1c 2 m6i.xlarge", "worker-us-east-1a 1 m6i.xlarge"},
		},
		"the first type that all offer": {
			cluster{Facts: "zones: [{name: us-east-1a}, {name: us-east-1b, instanceTypes: [r5.2xlarge, r5.xlarge]}]"},
			[]string{"worker-us-east-1a 2 r5.xlarge", "worker-us-east-1b 1 r5.xlarge"},
		},
		"a type for each edge zone": {
			cluster{Worker: "zones: [us-east-1a]", Edge: "zones: [us-east-1-wl1-bos-wlz-1, us-east-1-nyc-1a]"},
			[]string{"worker-us-east-1a 3 m6i.xlarge", "edge-us-east-1-wl1-bos-wlz-1 1 r5.2xlarge", "edge-us-east-1-nyc-1a 1 c5d.2xlarge"},
		},
		"an implied edge pool has the workers' architecture": {
			cluster{Platform: "subnets: [edge, private-a, public-a]", WorkerPool: "architecture: arm64"},
			[]string{"worker-us-east-1a 3 m6g.xlarge", "edge-us-east-1-nyc-1a 1 m6g.xlarge"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var got []string
			for _, o := range run(t, test.cluster).Objects {
				if o.Kind == "MachineSet" {
					instanceType := strings.Trim(o.Field(setSpec+"instanceType"), `"`)
					got = append(got, strings.TrimPrefix(o.Name, sdktest.InfraID+"-")+" "+o.Field("spec.replicas")+" "+instanceType)
				}
			}
			if diff := cmp.Diff(test.want, got); diff != "" {
				t.Errorf("MachineSets (-want +got):\n%s", diff)
			}
		})
	}
}

func TestMastersAgreeInBothFamilies(t *testing.T) {
	t.Parallel()
	result := run(t, cluster{Platform: "subnets: [public-b, private-b, private-a, public-a]", Master: "zones: [us-east-1b, us-east-1a]"})
	for i, subnet := range []string{`"private-b"`, `"private-a"`, `"private-b"`} {
		sdktest.WantField(t, result.Object(t, "AWSMachine", "master-"+strconv.Itoa(i)), "spec.subnet.id", subnet)
		sdktest.WantField(t, result.Object(t, "Machine", "master-machines-"+strconv.Itoa(i)), masterSpec+"subnet.id", subnet)
	}
	sdktest.WantField(t, result.Object(t, "AWSMachine", "bootstrap"), "spec.subnet.id", `"public-b"`)
	sdktest.WantField(t, result.Object(t, "ControlPlaneMachineSet", ""), domains+"[1].subnet", `{"id":"private-a","type":"ID"}`)
}

func TestManagedSubnets(t *testing.T) {
	t.Parallel()
	for publish, want := range map[string][]string{
		"External": {
			"10.0.0.0/19",
			"10.0.96.0/21",
			"10.0.32.0/19",
			"10.0.104.0/21",
			"10.0.64.0/19",
			"10.0.112.0/21",
			"10.0.128.0/21",
			"10.0.136.0/21",
		},
		"Internal": {"10.0.0.0/19", "10.0.32.0/19", "10.0.64.0/19", "10.0.128.0/20"},
	} {
		t.Run(publish, func(t *testing.T) {
			t.Parallel()
			result := run(t, cluster{Top: "publish: " + publish, Edge: "zones: [us-east-1-nyc-1a]"})
			var subnets []struct{ CIDRBlock string }
			if err := json.Unmarshal([]byte(result.Object(t, "AWSCluster", "").Field("spec.network.subnets")), &subnets); err != nil {
				t.Fatal(err)
			}
			var got []string
			for _, subnet := range subnets {
				got = append(got, subnet.CIDRBlock)
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("subnets (-want +got):\n%s", diff)
			}
		})
	}
}

func TestPublicOnly(t *testing.T) {
	t.Parallel()
	result := run(t, cluster{Platform: "subnets: [edge, public-b, public-a]", Options: publicOnly})
	sdktest.WantField(t, result.Object(t, "AWSCluster", ""), "spec.controlPlaneLoadBalancer.subnets", `["public-a","public-b","edge"]`)
	sdktest.WantField(t, result.Object(t, "AWSMachine", "master-0"), "spec.publicIP", "true")
	sdktest.WantField(t, result.Object(t, "Machine", "master-machines-0"), masterSpec+"publicIp", "")
	sdktest.WantField(t, result.Object(t, "MachineSet", "machineset-0"), setSpec+"publicIp", "true")
}

func TestDeprecatedFieldsStillCount(t *testing.T) {
	t.Parallel()
	result := run(t, cluster{Platform: "amiID: ami-old, preserveBootstrapIgnition: true", Master: "amiID: ami-own"})
	sdktest.WantField(t, result.Object(t, "AWSCluster", ""), "spec.s3Bucket.bestEffortDeleteObjects", "true")
	sdktest.WantField(t, result.Object(t, "AWSMachine", "bootstrap"), "spec.ami.id", `"ami-own"`)
	sdktest.WantField(t, result.Object(t, "MachineSet", "machineset-0"), setSpec+"ami.id", `"ami-old"`)
}

func TestAssumptions(t *testing.T) {
	t.Parallel()
	result := run(t, cluster{Facts: noFacts, Options: assume, Edge: "zones: [us-east-1-nyc-1a, us-east-1-wl1-bos-wlz-1]"})
	sdktest.WantField(t, result.Object(t, "AWSMachine", "master-0"), "spec.ami", `{"id":""}`)
	last := result.Object(t, "MachineSet", "machineset-2")
	sdktest.WantField(t, last, setSpec+"ami", `{"filters":[{"name":"tag:Name","values":["test-abcde-ami-us-east-1"]}]}`)
	sdktest.WantField(t, last, setSpec+"placement.availabilityZone", `"us-east-1c"`)
	for file, want := range map[string][2]string{
		"machineset-3": {"local-zone", "us-east-1-nyc-1"},
		"machineset-4": {"wavelength-zone", "us-east-1-wl1"},
	} {
		set := result.Object(t, "MachineSet", file)
		label := func(name string) string {
			return `spec.template.spec.metadata.labels["machine.openshift.io/` + name + `"]`
		}
		sdktest.WantField(t, set, label("zone-type"), strconv.Quote(want[0]))
		sdktest.WantField(t, set, label("zone-group"), strconv.Quote(want[1]))
		sdktest.WantField(t, set, label("parent-zone-name"), `""`)
	}
}

func TestOnlyAProxyWithALoginIsSensitive(t *testing.T) {
	t.Parallel()
	result := run(t, cluster{Top: "proxy: {httpProxy: 'http://proxy', httpsProxy: 'http://me:made-up@proxy'}"})
	for _, o := range result.Objects {
		var want []string
		if o.Kind == "AWSMachine" && strings.HasSuffix(o.Name, "bootstrap") {
			want = []string{"spec.ignition.proxy.httpsProxy"}
		}
		if !slices.Equal(o.Sensitive, want) || strings.Contains(string(o.YAML()), "made-up") != (want != nil) {
			t.Errorf("%s marks %q, want %q and the password there alone:\n%s", o.Path, o.Sensitive, want, o.YAML())
		}
	}
}

func TestTrustBundle(t *testing.T) {
	t.Parallel()
	text := certificate(t)
	result := run(t, cluster{Top: trustBundle("Our CA\n" + text)})
	want := `["data:text/plain;charset=utf-8;base64,` + base64.StdEncoding.EncodeToString([]byte(text)) + `"]`
	sdktest.WantField(t, result.Object(t, "AWSMachine", "bootstrap"), "spec.ignition.tls.certificateAuthorities", want)
	sdktest.WantField(t, result.Object(t, "AWSMachine", "master-0"), "spec.ignition.tls", "")
}
