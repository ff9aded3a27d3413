package importer_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/capigen/capigen/host/internal/engine"
)

var update = flag.Bool("update", false, "write the golden files")

// A machineSet is one of a made-up cluster. Its texts but the first two are YAML entries, each with a comma after it.
type machineSet struct {
	name, zone string
	replicas   int

	metadata, setLabels, spec, labels, machine, providerSpec string
}

func (s machineSet) String() string {
	const cluster = "machine.openshift.io/cluster-api-cluster: demo-x7k2p"
	own := cluster + ", machine.openshift.io/cluster-api-machineset: " + s.name
	if s.zone != "" {
		s.providerSpec += "zone: " + s.zone + ","
	}
	return fmt.Sprintf(`---
{apiVersion: machine.openshift.io/v1beta1, kind: MachineSet, metadata: {%s, name: %s},
 spec: {%s replicas: %d, selector: {matchLabels: {%s}}, template: {
  metadata: {labels: {%s %[5]s,
   machine.openshift.io/cluster-api-machine-role: worker, machine.openshift.io/cluster-api-machine-type: worker}},
  spec: {%[7]s providerSpec: {value: {%s kind: AcmeSpec}}}}}}
`, s.metadata+"labels: {"+s.setLabels+cluster+"}", s.name, s.spec, s.replicas, own, s.labels, s.machine, s.providerSpec)
}

const (
	id      = "demo-x7k2p-"
	windows = "machine.openshift.io/os-id: Windows,"
	hive    = `hive.openshift.io/managed: "true",`
)

var irregularClusters = map[string][]machineSet{
	"uneven-sizes": {
		{name: id + "worker-north-a", zone: "north-a", replicas: 2},
		{name: id + "worker-north-b", zone: "north-b", replicas: 7, providerSpec: "disk: 500,"},
		{name: id + "worker-north-c", zone: "north-c", replicas: 2},
	},
	"named-by-hand": {
		{name: id + "worker-a", zone: "north-a", replicas: 1},
		{name: id + "worker-b", zone: "north-b", replicas: 1},
		{name: "infra-east", zone: "north-a", replicas: 1, machine: "taints: [{key: infra, effect: NoSchedule}],"},
		{name: "infra-west", zone: "north-b", replicas: 1, machine: "taints: [{key: infra, effect: NoSchedule}],"},
	},
	"other-zones": {
		{name: id + "worker-a", zone: "north-a", replicas: 1, providerSpec: "network: net-1,"},
		{name: id + "worker-b", zone: "north-b", replicas: 1, providerSpec: "network: net-2,"},
		{name: id + "db-b", zone: "north-b", replicas: 1, providerSpec: "network: net-2,"},
		{name: id + "db-c", zone: "north-c", replicas: 1, providerSpec: "network: net-3,"},
		{name: id + "anywhere", replicas: 1, providerSpec: "network: net-1,"},
	},
	"windows-workers": {
		{name: id + "worker-a", zone: "north-a", replicas: 2, labels: windows, providerSpec: "image: windows,"},
		{name: id + "app-a", zone: "north-a", replicas: 3, providerSpec: "image: rhcos,"},
	},
	"particular-machines": {{
		name: id + "worker-a", zone: "north-a", replicas: 1, spec: "authoritativeAPI: ClusterAPI,",
		metadata:     `annotations: {team: core, machine.openshift.io/vCPU: "4", capacity.cluster-autoscaler.kubernetes.io/maxPods: "500"},`,
		machine:      "lifecycleHooks: {preDrain: [{name: Backup, owner: ops}]},",
		providerSpec: "capacityReservationId: cr-1,",
	}},
	"beside-hive": {
		{name: id + "worker-a", zone: "north-a", replicas: 1, setLabels: hive},
		{name: id + "worker-b", zone: "north-b", replicas: 1, setLabels: hive},
		{name: id + "db-b", zone: "north-b", replicas: 2, providerSpec: "disk: 500,"},
	},
	"only-hive": {{name: id + "worker-a", zone: "north-a", replicas: 1, setLabels: hive}},
}

// An import checks for itself that it is exact. The golden files show that it also reads as a person would have written it.
func TestIrregularClusters(t *testing.T) {
	t.Parallel()
	for name, sets := range irregularClusters {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var text []byte
			for _, set := range sets {
				text = append(text, set.String()...)
			}
			dump := engine.ReadDump(engine.File{Name: "live.yaml", Data: text})
			options := engine.ImportOptions{Settings: "capigen.yaml", Platform: "acme"}
			imported, err := dump.Import(t.Context(), engine.NoProvider("acme", "", ""), options)
			if err != nil || len(dump.Diagnostics)+len(imported.Diagnostics) > 0 {
				t.Fatal(err, dump.Diagnostics, imported.Diagnostics)
			}
			wantGolden(t, filepath.Join("testdata", name+".yaml"), imported.Files[1].Data)
		})
	}
}

func wantGolden(t *testing.T, path string, got []byte) {
	t.Helper()
	if *update {
		if err := os.WriteFile(path, got, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(want), string(got)); diff != "" {
		t.Errorf("%s (-want +got); -update writes it:\n%s", path, diff)
	}
}
