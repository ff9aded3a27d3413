//go:build apiserver

package e2e

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"testing"

	"github.com/capigen/capigen/e2e/internal/object"
	"github.com/capigen/capigen/e2e/internal/sandbox"
)

func TestAPIServerFleetFollowsTheGuide(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	useKubectl(s, "oc")
	g := openGuide(t, s, "change")
	s.Write("drift-reader.yaml", g.block(roleStep))

	// The guide's directory is clusters/prod, so that cluster comes last.
	fleet := map[string]apiCluster{}
	var logins []login
	for _, name := range []string{"dev", "stage", "prod"} {
		fleet[name] = startCluster(t, s, name)
		logins = append([]login{fleet[name].login(name, fleet[name].token)}, logins...)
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

	const newImage = "ami-0a1b2c3d4e5f60420"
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
	// Links keep the bundle small.
	author.Shell(0, `cd && mkdir -p bundle && ln -sf "$(dirname "$(command -v capigen)")"/capigen* bundle && tar -czf bundle.tar.gz bundle`)
	server := httptest.NewServer(http.FileServer(http.Dir(author.Home)))
	defer server.Close()
	values := map[string]string{
		"${{ vars.CAPIGEN_URL }}":         server.URL + "/bundle.tar.gz",
		"${{ vars.CAPIGEN_SHA256 }}":      fmt.Sprintf("%x", sha256.Sum256([]byte(author.Read("~/bundle.tar.gz")))),
		"${{ secrets.DRIFT_KUBECONFIG }}": author.Read("~/drift.kubeconfig"),
	}

	job := sandbox.New(t)
	job.Git("clone", author.Dir, ".")
	useKubectl(job, "kubectl")
	job.Write("~/path", "")
	job.Env = append(job.Env, "PATH="+job.Path("~/bin")+":/usr/bin:/bin", "TMPDIR="+job.Home, "RUNNER_TEMP="+job.Home,
		"GITHUB_PATH="+job.Path("~/path"), "GITHUB_STEP_SUMMARY="+job.Path("~/summary.md"))
	workflow, err := object.Parse(g.block(nightlyStep))
	job.Must(err)
	var out sandbox.Output
	for _, step := range workflow.All("jobs.drift.steps") {
		for name := range step.At("env") {
			job.Env = append(job.Env, name+"="+values[step.Text("env."+name)])
		}
		if out = job.Run(sandbox.AnyStatus, "bash", "-ec", `PATH="$(cat "$GITHUB_PATH"):$PATH"`+"\n"+step.Text("run")); out.Status != 0 {
			break
		}
	}
	if out.Status != status {
		t.Fatalf("exit status %d, want %d\n%s", out.Status, status, out.Stderr)
	}
	return job.Read("~/summary.md")
}
