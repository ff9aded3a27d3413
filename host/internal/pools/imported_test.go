package pools_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/capigen/capigen/sdk/sdktest"
)

// importedBase is a lone set with no suffix, of a size that someone has annotated.
func importedBase() string {
	set := strings.Replace(cirrusSet("old-12345", "worker", "x", "a", 7, "", `"reservation": "r",`),
		`"namespace"`, `"annotations": {"machine.openshift.io/vCPU": "4"}, "namespace"`, 1)
	return `{"version": 1, "platform": "cirrus", "infraID": "old-12345", "sets": [{"pool": "worker", "zone": "a", "machineSet": ` + set + `}]}`
}

func TestImportedBase(t *testing.T) {
	t.Parallel()
	h := sdktest.New(t, cirrus())
	imported := func(settings string) sdktest.Input {
		in := sdktest.Input{Settings: "base: base.yaml\n" + settings}
		in.WorkingDir = t.TempDir()
		if err := os.WriteFile(filepath.Join(in.WorkingDir, "base.yaml"), []byte(importedBase()), 0o600); err != nil {
			t.Fatal(err)
		}
		return in
	}
	const relabel = `patch: {spec: {selector: {matchLabels: {machine.openshift.io/cluster-api-machineset: old-12345-worker}},
    template: {metadata: {labels: {machine.openshift.io/cluster-api-machineset: old-12345-worker}}}}}`
	r := h.Generate(t, imported(`release: 4.12
pools:
- {name: worker, replicas: 2}
- {name: spot, replicas: 1, zones: [a], platform: {cirrus: {spot: {}}}}
- {name: copy, replicas: 1, `+relabel+`}`))
	r.WantFindings(t, "warning pools[1].platform.cirrus cannot-work", "warning pools[2].patch risky-setting")
	wantFields(t, r, "MachineSet", "machineset_old-12345-worker", "spec.replicas", "2", "metadata.annotations", "")
	wantFields(t, r, "MachineSet", "machineset_old-12345-spot", specPath+".spot", "{}")
	if got := r.Object(t, "MachineSet", "spot").Zone; len(r.Objects) != 3 || r.InfraID != "old-12345" || got[0] != specPath+".zone" {
		t.Errorf("got the objects %q of %s, with the zone at %q", paths(r), r.InfraID, got)
	}

	const turbo = "pools: [{name: p, replicas: 1, platform: {cirrus: {disk: {turbo: true}}}}]"
	h.Generate(t, imported("release: 4.12\n"+turbo)).WantFindings(t, "error pools[0].platform.cirrus.disk.turbo not-supported")
	h.Generate(t, imported("release: 4.31.2\n"+turbo)).WantFindings(t)
	h.Generate(t, imported(turbo)).WantFindings(t)

	in := imported("")
	in.InfraID = "other"
	h.Generate(t, in).WantFindings(t, "error infraID infra-id")
}

func TestImportedBaseWithoutAProvider(t *testing.T) {
	t.Parallel()
	other := cirrus()
	other.Name = "other"
	h := sdktest.New(t, other)
	generate := func(base, pool string) sdktest.Result {
		return h.Generate(t, sdktest.Input{Base: base, Settings: "base: base.yaml\npools: [{name: p, replicas: 1, " + pool + "}]"})
	}
	wantFields(t, generate(importedBase(), "platform: {cirrus: {providerSpec: {size: xl}}}"), "MachineSet", "old-12345-p",
		specPath+".size", `"xl"`)
	generate(importedBase(), "platform: {cirrus: {size: xl}}").WantFindings(t, "error pools[0].platform.cirrus.size not-supported")
	generate(strings.Replace(importedBase(), `"MachineSet"`, `"Pod"`, 1), "").WantFindings(t, "error sets[0].machineSet invalid-value")
	generate("version: 1\nplatform: gcp\ninfraID: a", "").WantFindings(t, "error sets missing-field")
}
