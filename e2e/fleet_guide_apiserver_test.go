//go:build apiserver

package e2e

import (
	"net/http"
	"net/http/httptest"
	"regexp"
	"testing"

	"github.com/capigen/capigen/e2e/internal/sandbox"
)

func TestAPIServerFleetFollowsTheGuide(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	useKubectl(s, "oc")
	g := openGuide(t, s, "change")
	s.Write("drift-reader.yaml", g.block(roleStep))

	// The guide's directory is clusters/prod, so that cluster comes last.
	fleet := map[string]managementCluster{}
	var logins []login
	for _, name := range []string{"dev", "stage", "prod"} {
		fleet[name] = startCluster(s, name)
		logins = append([]login{fleet[name].login(name, fleet[name].AdminToken)}, logins...)
		writeKubeconfig(s, "~/.kube/config", logins...)
		wantNoText(t, g.run(0, adoptStep).Stderr, "warning")
		g.run(0, loginsStep)
		if name != "prod" {
			s.Shell(0, "mv clusters/prod clusters/"+name)
		}
	}
	wantEqual(t, "the drift of a fleet that was just adopted", g.run(0, driftStep).Stdout, "")

	s.Write(settingsIn("clusters/prod"), s.Read(settingsIn("clusters/prod"))+g.block("Add a pool"))
	g.run(0, generateStep)
	g.run(0, reviewStep)
	wantText(t, g.run(1, driftStep).Stdout, "# cluster: clusters/prod\n# added: ", "MachineSet/"+runningID+"-gpu-us-east-2a")
	s.Shell(0, "oc apply -k manifests/prod")
	g.run(0, driftStep)

	fleet["dev"].editSet(setProviderSpec+".ami.id", newImage)
	wantText(t, g.run(0, imagesStep).Stderr, "wrote clusters/dev/", "clusters/stage: no boot image has changed")
	wantText(t, s.Capigen(0, "generate", "clusters/dev").Stdout, newImage)
	s.Git("commit", "-am", "Take new boot images")
	wantText(t, playNightly(t, s, g, 0), "**In all:** 0 added, 0 changed, 0 removed, 20 unchanged")

	fleet["stage"].editSet(setProviderSpec+".instanceType", "m7i.large")
	rows := regexp.MustCompile(` +`).ReplaceAllString(g.run(0, listStep).Stdout, " ")
	wantText(t, rows, "clusters/dev aws 4.19 worker m6i.xlarge 4 16Gi 4 4 4 0 ", "clusters/stage aws 4.19 worker m6i.xlarge 4 16Gi 4 4 4 1 ")
	wantText(t, playNightly(t, s, g, 1), "### `clusters/stage`: 0 added, 1 changed", "m7i.large")

	stage := settingsIn("clusters/stage")
	s.Write(stage, "# Ours.\n"+s.Read(stage))
	wantText(t, g.run(0, updateStep).Stdout, "clusters/stage/capigen.yaml", "m7i.large")
	wantText(t, s.Read(stage), "# Ours.\n")
	g.run(0, driftStep)
	s.Git("checkout", ".")

	const asTheJob = `oc --kubeconfig "$HOME/drift.kubeconfig" --context ` + runningID + " -n openshift-machine-api "
	for _, command := range []string{"get secrets", "delete machinesets.machine.openshift.io --all"} {
		wantText(t, s.Shell(1, asTheJob+command).Stderr, "is forbidden")
	}
	s.Shell(0, "oc delete clusterrolebinding capigen-drift")
	wantText(t, playNightly(t, s, g, 2), "### Not compared\n\n- `clusters/prod`", "forbidden to list infrastructures", "### `clusters/stage`")
}

// playNightly runs the guide's workflow on a machine that has only kubectl, and returns its summary.
func playNightly(t *testing.T, author *sandbox.Sandbox, g *guide, status int) string {
	t.Helper()
	job, mux := sandbox.New(t), http.NewServeMux()
	sum := serveBundle(mux, job)
	server := httptest.NewServer(mux)
	defer server.Close()

	job.Git("clone", author.Dir, ".")
	useKubectl(job, "kubectl")
	job.Env = append(job.Env, "PATH="+job.Path("~/bin")+":/usr/bin:/bin", "TMPDIR="+job.Home)
	out := playSteps(job, job.Parse(g.block(nightlyStep)).All("jobs.drift.steps"), map[string]string{
		"${{ vars.CAPIGEN_URL }}":         server.URL + "/bundle",
		"${{ vars.CAPIGEN_SHA256 }}":      sum,
		"${{ secrets.DRIFT_KUBECONFIG }}": author.Read("~/drift.kubeconfig"),
	})
	if out.Status != status {
		t.Fatalf("exit status %d, want %d\n%s", out.Status, status, out.Stderr)
	}
	return job.Read("~/summary.md")
}
