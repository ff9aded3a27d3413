package kube_test

import (
	"fmt"
	"testing"

	machinev1beta1 "github.com/openshift/api/machine/v1beta1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/kube"
	"github.com/capigen/capigen/sdk/sdktest"
)

type platform struct {
	Sets    int `json:"sets"`
	Workers int `json:"workers"`
}

func acme(kind, zone string) *unstructured.Unstructured {
	return &unstructured.Unstructured{Object: map[string]any{"apiVersion": "acme.example.com/v1", "kind": kind,
		"spec": map[string]any{"zone": zone}}}
}

func build(req *sdk.Request[platform, struct{}, struct{}], out *sdk.Response) {
	capi := kube.NewClusterAPI(&req.Cluster)
	capi.Clusters = []kube.Resource{{Object: acme("AcmeCluster", "all")}}
	capi.Resources = []kube.Resource{{File: "01_login.yaml", Name: "login", Object: &corev1.Secret{}}}
	capi.Bootstrap = kube.Machine{Object: acme("AcmeMachine", "z0"), Sensitive: []sdk.Path{sdk.Field("spec", "zone")}}
	mapi := kube.NewMachineAPI(&req.Cluster)
	mapi.ControlPlaneSet.ProviderSpec = acme("Spec", "")
	mapi.ZoneKeys = [][]string{{"spec", "zone"}}
	for i := range req.ControlPlane.Replicas {
		zone := fmt.Sprint("z", i)
		capi.Masters = append(capi.Masters, kube.Machine{Object: acme("AcmeMachine", zone), FailureDomain: zone})
		mapi.Masters = append(mapi.Masters, acme("Spec", zone))
	}
	for i := range req.Platform.Sets {
		mapi.MachineSets = append(mapi.MachineSets, kube.MachineSet{
			Name: fmt.Sprint(req.InfraID, "-edge-", i), Pool: sdk.PoolEdge, ProviderSpec: acme("Spec", "far"),
			NodeLabels: map[string]string{"edge": ""}, Taints: []corev1.Taint{{Key: "edge", Effect: corev1.TaintEffectNoSchedule}},
		})
	}
	for range req.Platform.Workers {
		mapi.Workers = append(mapi.Workers, kube.Typed(machinev1beta1.GroupVersion, &machinev1beta1.VSphereMachineProviderSpec{}))
	}
	capi.AddTo(out)
	mapi.AddTo(out)
}

func harness(t *testing.T) *sdktest.Harness {
	t.Helper()
	return sdktest.New(t, sdk.Provider[platform, struct{}, struct{}]{
		Name: "acme", Version: "1.0.0", Releases: sdk.Releases(), Generate: build,
	})
}

func TestGolden(t *testing.T) {
	t.Parallel()
	harness(t).Golden(t, "testdata")
}

func TestFileNamesArePaddedByTheCount(t *testing.T) {
	t.Parallel()
	run := func(masters, sets, workers int) sdktest.Result {
		return harness(t).Generate(t, sdktest.Input{Config: fmt.Sprintf(
			"{apiVersion: v1, baseDomain: a.b, metadata: {name: c}, controlPlane: {replicas: %d}, platform: {acme: {sets: %d, workers: %d}}}",
			masters, sets, workers)})
	}
	large := run(10, 9, 11)
	for kind, files := range map[string][]string{
		"Machine":    {"master-machines-00.yaml", "10_machine_test-abcde-master-0.yaml", "worker-machines-0.yaml", "worker-machines-10.yaml"},
		"MachineSet": {"worker-machineset-8.yaml"},
	} {
		for _, file := range files {
			large.Object(t, kind, file)
		}
	}
	worker := large.Object(t, "Machine", "worker-machines-0.yaml")
	if got := worker.Field("spec.providerSpec.value.kind"); got != `"VSphereMachineProviderSpec"` {
		t.Errorf("Typed gave the kind %s", got)
	}
	if set := large.Object(t, "MachineSet", "-8"); set.Field(set.Zone[0]) != `"far"` {
		t.Errorf("the zone is not at %s", set.Zone)
	}
	if !large.Object(t, "AcmeMachine", "bootstrap").HasSecrets() {
		t.Error("a sensitive field was lost")
	}

	single := run(1, 10, 0)
	single.WantFindings(t)
	single.Object(t, "MachineSet", "worker-machineset-09.yaml")
	for _, o := range single.Objects {
		if o.Kind == "ControlPlaneMachineSet" {
			t.Error("a single master has a ControlPlaneMachineSet")
		}
	}
}

func TestLaterReleasesPadWorkersByTheirOwnCountAndLabelThem(t *testing.T) {
	t.Parallel()
	in := sdktest.Input{Config: smallConfig + "platform: {acme: {sets: 1, workers: 10}}"}
	in.Release = sdktest.Release(t, "5.0")
	result := harness(t).Generate(t, in)
	for _, file := range []string{"worker-machines-00.yaml", "10_machine_test-abcde-master-0.yaml"} {
		labels := result.Object(t, "Machine", file).Field("metadata.labels")
		sdktest.WantText(t, labels, `"machineconfiguration.openshift.io/osstream":"rhel-10"`)
	}
}
