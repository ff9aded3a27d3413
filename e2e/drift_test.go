package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/capigen/capigen/e2e/internal/object"
	"github.com/capigen/capigen/e2e/internal/sandbox"
)

func TestWhatIsDrift(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	s.Write("live.yaml", oldCluster(s))
	s.Capigen(0, "import", "live.yaml")

	const autoscaled, fixed = 0, 1 // among the MachineSets
	for _, c := range []struct {
		set   int
		path  string
		value any
		// drift is a line of the diff, or "" if there is none.
		drift string
	}{
		{fixed, "spec.replicas", 0, "-spec.replicas: 0"},
		{fixed, machineSpec + ".taints", []any{map[string]any{"key": "by-hand", "effect": "NoSchedule"}}, "by-hand"},
		{fixed, machineSpec + ".metadata.labels.empty", "", "empty"},
		{fixed, "metadata.annotations.owner", "me", "owner"},
		{fixed, setProviderSpec + ".spotMarketOptions", map[string]any{}, "spotMarketOptions: {}"},
		{fixed, setProviderSpec + ".publicIp", false, "publicIp: false"},
		{fixed, setProviderSpec + ".future", 1, "future: 1"},
		{autoscaled, setProviderSpec + ".spotMarketOptions", nil, "+" + setProviderSpec + ".spotMarketOptions: {}"},

		{autoscaled, "spec.replicas", 6, ""},
		{fixed, "spec.authoritativeAPI", "MachineAPI", ""},
		{fixed, "spec.deletePolicy", "", ""},
		{fixed, "status.replicas", 9, ""},
		{fixed, machineSpec + ".taints", []any{}, ""},
		{fixed, setProviderSpec + ".deviceIndex", nil, ""},
		{fixed, setProviderSpec + ".metadataServiceOptions", nil, ""},
		{fixed, setProviderSpec + ".ami.id", "ami-0a1b2c3d4e5f60419", ""},
	} {
		writeExample(s, func(d *exampleDump) { ofKind(d.objects, "MachineSet")[c.set].Set(c.path, c.value) })
		out := s.Capigen(sandbox.AnyStatus, "diff", "--live", "live.yaml")
		wantEqual(t, fmt.Sprintf("the status with %s: %v\n%s%s", c.path, c.value, out.Stdout, out.Stderr), out.Status, min(len(c.drift), 1))
		wantText(t, out.Stdout, c.drift)
	}

	// The last dump has another image.
	s.Write("capigen.yaml", "bootImages: git\n"+s.Read("capigen.yaml"))
	wantText(t, s.Capigen(1, "diff", "--live", "live.yaml").Stdout, `ami.id: "ami-0a1b2c3d4e5f60419"`)
}

func TestDriftInEveryFormat(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	s.Write("live.yaml", oldCluster(s))
	s.Capigen(0, "import", "live.yaml")
	byHand := strings.ReplaceAll(object.YAML(ofKind(exampleObjects(s), "MachineSet")[1]), "-worker-us", "-mine-us")
	s.Write("live.yaml", strings.ReplaceAll(oldCluster(s), "c6i.2xlarge", "c6i.8xlarge")+"---\n"+byHand)

	for _, format := range []string{"text", "markdown"} {
		wantText(t, s.Capigen(1, "diff", "--live", "live.yaml", "--format", format).Stdout, "c6i.8xlarge", runningID+"-mine-us-east-2a")
	}
	changes := s.Parse(s.Capigen(1, "diff", "--live", "live.yaml", "--format", "json").Stdout).All("clusters.changes")
	got := map[string]string{}
	for _, change := range changes {
		got[change.Text("object")] = change.Text("action", "fields.path", "fields.before", "fields.after")
	}
	wantEqual(t, "the changes", got, map[string]string{
		"MachineSet/" + runningID + "-batch-us-east-2b": "changed " + setProviderSpec + ".instanceType c6i.8xlarge c6i.2xlarge",
		"MachineSet/" + runningID + "-mine-us-east-2a":  "removed",
	})
}
