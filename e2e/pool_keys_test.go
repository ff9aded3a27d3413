package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/capigen/capigen/e2e/internal/object"
	"github.com/capigen/capigen/e2e/internal/sandbox"
)

const labelsAnnotation = "capacity.cluster-autoscaler.kubernetes.io/labels"

func TestNullRemovesWhatIsInherited(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	importExample(s, nil)
	s.Write("defaults.yaml", `options: {kinds: [MachineSet]}
clusterAutoscaler: {}
pools:
- name: db
  zones: [us-east-2a]
  replicas: 1
  labels: {dropped: a, emptied: b, kept: c}
  annotations: {dropped: a, kept: b}
  taints: [{key: db, effect: NoSchedule}]
  healthCheck: {}
  platform: {aws: {type: r6i.large, spot: {}}}
`)
	s.Write("capigen.yaml", `extends: [defaults.yaml]
base: base.yaml
options: {kinds: null}
clusterAutoscaler: null
pools:
- name: db
  labels:
    dropped: null
    emptied:
    new: null
  annotations: {dropped: ~}
  Taints: null
  platform: {aws: {spot: null}}
`)
	objects := s.Stream(s.Capigen(0, "generate", "--strict").Stdout)
	wantEqual(t, "the kinds", textsOf(objects, "kind"), "MachineHealthCheck, MachineSet")
	set := ofKind(objects, "MachineSet")[0]
	wantEqual(t, "the labels", set.At(machineSpec+".metadata.labels"), object.Object{"emptied": "", "kept": "c", "new": ""})
	wantEqual(t, "the annotations", set.At("metadata.annotations"), object.Object{"kept": "b"})
	wantEqual(t, "the rest", set.Text(machineSpec+".taints", setProviderSpec+".spotMarketOptions", setProviderSpec+".instanceType"),
		"r6i.large")
}

func TestMistakesInAPool(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	importExample(s, nil)
	const scaled, one = "autoscaling: {minReplicas: 0, maxReplicas: 3}, ", "replicas: 1, zones: [us-east-2a], "
	const address = "platform: {elsewhere: {providerSpec: {network: {devices: [{ipAddrs: [192.0.2.20/24]}]}}}}"
	s.Write("elsewhere.yaml", strings.Replace(s.Read("base.yaml"), "platform: aws", "platform: elsewhere", 1))
	for _, c := range []struct {
		base, keys string
		status     int
		want       string
	}{
		{"base", scaled + "platform: {aws: {type: p4d.24xlarge}}", 0, "lacks cluster-api/accelerator"},
		{"base", one + "annotations: {machine.openshift.io/vCPU: '4'}", 0, "it and Git overwrite each other"},
		{"base", one + "annotations: {" + labelsAnnotation + ": a=b}", 1, "without kubernetes.io/arch"},
		{"base", one + "annotations: {'not valid': a}", 1, "is not a valid key"},
		{"base", one + "architecture: arm64, platform: {aws: {type: m7g.large, amiID: ami-0a1b2c3d4e5f6a064}}, " +
			"patch: {metadata: {annotations: {" + labelsAnnotation + ": kubernetes.io/arch=amd64}}}", 1, "says that the machines are amd64"},
		{"elsewhere", "replicas: 3, " + address, 1, "the static address 192.0.2.20, which"},
		{"elsewhere", scaled + "zones: [us-east-2a], " + address, 1, "gives all 3 machines"},
	} {
		s.Write("capigen.yaml", fmt.Sprintf("release: '4.21'\nbase: %s.yaml\npools: [{name: db, %s}]", c.base, c.keys))
		wantText(t, s.Capigen(c.status, "validate").Stderr, c.want)
	}
}

func TestWhatAProviderSaysOfItsMachinesIsChecked(t *testing.T) {
	t.Parallel()
	const (
		scaled  = "autoscaling: {minReplicas: 3, maxReplicas: 9}"
		checked = "replicas: 3, healthCheck: {}"
		windows = "replicas: 3, machineLabels: {" + osLabel + ": Windows}"

		noLabel, tooQuick, tooLong = "lacks cluster-api/accelerator", "physical ones can need", "may have 9 at most"
	)
	for _, c := range []struct{ platform, keys, settings, want string }{
		{"aws", checked, "type: m5.metal", tooQuick},
		{"aws", scaled, "type: m6i.xlarge", ""},
		{"aws", windows, "type: m6i.xlarge", ""},
		{"azure", scaled, "type: Standard_NC4as_T4_v3", noLabel},
		{"azure", "replicas: 3", "providerSpec: {osDisk: {osType: Windows}}", tooLong},
		{"baremetal", checked, "hostSelector: {matchLabels: {a: b}}", tooQuick},
		{"gcp", scaled, "type: g2-standard-4", noLabel},
		{"gcp", checked, "type: c3-standard-192-metal", tooQuick},
		{"nutanix", scaled, "gpus: [{type: Name, name: L4}]", noLabel},
		{"nutanix", windows, "", tooLong},
		{"vsphere", windows, "", tooLong},
	} {
		s := sandbox.New(t)
		s.Copy(sandbox.Repo("examples/"+c.platform), ".")
		s.Write("capigen.yaml", fmt.Sprintf("release: '5.0'\npools: [{name: db, %s, platform: {%s: {%s}}}]", c.keys, c.platform, c.settings))
		stderr := s.Capigen(sandbox.AnyStatus, "validate").Stderr
		for _, finding := range []string{noLabel, tooQuick, tooLong} {
			wantEqual(t, fmt.Sprint(c, " has ", finding), strings.Contains(stderr, finding), finding == c.want)
		}
	}
}

func TestAnnotationsThatNoControllerWritesAreKept(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	writeExample(s, func(d *exampleDump) {
		annotate(d.batch, "capacity.cluster-autoscaler.kubernetes.io/maxPods", "500")
		d.objects = d.objects[2:] // without the Infrastructure, which names the platform
	})
	for platform, want := range map[string]int{"aws": 1, "elsewhere": 2, "external": 5} {
		s.Capigen(0, "import", "live.yaml", platform, "--platform", platform)
		annotations := poolSets(s, platform, "batch")[0].At("metadata.annotations")
		wantEqual(t, fmt.Sprint("the number of ", annotations, " on ", platform), len(annotations), want)
		s.Capigen(0, "diff", platform, "--live", "live.yaml")
	}
}

func TestImportPinsNoArchitecture(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	importExample(s, func(d *exampleDump) {
		annotate(d.batch, labelsAnnotation, "kubernetes.io/arch=arm64")
		d.batch.Set(setProviderSpec+".instanceType", "c7g.2xlarge")
		d.batch.Set(amiField, ownAMI)
	})
	wantText(t, s.Read("capigen.yaml"), "architecture: arm64")
	wantNoText(t, s.Read("capigen.yaml"), labelsAnnotation)
	wantText(t, stream(poolSets(s, ".", "batch")), "kubernetes.io/arch=arm64")
}

func TestAMisspeltKindDoesNotStopThePlatformFlag(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	sets := stream(ofKind(exampleObjects(s), "MachineSet")[1:])
	s.Write("live.yaml", sets)
	wantText(t, s.Capigen(1, "import", "live.yaml", "--platform", "azure").Stderr, "which is platform aws's")
	s.Write("live.yaml", strings.ReplaceAll(sets, "AWSMachineProviderConfig", "AWSMachineProviderSpec"))
	s.Capigen(0, "import", "live.yaml", "--platform", "aws")
}

func TestASetThatClusterAPIServesCannotChange(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	extend := importExample(s, func(d *exampleDump) {
		d.worker.Set("spec.authoritativeAPI", "ClusterAPI")
		twin := s.Stream("{apiVersion: cluster.x-k8s.io/v1beta2, kind: MachineSet, metadata: {name: " + d.worker.Name() + "}}")
		d.objects = append(d.objects, twin...)
	})
	s.Capigen(0, "diff", "--live", "live.yaml")
	extend("", "- {name: db, replicas: 3}")
	wantEqual(t, "what a new pool inherits", textsOf(poolSets(s, ".", "db"), "spec.authoritativeAPI"), ", , ")

	s.Write("capigen.yaml", strings.Replace(s.Read("capigen.yaml"), "- name: worker\n", "- name: worker\n  deletePolicy: Oldest\n", 1))
	wantText(t, s.Capigen(1, "validate").Stderr, "whose authoritativeAPI is ClusterAPI", "[cannot-work]")
	s.Write("capigen.yaml", strings.Replace(s.Read("capigen.yaml"), "authoritativeAPI: ClusterAPI", "authoritativeAPI: MachineAPI", 1))
	s.Capigen(0, "validate")
}
