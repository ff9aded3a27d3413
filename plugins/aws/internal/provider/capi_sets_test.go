package provider_test

import (
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/capigen/capigen/sdk/sdktest"
)

const templateSpec = "spec.template.spec."

func TestEachPoolChoosesItsAPI(t *testing.T) {
	t.Parallel()
	const implied = "vpc: {subnets: [{id: private-a}, {id: public-a}, {id: edge}]}"
	for name, test := range map[string]struct {
		cluster     cluster
		want, noted []string
	}{
		"no feature set": {cluster{Release: "5.0", Platform: named}, []string{"machineset-0"}, nil},
		"too early":      {cluster{Release: "4.22", Platform: named, Top: preview}, []string{"machineset-0"}, nil},
		"by default": {
			cluster{Release: "4.23", Platform: named, Top: preview}, []string{"capi-machineset-0", "machinetemplate-0"}, []string{"worker"},
		},
		"as asked": {
			cluster{Release: "5.0", Platform: named, Top: gate("ClusterAPIMachineManagementAWS"), WorkerPool: "management: ClusterAPI"},
			[]string{"capi-machineset-0", "machinetemplate-0"}, nil,
		},
		"the implied edge pool follows the gate": {
			cluster{Release: "5.0", Platform: implied, Top: preview, WorkerPool: "management: MachineAPI"},
			[]string{"capi-machineset-0", "machineset-0", "machinetemplate-0"}, []string{"edge"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			result := run(t, test.cluster)
			var files, noted []string
			for _, o := range result.Objects {
				if file, found := strings.CutPrefix(path.Base(o.Path), "99_openshift-cluster-api_worker-"); found {
					files = append(files, strings.TrimSuffix(file, ".yaml"))
				}
			}
			for _, note := range result.Notes {
				if strings.Contains(note, "management: MachineAPI") {
					noted = append(noted, strings.Fields(note)[1])
				}
			}
			slices.Sort(files)
			if diff := cmp.Diff([][]string{test.want, test.noted}, [][]string{files, noted}); diff != "" {
				t.Errorf("files, and pools with a note (-want +got):\n%s", diff)
			}
		})
	}
}

func TestTemplateHasThePoolsSettings(t *testing.T) {
	t.Parallel()
	const host = "h-0123456789abcdef0"
	result := run(t, cluster{
		Release: "5.0", Top: preview, Platform: named, Facts: "dedicatedHosts: [{id: " + host + ", zone: us-east-1a}]",
		Worker: "additionalSecurityGroupIDs: [sg-b, sg-a], hostPlacement: {affinity: DedicatedHost, dedicatedHost: [{id: " + host + "}]}",
	})
	result.WantFindings(t)
	template := result.Object(t, "AWSMachineTemplate", "")
	for field, want := range map[string]string{
		"additionalSecurityGroups[1].filters[0].values": `["test-abcde-lb"]`,
		"additionalSecurityGroups[2].id":                `"sg-b"`,
		"iamInstanceProfile":                            `"test-abcde-worker-profile"`,
		"publicIP":                                      "false",
		"subnet":                                        `{"id":"private-a"}`,
		"tenancy":                                       `"host"`,
		"hostAffinity":                                  `"host"`,
		"hostID":                                        `"` + host + `"`,
	} {
		sdktest.WantField(t, template, templateSpec+field, want)
	}
}

func TestTemplateChecks(t *testing.T) {
	t.Parallel()
	const short = "zones: [us-east-1a], hostPlacement: {affinity: DedicatedHost, dedicatedHost: [{id: h-0000000a}]}"
	harness(t).With(cluster{Release: "5.0", Top: preview, Options: onlyMachineAPI}).Check(t, map[string]sdktest.Case{
		"short host ID":             {cluster{Worker: short}, "warning $worker.hostPlacement.dedicatedHost[0].id" + byAPIServer},
		"which the other API takes": {cluster{Worker: short, WorkerPool: "management: MachineAPI"}, ""},
		"no IOPS":                   {cluster{Worker: "rootVolume: {type: io1}"}, "warning $worker.rootVolume.iops" + byAPIServer},
		"tag":                       {cluster{Platform: "userTags: {a: 'b,c'}"}, "warning $platform.userTags.a" + byAPIServer},
	})
}
