package discover_test

import (
	"testing"

	"github.com/capigen/capigen/sdk/sdktest"
)

func TestDiscoverThenGenerate(t *testing.T) {
	t.Parallel()
	host := sdktest.NewHost(t, harness(t).Input(t, cluster{Platform: "subnets: [subnet-edge, subnet-public, subnet-private]"}).Config)
	login := newFake(t, nil).environ(t)
	host.Run(t, 0, login, "discover")
	host.Run(t, 0, login, "discover", "--check")
	host.Run(t, 0, nil, "generate", "--infra-id", "test-abcde", "-o", "out")

	for file, wants := range map[string][]string{
		"cluster-api/02_infra-cluster.yaml":                              {"id: vpc-1", "cidrBlock: 10.0.2.0/24"},
		"cluster-api/machines/10_inframachine_test-abcde-bootstrap.yaml": {"id: subnet-public", "id: ami-new"},
		"cluster-api/machines/10_inframachine_test-abcde-master-2.yaml":  {"id: subnet-private", "instanceType: m5.xlarge"},
		"openshift/99_openshift-cluster-api_worker-machineset-0.yaml":    {"name: test-abcde-worker-us-east-1a", "replicas: 3"},
		"openshift/99_openshift-cluster-api_worker-machineset-1.yaml": {
			"id: subnet-edge",
			"instanceType: r5.2xlarge",
			"publicIp: true",
			"zone-type: wavelength-zone",
		},
	} {
		sdktest.WantText(t, host.ReadFile(t, "out/"+file), wants...)
	}
}
