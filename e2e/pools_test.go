package e2e

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/capigen/capigen/e2e/internal/object"
	"github.com/capigen/capigen/e2e/internal/randomconfig"
	"github.com/capigen/capigen/e2e/internal/sandbox"
)

// A pooledCluster is a random cluster with random pools.
type pooledCluster struct {
	cluster
	infraID string
	// bases are the installer's worker sets, by suffix.
	bases map[string]object.Object
	pools []object.Object
}

// writeRandomPools is writeRandom with pools in each capigen.yaml, and generates the
// installer's own objects into plain.
func (c cloud) writeRandomPools(s *sandbox.Sandbox, dir, plain string, n int) map[string]*pooledCluster {
	random := c.writeRandom(s, dir, n)
	for i, name := range slices.Sorted(maps.Keys(random)) {
		s.Edit(settingsIn(filepath.Join(dir, name)), "infraID", fmt.Sprintf("pooled-%05d", i))
		random[name].UseMachineAPI()
		s.WriteYAML(configIn(filepath.Join(dir, name)), random[name].Config)
	}
	s.Capigen(0, "generate", "-R", dir, "-o", plain, "--only", "machine-api")
	written := map[string]*pooledCluster{}
	for i, name := range slices.Sorted(maps.Keys(random)) {
		pooled := &pooledCluster{bases: map[string]object.Object{}}
		for _, set := range ofKind(s.Objects(filepath.Join(plain, name)), "MachineSet") {
			pooled.infraID = set.Label("machine.openshift.io/cluster-api-cluster")
			if suffix, ok := strings.CutPrefix(set.Name(), pooled.infraID+"-worker"); ok {
				pooled.bases[strings.TrimPrefix(suffix, "-")] = set
			}
		}
		// A lone set may have no suffix to be chosen by.
		suffixes := slices.DeleteFunc(slices.Sorted(maps.Keys(pooled.bases)), func(suffix string) bool { return suffix == "" })
		file := filepath.Join(dir, name, "capigen.yaml")
		s.WriteYAML(file, map[string]any{
			"release":           random[name].Release.String(),
			"infraID":           pooled.infraID,
			"acceptWarnings":    acceptedAtRandom,
			"clusterAutoscaler": map[string]any{},
			"pools":             random[name].Pools(rand.New(rand.NewPCG(*seed, ^uint64(i))), suffixes...),
		})
		pooled.pools = s.ReadYAML(file).All("pools")
		written[name] = pooled
	}
	return written
}

func TestRandomPools(t *testing.T) {
	t.Parallel()
	each(t, everyPlatform, func(s *sandbox.Sandbox, c cloud) {
		t := s.T
		logIn(s, markers{})
		random := c.writeRandomPools(s, "clusters", "plain", max(*clusters/3, len(randomconfig.Releases)))
		s.Capigen(0, "generate", "-R", "clusters", "-o", "out", "--only", "machine-api")
		for name, pooled := range random {
			pooled.objects = s.Objects("out/" + name)
			pooled.checkInstallerFiles(s.Files("plain/"+name+"/openshift"), s.Files("out/"+name+"/openshift"))
			pooled.checkNames()
			pooled.checkSelectors()
			for _, pool := range pooled.pools {
				pooled.checkPool(pool)
			}
			if len(pooled.faults) > 0 {
				t.Errorf("%s, seed %d:\n%s\n\n%s", name, *seed, strings.Join(pooled.faults, "\n"), s.Read("clusters/"+name+"/capigen.yaml"))
			}
		}
	})
}

func (c *pooledCluster) checkInstallerFiles(without, with map[string]string) {
	if len(without) == 0 {
		c.faultf("the installer has no files")
	}
	for name, text := range without {
		if with[name] != text {
			c.faultf("pools have changed %s", name)
		}
	}
}

// selected returns the names of the sets whose machines a selector matches.
func (c *pooledCluster) selected(selector object.Object) (names []string) {
	for _, set := range ofKind(c.objects, "MachineSet") {
		labels, matches := set.At("spec.template.metadata.labels"), true
		for key, value := range selector.At("matchLabels") {
			matches = matches && labels[key] == value
		}
		for _, e := range selector.All("matchExpressions") {
			matches = matches && e["operator"] == "In" && slices.Contains(e.Texts("values"), fmt.Sprint(labels[e.Text("key")]))
		}
		if matches {
			names = append(names, set.Name())
		}
	}
	return slices.Sorted(slices.Values(names))
}

func (c *pooledCluster) checkSelectors() {
	for _, set := range ofKind(c.objects, "MachineSet") {
		if names := c.selected(set.At("spec.selector")); !slices.Equal(names, []string{set.Name()}) {
			c.faultf("%s selects the machines of %q", set, names)
		}
	}
}

func (c *pooledCluster) find(kind, name string) object.Object {
	return where(ofKind(c.objects, kind), "metadata.name", name)
}

func (c *pooledCluster) checkPool(pool object.Object) {
	suffixes := pool.Texts("zones")
	if suffixes == nil {
		suffixes = slices.Sorted(maps.Keys(c.bases))
	}
	var names []string
	var sharing []object.Object
	for _, suffix := range suffixes {
		exception, _ := pool.At("sets")[suffix].(map[string]any)
		name, named := exception["name"].(string)
		if !named {
			name = strings.TrimSuffix(c.infraID+"-"+pool.Text("name")+"-"+suffix, "-")
		}
		set := c.find("MachineSet", name)
		if set == nil {
			c.faultf("there is no MachineSet %s", name)
			return
		}
		names = append(names, name)
		if exception["replicas"] != nil || exception["autoscaling"] != nil {
			c.checkTotals(exception, set)
		} else {
			sharing = append(sharing, set)
		}
		hasSettings := pool["platform"] != nil || exception["platform"] != nil
		if diff := cmp.Diff(c.bases[suffix].At(setProviderSpec), set.At(setProviderSpec)); diff != "" && !hasSettings {
			c.faultf("%s has no settings, and differs from its base:\n%s", set, diff)
		}
	}
	c.checkTotals(pool, sharing...)

	var want []string
	if pool["healthCheck"] != nil {
		want = slices.Sorted(slices.Values(names))
	}
	if check := c.find("MachineHealthCheck", c.infraID+"-"+pool.Text("name")); (check == nil) != (want == nil) ||
		check != nil && !slices.Equal(c.selected(check.At("spec.selector")), want) {
		c.faultf("the health check of pool %s is %v, and should select %q", pool["name"], check.At("spec"), want)
	}
}

// checkTotals checks that the sets share a pool's or an exception's numbers evenly.
func (c *pooledCluster) checkTotals(written object.Object, sets ...object.Object) {
	shares := map[string][]float64{}
	for _, set := range sets {
		replicas, hasReplicas := set.At("spec")["replicas"].(float64)
		autoscaler := c.find("MachineAutoscaler", set.Name())
		least, _ := autoscaler.At("spec")["minReplicas"].(float64)
		most, _ := autoscaler.At("spec")["maxReplicas"].(float64)
		if autoscaler != nil && (most < max(least, replicas, 1) || autoscaler.Text("spec.scaleTargetRef.name") != set.Name()) {
			c.faultf("%s, of %v replicas, has the autoscaler %v", set, replicas, autoscaler.At("spec"))
		}
		if hasReplicas != (written["replicas"] != nil || autoscaler == nil) {
			c.faultf("%s has replicas: %t", set, hasReplicas)
		}
		for key, share := range map[string]float64{"replicas": replicas, "minReplicas": least, "maxReplicas": most} {
			shares[key] = append(shares[key], share)
		}
	}
	totals := object.Object{"replicas": written["replicas"]}
	maps.Copy(totals, written.At("autoscaling"))
	for key, numbers := range shares {
		left, _ := totals[key].(float64)
		for _, n := range numbers {
			left -= n
		}
		if left != 0 || slices.Max(numbers)-slices.Min(numbers) > 1 {
			c.faultf("the %s of %s are spread as %v, of %v", key, sets, numbers, totals[key])
		}
	}
}
