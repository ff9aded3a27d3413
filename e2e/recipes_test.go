package e2e

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/capigen/capigen/e2e/internal/object"
	"github.com/capigen/capigen/e2e/internal/sandbox"
)

// A recipe is a section of docs/guides/pools.md, and what its new pool must come to.
type recipe struct {
	heading, pool string
	// want has, for each cloud that the recipe is for, the values at some paths of the pool's objects, joined by spaces.
	want map[string]map[string]string
}

func onEveryCloud(common map[string]string, sizes ...string) map[string]map[string]string {
	want := map[string]map[string]string{}
	for i, c := range clouds {
		want[c.name] = maps.Clone(common)
		if sizes != nil {
			want[c.name][setProviderSpec+"."+specFields[c.name].size] = thrice(sizes[i])
		}
	}
	return want
}

// thrice is a value in each of three zones.
func thrice(value string) string { return strings.Join(slices.Repeat([]string{value}, 3), " ") }

var recipes = []recipe{
	{"Infra nodes", "infra", onEveryCloud(map[string]string{
		"spec.replicas": "1 1 1", "spec.unhealthyConditions.timeout": "5m 5m",
		machineSpec + ".taints.key": thrice("node-role.kubernetes.io/infra"),
	})},
	{"Storage nodes", "storage", onEveryCloud(map[string]string{machineSpec + ".taints.value": thrice("true"), "spec.maxUnhealthy": ""},
		"m6i.4xlarge", "Standard_D16s_v5", "m1.4xlarge", "16", "n2-standard-16")},
	{"GPUs from zero", "gpu", map[string]map[string]string{"aws": {
		"spec.replicas": "", "spec.maxReplicas": "4", machineSpec + ".metadata.labels": "map[cluster-api/accelerator:nvidia-l4]",
		setProviderSpec + ".instanceType": "g6.2xlarge", setProviderSpec + ".blockDevices.ebs.encrypted": "true",
	}}},
	{"Spot workers", "spot", map[string]map[string]string{
		"aws":   {"spec.minReplicas": "1 1 1", "spec.maxReplicas": "10 10 10", setProviderSpec + ".spotMarketOptions": thrice("map[]")},
		"azure": {setProviderSpec + ".spotVMOptions.maxPrice": thrice("250m")},
	}},
	{"arm64 beside amd64", "arm", map[string]map[string]string{"aws": {
		setProviderSpec + ".ami.id": thrice("ami-0a1b2c3d4e5f6a064"),
		"metadata.annotations":      thrice("map[capacity.cluster-autoscaler.kubernetes.io/labels:kubernetes.io/arch=arm64]"),
	}}},
	{"Move to a new instance type", "infra-m7", map[string]map[string]string{"aws": {
		setProviderSpec + ".instanceType": thrice("m7i.xlarge"), machineSpec + ".taints.key": thrice("node-role.kubernetes.io/infra"),
	}}},
	{"An exception to the defaults", "infra", onEveryCloud(map[string]string{"spec.replicas": "2 2 2", "spec.maxUnhealthy": "1"},
		"r6i.2xlarge", "Standard_E8s_v5", "m1.2xlarge", "8", "n2-highmem-8")},
	{"Add a zone", "database", map[string]map[string]string{"aws": {
		setProviderSpec + ".placement.availabilityZone": "us-east-2c us-east-2d", "spec.replicas": "1 1",
	}}},
	{"Add a data disk", "data", map[string]map[string]string{
		"aws": {setProviderSpec + ".blockDevices.deviceName": thrice("/dev/sdb"),
			setProviderSpec + ".blockDevices.0.ebs.encrypted": thrice("true")},
		"azure": {setProviderSpec + ".dataDisks.diskSizeGB": thrice("500")},
	}},
	{"Windows nodes", "windows", map[string]map[string]string{"aws": {
		setProviderSpec + ".userDataSecret.name": "windows-user-data", setProviderSpec + ".ami.id": "ami-0a1b2c3d4e5f62022",
	}}},
	{"Rename a pool", "infra", map[string]map[string]string{"aws": {"spec.replicas": "1 1 1"}}},
	{"Retire an autoscaled pool", "spot", map[string]map[string]string{"aws": {"kind": thrice("MachineSet")}}},
}

func TestRecipesThatChangeAPool(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	g := openGuide(t, s, "pools")
	importExample(s, nil)
	change := func(status int, from, to string) string {
		s.Write("capigen.yaml", "base: base.yaml\n"+g.block(from))
		s.Capigen(0, "generate", "-o", from)
		s.Write("capigen.yaml", "base: base.yaml\n"+g.block(to))
		return s.Capigen(status, "diff", "-o", from).Stdout
	}
	wantEqual(t, "the changes of a renamed pool", change(0, "Infra nodes", "Rename a pool"), "")
	wantText(t, change(1, "Spot workers", "Retire an autoscaled pool"),
		"oc delete -n openshift-machine-api machineautoscaler/"+runningID+"-spot-us-east-2a")
}

// TestRecipes tries each on a cluster with an install-config, and on the same cluster once it is imported.
func TestRecipes(t *testing.T) {
	t.Parallel()
	each(t, clouds, func(s *sandbox.Sandbox, c cloud) {
		g := openGuide(s.T, s, "pools")
		s.Write("clusters/defaults.yaml", g.block("One defaults file for a mixed fleet"))
		c.copyExample(s, "clusters/installed")
		s.Write("live.yaml", s.Capigen(0, "generate", "clusters/installed", "--only", "workers", "--infra-id", runningID).Stdout)
		s.Capigen(0, "import", "live.yaml", "clusters/imported")
		heads := map[string]string{
			"clusters/installed": s.Read(settingsIn("clusters/installed")) + "infraID: " + runningID + "\n",
			"clusters/imported":  "base: base.yaml\n",
		}

		for _, r := range recipes {
			text := g.block(r.heading)
			for dir, head := range heads {
				if want := r.want[c.name]; want != nil {
					s.Write(settingsIn(dir), head+text)
					objects := s.Stream(s.Capigen(0, "generate", dir, "--only", "workers", "--strict").Stdout)
					wantEqual(s.T, r.heading+" in "+dir, r.valuesIn(objects, want), want)
				}
			}
		}
		g.finish()
	})
}

func (r recipe) valuesIn(objects []object.Object, paths map[string]string) map[string]string {
	values := map[string]string{}
	for path := range paths {
		var texts []string
		for _, o := range objects {
			if strings.HasPrefix(o.Name(), runningID+"-"+r.pool) {
				texts = append(texts, o.Texts(path)...)
			}
		}
		values[path] = strings.Join(texts, " ")
	}
	return values
}
