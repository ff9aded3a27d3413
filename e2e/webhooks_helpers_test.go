//go:build apiserver

package e2e

import (
	"cmp"
	"encoding/json"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/capigen/capigen/e2e/internal/object"
	"github.com/capigen/capigen/e2e/internal/sandbox"
)

// webhooks is the path of the program in e2e/webhooks.
type webhooks string

func buildWebhooks(t *testing.T) webhooks {
	t.Helper()
	path := filepath.Join(t.TempDir(), "webhooks")
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-C", "webhooks", "-o", path).CombinedOutput(); err != nil {
		t.Fatalf("building e2e/webhooks: %v\n%s", err, out)
	}
	return webhooks(path)
}

// A webhookCluster is that program's input.
type webhookCluster struct {
	Platform string
	InfraID  string
	Private  bool
	Gates    map[string]bool
	Objects  []object.Object
}

var platformTypes = map[string]string{
	"aws": "AWS", "azure": "Azure", "gcp": "GCP", "nutanix": "Nutanix", "openstack": "OpenStack", "vsphere": "VSphere",
}

// readWebhookCluster returns the machines that were generated from the config in dir into out.
func readWebhookCluster(s *sandbox.Sandbox, c cloud, dir, out string) webhookCluster {
	config, objects := s.ReadYAML(configIn(dir)), s.Objects(out)
	release := "4.17"
	for _, settings := range s.Stream(s.Files(dir)["capigen.yaml"]) {
		release = cmp.Or(settings.Text("release"), release)
	}
	preview := strings.HasSuffix(config.Text("featureSet"), "PreviewNoUpgrade")
	objects = slices.DeleteFunc(objects, func(o object.Object) bool { return o.Group() != machineAPI })
	machines := append(ofKind(objects, "Machine"), ofKind(objects, "MachineSet")...)
	if len(machines) == 0 {
		s.T.Fatalf("%s has nothing of the Machine API", out)
	}
	return webhookCluster{
		Platform: platformTypes[c.name],
		InfraID:  machines[0].Label(machineAPILabel + "cluster"),
		Private:  config.Text("publish") == "Internal",
		Gates: map[string]bool{
			"VSphereMultiDisk":        preview || release >= "4.20" && config.Text("featureSet") == "",
			"VSphereHostVMGroupZonal": preview || release >= "4.22",
		},
		Objects: machines,
	}
}

// offer returns why each refused object was, by its cluster's name and then by Kind/name.
func (w webhooks) offer(s *sandbox.Sandbox, clusters map[string]webhookCluster) (refused map[string]map[string]string) {
	s.WriteJSON("offer.json", clusters)
	s.Must(json.Unmarshal([]byte(s.Run(0, string(w), "offer.json").Stdout), &refused))
	return refused
}

// withDefaults returns a cluster's MachineSets as the mutating webhook leaves them.
func (w webhooks) withDefaults(s *sandbox.Sandbox, cluster webhookCluster) []object.Object {
	var sets map[string][]object.Object
	s.WriteJSON("offer.json", map[string]webhookCluster{"only": cluster})
	s.Must(json.Unmarshal([]byte(s.Run(0, string(w), "-default", "offer.json").Stdout), &sets))
	return sets["only"]
}
