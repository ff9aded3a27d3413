//go:build apiserver

package e2e

import (
	"fmt"
	"testing"

	"github.com/capigen/capigen/e2e/internal/object"
	"github.com/capigen/capigen/e2e/internal/sandbox"
)

// sparsePatches leave out of a GCP provider spec what the mutating webhook then fills in.
var sparsePatches = []string{
	"{machineType: null}",
	"{networkInterfaces: null}",
	"{disks: null}",
	"{disks: [{boot: true}, {sizeGb: 500}]}",
	"{gpus: [{type: nvidia-tesla-t4}], onHostMaintenance: Terminate}",
	"{tags: null}",
	"{userDataSecret: null, credentialsSecret: null}",
}

// wantDefaultsAreNoDrift compares the provider's copy of the webhook's defaults with the original.
func (w webhooks) wantDefaultsAreNoDrift(t *testing.T) {
	s := sandbox.New(t)
	for i, patch := range sparsePatches {
		dir := fmt.Sprint("sparse-", i)
		gcp.copyExample(s, dir)
		s.Write(settingsIn(dir), s.Read(settingsIn(dir))+"infraID: "+runningID+
			"\nbootImages: git\npools: [{name: sparse, replicas: 3, platform: {gcp: {providerSpec: "+patch+"}}}]\n")
		const accept = "--accept=cannot-work,not-as-written"
		s.Capigen(0, "generate", dir, "-o", dir+"-out", "--only", "workers", accept)

		cluster := readWebhookCluster(s, gcp, dir, dir+"-out")
		live := w.withDefaults(s, cluster)
		spec := func(sets []object.Object) string {
			return object.YAML(where(sets, "metadata.name", runningID+"-sparse-a").At(setProviderSpec))
		}
		if spec(live) == spec(cluster.Objects) {
			t.Errorf("%s: the webhook has filled in nothing", patch)
		}
		writeDump(s, "live.yaml", live)
		wantEqual(t, "the drift with "+patch, s.Capigen(0, "diff", dir, "--live", "live.yaml", accept).Stdout, "")
	}
}
