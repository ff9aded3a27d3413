package e2e

import (
	"encoding/csv"
	"regexp"
	"strings"
	"testing"

	"github.com/capigen/capigen/e2e/internal/object"
	"github.com/capigen/capigen/e2e/internal/sandbox"
)

func TestListSaysWhatGitHas(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	importFleet(s, "a")
	s.Edit(settingsIn("clusters/a"), "release", "4.20")
	s.Shell(0, "mv clusters/a clusters/=a")
	vsphere.copyExample(s, "clusters/b")
	s.Edit(configIn("clusters/b"), "compute", []any{map[string]any{
		"name": "worker", "replicas": 5, "platform": map[string]any{"vsphere": map[string]any{"cpus": 8, "memoryMB": 20480}},
	}})
	s.Dir = s.Path("clusters")

	report := s.Parse(s.Capigen(0, "list", "-R", "--format", "json").Stdout)
	want := s.Stream(`
pools:
- {cluster: =a, platform: aws, release: "4.20", pool: batch, zones: [us-east-2b], size: c6i.2xlarge, image: ami-0a1b2c3d4e5f60412,
   minReplicas: 1, maxReplicas: 6}
- {cluster: =a, platform: aws, release: "4.20", pool: worker, zones: [us-east-2a, us-east-2b, us-east-2c], size: m6i.xlarge,
   image: ami-0a1b2c3d4e5f60412, replicas: 4}
totals: {clusters: 2, pools: 3, minReplicas: 10, maxReplicas: 15, cpus: 40, memoryMiB: 102400, uncounted: 5}`)[0]
	wantEqual(t, "the imported pools", report.All("pools")[:2], want.All("pools"))
	wantEqual(t, "the totals", report.At("totals"), want.At("totals"))
	wantEqual(t, "the install-config's pool", report.At("pools.2").Text("cluster", "pool", "zones", "replicas", "cpus", "memoryMiB"),
		"b worker north-a north-b south 5 8 20480")

	rows, err := csv.NewReader(strings.NewReader(s.Capigen(0, "list", "-R", "--format", "csv").Stdout)).ReadAll()
	s.Must(err)
	wantEqual(t, "the CSV", []string{strings.Join(rows[0], "|"), strings.Join(rows[1], "|")}, []string{
		"cluster|platform|release|pool|zones|size|image|replicas|minReplicas|maxReplicas|machines|ready|outdated|cpus|memoryMiB",
		"'=a|aws|'4.20|batch|us-east-2b|c6i.2xlarge|ami-0a1b2c3d4e5f60412||1|6|||||",
	})

	s.Write("broken/capigen.yaml", "base: absent.yaml")
	table := regexp.MustCompile(` +`).ReplaceAllString(s.Capigen(1, "list", "-R").Stdout, " ")
	wantText(t, table, "CLUSTER PLATFORM RELEASE POOL SIZE CPUS MEMORY REPLICAS ZONES IMAGE\n"+
		"=a aws 4.20 batch c6i.2xlarge - - 1-6 us-east-2b ami-",
		" 8 20Gi 5 ", "replicas 10-15, CPUs 40, memory 100Gi; machines whose CPUs and memory are not known: 5.", "That leaves out the clusters")
	wantEqual(t, "the JSON of wrong usage", s.Parse(s.Capigen(2, "list", "--wrong", "--format", "json").Stdout).Text("complete"), "false")
}

func TestListCountsOutdatedMachines(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	importFleet(s, "a")
	list := func() object.Object {
		t.Helper()
		return s.Parse(s.Capigen(0, "list", "clusters/a", "--live", "dumps/a.yaml", "--format", "json").Stdout)
	}
	wantEqual(t, "the workers, from a dump without Machines", list().At("pools.1").Text("machines", "ready", "cpus", "memoryMiB"),
		"4 4 4 16384")
	wantEqual(t, "their outdated ones", list().At("pools.1")["outdated"], nil)

	const spec = "spec.providerSpec.value"
	objects := renamedCluster(s, "a")
	batch := ofKind(objects, "MachineSet")[0]
	for i, change := range []func(machine object.Object){
		// These are up to date.
		func(object.Object) {},
		func(m object.Object) { m.Set(spec+".ami.id", "ami-0123456789abcdef0") },
		func(m object.Object) { m.Set(spec+".credentialsSecret", nil) }, // which the webhook fills in
		// These are not.
		func(m object.Object) { m.Set(spec+".instanceType", "c5.large") },
		func(m object.Object) { m.Set(spec+".instanceType", "c5.large"); m.Set("metadata.ownerReferences", nil) },
		func(m object.Object) { m.Set(spec+".spotMarketOptions", nil) },
		// These are not the set's.
		func(m object.Object) {
			m.Set(spec+".instanceType", "c5.large")
			m.Set("metadata.deletionTimestamp", "2026-01-01T00:00:00Z")
		},
		func(m object.Object) { m.Set("metadata.ownerReferences.0.name", "another") },
		func(m object.Object) { m.Set("apiVersion", "cluster.x-k8s.io/v1beta1") },
	} {
		machine := machineOf(s, batch, i)
		change(machine)
		objects = append(objects, machine)
	}
	batch.At("metadata.annotations")["capacity.cluster-autoscaler.kubernetes.io/memory"] = "15.5Gi"
	s.Write("dumps/a.yaml", stream(objects))
	report := list()
	wantEqual(t, "the batch pool", report.At("pools.0").Text("machines", "ready", "outdated", "cpus", "memoryMiB"), "6 3 3 8 15872")
	wantEqual(t, "the totals", report.At("totals").Text("machines", "ready", "outdated", "cpus"), "10 7 3 64")
	wantEqual(t, "the workers' outdated machines", report.At("pools.1")["outdated"], any(0.0))

	s.Edit(settingsIn("clusters/a"), "pools", []any{map[string]any{"name": "new", "replicas": 3}})
	out := s.Capigen(0, "list", "clusters/a", "--live", "dumps/a.yaml", "--format", "json")
	wantText(t, out.Stdout, `"pool":"new"`, `"replicas":3,"machines":0,"ready":0,"outdated":0}`)
	wantText(t, out.Stderr, "only in the cluster, and are not listed: "+batch.Name())
}
