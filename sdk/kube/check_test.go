package kube_test

import (
	"testing"

	machinev1beta1 "github.com/openshift/api/machine/v1beta1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/kube"
	"github.com/capigen/capigen/sdk/sdktest"
)

const smallConfig = "apiVersion: v1\nbaseDomain: a.b\nmetadata: {name: c}\n"

func add(t *testing.T, objects interface{ AddTo(*sdk.Response) }) sdktest.Result {
	t.Helper()
	p := sdk.Provider[struct{}, struct{}, struct{}]{
		Name: "acme", Version: "1.0.0", Generate: func(_ *sdk.Request[struct{}, struct{}, struct{}], out *sdk.Response) { objects.AddTo(out) },
	}
	return sdktest.New(t, p).Generate(t, sdktest.Input{Config: smallConfig + "platform: {acme: {}}"})
}

func ofKind(kind string) *unstructured.Unstructured {
	return &unstructured.Unstructured{Object: map[string]any{"kind": kind}}
}

func oneSet(spec runtime.Object, zoneKeys ...[]string) kube.MachineAPI {
	return kube.MachineAPI{InfraID: "id", MachineSets: []kube.MachineSet{{Name: "a", Pool: "worker", ProviderSpec: spec}}, ZoneKeys: zoneKeys}
}

func awsSpec() runtime.Object {
	return kube.Typed(machinev1beta1.GroupVersion, &machinev1beta1.AWSMachineProviderConfig{})
}

func TestMistakesNameTheirField(t *testing.T) {
	t.Parallel()
	bootstrap := func() kube.Machine { return kube.Machine{Object: acme("AcmeMachine", "a")} }
	for want, objects := range map[string]interface{ AddTo(*sdk.Response) }{
		"ClusterAPI.Bootstrap has no Object":  kube.ClusterAPI{},
		"ClusterAPI.Masters[0] has no Object": kube.ClusterAPI{Bootstrap: bootstrap(), Masters: []kube.Machine{{Object: (*corev1.Pod)(nil)}}},
		"ClusterAPI.Clusters[0] has no apiVersion": kube.ClusterAPI{
			Bootstrap: bootstrap(), Clusters: []kube.Resource{{Object: ofKind("AcmeCluster")}},
		},
		"ClusterAPI.Bootstrap has no kind": kube.ClusterAPI{
			GroupVersion: corev1.SchemeGroupVersion, Bootstrap: kube.Machine{Object: &unstructured.Unstructured{}},
		},
		"MachineAPI.Resources[0] has no apiVersion": kube.MachineAPI{Resources: []kube.Resource{{Object: &corev1.Pod{}}}},

		"MachineSets has a provider spec with no apiVersion and no kind": oneSet(&machinev1beta1.AWSMachineProviderConfig{}),
		"MachineSets has a nil provider spec":                            oneSet(nil, []string{"zone"}),
		"Masters has a provider spec with no apiVersion": kube.MachineAPI{InfraID: "id",
			Masters: []runtime.Object{ofKind("Spec"), ofKind("Spec")}},
		"ZoneKeys[0] is placement.zone, which *v1beta1.AWSMachineProviderConfig lacks": oneSet(awsSpec(), []string{"placement", "zone"}),
		"ZoneKeys[1] is Placement": oneSet(awsSpec(), []string{"subnet", "id"},
			[]string{"Placement"}),
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			result := add(t, objects)
			result.WantFindings(t, "error  provider-bug")
			sdktest.WantText(t, result.Stderr(), want)
			if len(result.Objects) > 0 {
				t.Errorf("got %d objects with an error", len(result.Objects))
			}
		})
	}
}

func TestZoneKeysThatMayExist(t *testing.T) {
	t.Parallel()
	add(t, oneSet(awsSpec(), []string{"placement", "availabilityZone"}, []string{"kind"}, []string{"metadata", "labels", "x"})).WantFindings(t)
	add(t, oneSet(acme("Spec", "a"), []string{"spec", "rack"})).WantFindings(t)
}

func TestGroupVersionReachesAnUnstructured(t *testing.T) {
	t.Parallel()
	gv := schema.GroupVersion{Group: "acme.example.com", Version: "v2"}
	result := add(t, kube.ClusterAPI{
		InfraID: "id", GroupVersion: gv,
		Bootstrap: kube.Machine{Object: ofKind("AcmeMachine")}, Clusters: []kube.Resource{{Object: acme("AcmeCluster", "a")}},
	})
	sdktest.WantField(t, result.Object(t, "AcmeMachine", ""), "apiVersion", `"acme.example.com/v2"`)
	sdktest.WantField(t, result.Object(t, "Machine", ""), "spec.infrastructureRef.apiVersion", `"acme.example.com/v2"`)
	sdktest.WantField(t, result.Object(t, "AcmeCluster", ""), "apiVersion", `"acme.example.com/v1"`)
	if got := kube.Typed(gv, ofKind("Spec")).GroupVersionKind(); got != gv.WithKind("Spec") {
		t.Errorf("Typed gave %v", got)
	}
}

func TestMachineAPIResources(t *testing.T) {
	t.Parallel()
	result := add(t, kube.MachineAPI{InfraID: "id", Resources: []kube.Resource{
		{Name: "login", Object: &corev1.Secret{}},
		{File: "ca.yaml", Object: &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "ca", Namespace: "kube-system"}}},
		{Object: acme("Quota", "a"), ClusterScoped: true},
	}})
	secret := result.Object(t, "Secret", "openshift/99_secret_login.yaml")
	sdktest.WantField(t, secret, "metadata", `{"name":"login","namespace":"openshift-machine-api"}`)
	sdktest.WantField(t, secret, "apiVersion", `"v1"`)
	sdktest.WantField(t, result.Object(t, "ConfigMap", "openshift/ca.yaml"), "metadata", `{"name":"ca","namespace":"kube-system"}`)
	sdktest.WantField(t, result.Object(t, "Quota", "openshift/99_quota_id.yaml"), "metadata", `{"name":"id"}`)
}

// The core SDK cannot import the types that authors will use most.
func TestKubernetesTypesInASchema(t *testing.T) {
	t.Parallel()
	type pool struct {
		Memory resource.Quantity `json:"memory" default:"16Gi"`
		Wait   *metav1.Duration  `json:"wait"`
	}
	h := sdktest.New(t, sdk.Provider[struct{}, pool, struct{}]{
		Name: "acme", Version: "1.0.0",
		Generate: func(req *sdk.Request[struct{}, pool, struct{}], out *sdk.Response) {
			for _, p := range req.Pools() {
				out.Warning(p.Origin("memory"), "seen", "%s has %d bytes and waits %v", p.Name, p.Platform.Memory.Value(), p.Platform.Wait)
			}
		},
	})
	generate := func(defaults, own string) sdktest.Result {
		return h.Generate(t, sdktest.Input{Config: smallConfig +
			"platform: {acme: {defaultMachinePlatform: " + defaults + "}}\ncontrolPlane: {platform: {acme: " + own + "}}"})
	}
	sdktest.WantText(t, generate("{memory: 1Ki}", "{memory: 2000, wait: 90s}").Stderr(),
		"master has 2000 bytes and waits &Duration{Duration:1m30s,}", "worker has 1024 bytes and waits nil")
	sdktest.WantText(t, generate(`{memory: ""}`, "{memory: lots}").Stderr(),
		"5:42: error: controlPlane.platform.acme.memory: is not a valid Quantity", "worker has 17179869184 bytes")
}
