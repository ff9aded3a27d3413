package dump_test

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/host/internal/pools/dump"
)

const list = `apiVersion: v1
items:
- apiVersion: config.openshift.io/v1
  kind: ClusterVersion
  status: {history: [{version: 4.20.0-rc.1}, {version: 4.12.6}]}
- apiVersion: machine.openshift.io/v1beta1
  kind: MachineSet
  metadata:
    labels: {machine.openshift.io/cluster-api-cluster: prod-x7k2p, rack: 010}
    name: worker-10
    uid: "1"
  spec:
    template: {spec: {providerSpec: {value: {kind: AcmeSpec, spot: {}, unset: null}}}}
  status: {replicas: 1}
- apiVersion: machine.openshift.io/v1beta1
  kind: MachineSet
  metadata: {name: worker-2}
  spec:
    template: {spec: {providerSpec: {value: {kind: AcmeSpec}}}}
- apiVersion: autoscaling.openshift.io/v1beta1
  kind: MachineAutoscaler
  metadata: {name: scaler}
  spec: {minReplicas: 0, maxReplicas: 2, scaleTargetRef: {kind: MachineSet, name: worker-2}}
- {apiVersion: v1, kind: Secret, data: {password: aHVudGVyMg==}}
kind: List
`

func TestRead(t *testing.T) {
	d := dump.Read([]byte(list))
	sets := d.Kept(manifest.KindMachineSet)
	if d.Refused() || len(sets) != 2 {
		t.Fatalf("got %v and %v, want two sets", sets, d.Diagnostics)
	}
	if got, want := [...]string{d.InfraID, d.Release.String(), d.SpecKind}, [...]string{"prod-x7k2p", "4.20", "AcmeSpec"}; got != want {
		t.Errorf("the cluster is %q, want %q", got, want)
	}
	if first := sets[0]; first.Name != "worker-2" || !first.FromZero || first.Autoscaler.Name != "scaler" {
		t.Errorf("the first set is %+v, want worker-2, which scales from zero", first)
	}
	const want = `{"apiVersion":"machine.openshift.io/v1beta1","kind":"MachineSet","metadata":{"labels":` +
		`{"machine.openshift.io/cluster-api-cluster":"prod-x7k2p","rack":"010"},"name":"worker-10","namespace":"openshift-machine-api"},` +
		`"spec":{"template":{"spec":{"providerSpec":{"value":{"kind":"AcmeSpec","spot":{}}}}}}}`
	if got := string(sets[1].Tree.AppendJSON(nil)); got != want {
		t.Errorf("the second set is\n%s, want\n%s", got, want)
	}
}

func TestAListThatIsCutAnywhereIsRefused(t *testing.T) {
	for end := range len(strings.TrimSpace(list)) {
		if !dump.Read([]byte(list[:end])).Refused() {
			t.Errorf("this is taken for a whole dump:\n%s", list[:end])
		}
	}
}

// FuzzRead checks that what is read is JSON, from which the same is read again.
func FuzzRead(f *testing.F) {
	f.Add([]byte(list))
	f.Add([]byte(list + "---\n" + list))
	f.Add([]byte(`{"apiVersion": "machine.openshift.io/v1beta1", "kind": "MachineSet", "metadata": {"name": "a"},
		"spec": {"replicas": 1e1, "template": {"spec": {"taints": [{"value": ""}], "providerSpec": {"value": {}}}}}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		d := dump.Read(data)
		if d.Refused() {
			return
		}
		text := asList(d)
		if !json.Valid(text) {
			t.Fatalf("this is not JSON:\n%s", text)
		}
		if again := dump.Read(text); again.Refused() || !bytes.Equal(asList(again), text) {
			t.Errorf("read\n%s\nand from that\n%s\n%v", text, asList(again), again.Diagnostics)
		}
	})
}

func asList(d *dump.Dump) []byte {
	var items [][]byte
	for _, o := range d.Objects {
		if err := o.Tree.Sort(); err != nil {
			return []byte(err.Error())
		}
		items = append(items, o.Tree.AppendJSON(nil))
	}
	return []byte(`{"apiVersion":"v1","items":[` + string(bytes.Join(items, []byte(","))) + `],"kind":"List"}`)
}
