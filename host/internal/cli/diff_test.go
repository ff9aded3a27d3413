package cli_test

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/capigen/capigen/host/internal/clitest"
)

func diff(s *clitest.Sandbox, status int, args ...string) (out clitest.Output) {
	s.T.Helper()
	wantUnchanged(s, func() { out = s.Run(status, append([]string{"diff", "-o", "out"}, args...)...) })
	return out
}

func TestDiff(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	diff(s, 1).Stderr.Has("4 added, 0 changed, 0 removed, 0 unchanged")
	generate(s, 0)
	diff(s, 0).Stdout.Is("")

	s.Write("install-config.yaml", config("zones: [b]"))
	out := diff(s, 1)
	out.Stderr.Has("0 added, 1 changed, 1 removed, 2 unchanged; 2 dangerous")
	out.Stdout.Is(`# changed: MachineSet/demo-5rhhg-worker-0
# DANGER: a MachineSet changes zone under the same name (zone from "a" to "b"): its machines stay where they are, and new ones go elsewhere
--- a/openshift/99_openshift-cluster-api_worker-machineset-0.yaml
+++ b/openshift/99_openshift-cluster-api_worker-machineset-0.yaml
@@ -3,6 +3,6 @@
 metadata:
   name: demo-5rhhg-worker-0
 spec:
-  replicas: 2
+  replicas: 3
   size: medium
-  zone: a
+  zone: b
# removed: MachineSet/demo-5rhhg-worker-1
# DANGER: a MachineSet is removed: deleting it from a cluster deletes its machines
--- a/openshift/99_openshift-cluster-api_worker-machineset-1.yaml
+++ /dev/null
@@ -1,8 +0,0 @@
-apiVersion: acme.example.com/v1
-kind: MachineSet
-metadata:
-  name: demo-5rhhg-worker-1
-spec:
-  replicas: 1
-  size: medium
-  zone: b
`)

	s.Write("install-config.yaml", config()+"controlPlane: {platform: {acme: {size: large}}}")
	diff(s, 1).Stdout.Has("DANGER: the control plane changes")
	s.Write("install-config.yaml", config()+"compute: [{name: worker, replicas: 9}]")
	diff(s, 1).Stdout.Lacks("DANGER")
}

func TestDiffFollowsAnObjectToItsNewFile(t *testing.T) {
	t.Parallel()
	s := newSandbox(t, zones(9, "z"))
	generate(s, 0)
	s.Write("install-config.yaml", config(zones(10, "z")))
	out := diff(s, 1)
	out.Stderr.Has("1 added, 9 changed, 0 removed, 2 unchanged\n")
	out.Stdout.Has("# moved from openshift/99_openshift-cluster-api_worker-machineset-8.yaml")
}

func TestDiffOfEditedFiles(t *testing.T) {
	t.Parallel()
	s := newSandbox(t, "password: hunter2")
	generate(s, 0)
	s.Write(clusterFile, "# mine\n"+s.Read(clusterFile))
	s.Write(secretFile, "stringData: {password: 'hunter2")
	diff(s, 1).Stdout.Has("differs only in its layout or comments", "changed: Secret/login\n# the file is not shown").Lacks("hunter2")
}

func TestDiffMasksSecrets(t *testing.T) {
	t.Parallel()
	s := newSandbox(t, "password: hunter1", "token: hunter2")
	diff(s, 1).Stdout.Has(`+  password: "***"`, `+  token: "***"`).Lacks("hunter")
	generate(s, 0)
	s.Write("install-config.yaml", config("password: hunter3"))
	diff(s, 1).Stdout.Has(`-  password: "*** (before)"`, `+  password: "*** (after)"`, `-  token: "*** (before)"`).Lacks("hunter")
}

func TestDiffTakesTheLastRunsOptions(t *testing.T) {
	t.Parallel()
	s := newSandbox(t, "password: hunter2", "misspelt: 1")
	generate(s, 0, "--secrets", "omit", "--kind", "MachineSet", "--kind", "Secret", "--infra-id", "given", "--lenient")
	diff(s, 0, "--require-infra-id").Stderr.Has("infra ID given, from " + stateFile)
	diff(s, 1, "--secrets", "include").Stdout.Has("added: Secret/login")
	diff(s, 1, "--only", "machine-api").Stdout.Has("added: ControlPlaneMachineSet")
	diff(s, 2, "--lenient=false")
}

func TestDiffInACloneWithoutCredentials(t *testing.T) {
	t.Parallel()
	s := newSandbox(t, "fromEnv: true", "token: hunter2")
	s.Env = append(s.Env, "ACME_PASSWORD=hunter3")
	generate(s, 0)
	s.Must(os.Remove(s.Path(secretFile)))
	s.Must(os.Remove(s.Path(clusterFile)))
	diff(s, 0).Stderr.Has("not compared: 2")

	s.Env = append(s.Env, "ACME_PASSWORD=")
	diff(s, 0).Stderr.Has("Secrets are not compared")
	diff(s, 2, "--secrets", "include").Stderr.Has("ACME_PASSWORD is not set")
}

func TestDiffAsMarkdown(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	generate(s, 0)
	diff(s, 0, "--format", "markdown").Stdout.Is("**In all:** 0 added, 0 changed, 0 removed, 4 unchanged.\n")

	s.Write("install-config.yaml", config("zones: ['` @team <b>', b]", "note: '```'"))
	s.Write(setFile("1"), strings.Replace(s.Read(setFile("1")), "demo-5rhhg-worker-1", "</code>[x](y)", 1))
	diff(s, 1, "--format", "markdown", "--accept", "placeholder").Stdout.Has(
		"### `out`: 1 added, 2 changed, 1 removed, 1 unchanged; 2 dangerous\n\n> [!CAUTION]\n",
		"`` a MachineSet changes zone under the same name (zone from \"a\" to \"` @team <b>\")",
		"removed <code>MachineSet/&lt;/code&gt;[x](y)</code></summary>",
		"\n````diff\n--- a/cluster-api/02_cluster.yaml",
	)
}

func TestDiffTrouble(t *testing.T) {
	t.Parallel()
	s := newSandbox(t, "count: 1")
	diff(s, 2, "--format", "markdown").Stdout.Has("could not compare")
	s.Run(2, "diff").Stderr.Has(`"output" not set`)
	s.Script("acme", "exit 1")
	diff(s, 2).Stderr.Has("provider-failed")
}

func TestALargeDiffFitsInAComment(t *testing.T) {
	t.Parallel()
	s := newSandbox(t, zones(400, "z"))
	generate(s, 0)
	s.Write("install-config.yaml", config(zones(399, "z"))+"compute: [{name: worker, platform: {acme: {size: large}}}]")
	comment := diff(s, 1, "--format", "markdown").Stdout.
		Has("deletes its machines`: `MachineSet/demo-5rhhg-worker-399`", "would not fit in a comment")
	if n := len(comment.String()); n > 65_536 {
		t.Errorf("the comment has %d characters", n)
	}
}

func TestDiffFailsOnDanger(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	diff(s, 0, "--fail-on", "danger").Stderr.Has("4 added, 0 changed, 0 removed, 0 unchanged\n")
	generate(s, 0)
	for replicas, status := range map[string]int{"9": 0, "2": 0, "1": 1, "0": 1, "many": 2} {
		s.Write("install-config.yaml", config()+"compute: [{name: worker, replicas: "+replicas+"}]")
		diff(s, status, "--fail-on", "danger")
	}
}

func TestDiffOfADeletedCluster(t *testing.T) {
	t.Parallel()
	s := clitest.New(t)
	for _, name := range []string{"a", "b"} {
		s.Write("fleet/"+name+"/install-config.yaml", strings.Replace(config("password: hunter2"), "demo", name, 1))
	}
	s.Run(0, "generate", "-R", "fleet", "-o", "out")
	s.Must(os.RemoveAll(s.Path("fleet/a")))
	out := diff(s, 1, "-R", "fleet", "--fail-on", "danger")
	out.Stdout.Has("# removed: cluster fleet/a\n# DANGER: the cluster is removed", "--- a/a/cluster-api/01_secret.yaml").Lacks("hunter2")
	out.Stderr.Has("0 added, 0 changed, 5 removed, 5 unchanged; 1 dangerous")

	s.Must(os.RemoveAll(s.Path("fleet/b")))
	diff(s, 1, "-R", "fleet").Stderr.Has("10 removed, 0 unchanged; 2 dangerous")
	diff(s, 2, "-R", "misspelt")
}

func TestDiffAlwaysPrintsOneJSONDocument(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	s.Write("other/install-config.yaml", strings.Replace(config(), "acme", "elsewhere", 1))
	for args, c := range map[string]struct {
		status int
		want   string
	}{
		"-o out":                             {1, "{[{added}] true}"},
		"-o out -R":                          {2, "{[{added}] false}"},
		"-o out -R --skip-unknown-platforms": {1, "{[{added} {skipped}] true}"},
		"-o out --kind Nope":                 {2, "{[] false}"},
		"-o out --nope":                      {2, "{[] false}"},
		"-o out a b":                         {2, "{[] false}"},
		"":                                   {2, "{[] false}"},
	} {
		var document struct {
			Clusters []struct{ Action string }
			Complete bool
		}
		out := s.Run(c.status, strings.Fields("diff "+args+" --format json")...)
		if err := json.Unmarshal([]byte(out.Stdout.String()), &document); err != nil || fmt.Sprint(document) != c.want {
			t.Errorf("%s: got %v, %v", args, document, err)
		}
	}
}
