package e2e

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/capigen/capigen/e2e/internal/sandbox"
)

func TestATerminalsLinesInADumpAreRefused(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	whole := oldCluster(s)
	for dump, cause := range map[string]string{
		whole + "Error from server (Forbidden): machineautoscalers is forbidden\n":        "Error from server (Forbidden)",
		whole + "error: the server doesn't have a resource type \"clusterautoscalers\"\n": "an error of oc",
		"[me@bastion ~]$ oc get machinesets -o yaml\n" + whole:                            "a shell prompt",
		"$ kubectl get machinesets -o yaml\n" + whole:                                     "a shell prompt",
		whole + "me@bastion:~$ ":                "a shell prompt",
		"Warning: this is deprecated\n" + whole: "a warning of oc",
	} {
		s.Write("live.yaml", dump)
		wantText(t, s.Capigen(1, "import", "live.yaml").Stderr, cause, "[invalid-dump]")
	}
}

func TestABaseThatIsCutShortIsRefused(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	importExample(s, nil)
	whole := s.Read("base.yaml")
	// Earlier releases put the version first.
	versionFirst, _, _ := strings.Cut("version: 1\n"+whole, "# This comes last")
	s.Write("base.yaml", versionFirst)
	s.Capigen(0, "validate")

	for _, base := range []string{whole, versionFirst} {
		for _, last := range []string{"    spec:\n", "providerSpec:\n", "value:\n", "deviceIndex: 0\n", "- name: tag:Name\n"} {
			s.Write("base.yaml", base[:strings.LastIndex(base, last)+len(last)])
			wantText(t, s.Capigen(1, "validate").Stderr, "base.yaml:", "cut short")
			wantText(t, s.Capigen(1, "import", "live.yaml", "--refresh").Stderr, "cut short")
		}
	}
}

func TestImportKeepsToOneCluster(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	s.Write("live.yaml", oldCluster(s))
	s.Write("other.yaml", strings.ReplaceAll(oldCluster(s), runningID, "test-abcde"))
	statuses := s.Shell(0, `for dump in live other; do (capigen import $dump.yaml prod && echo won || echo lost) & done; wait`).Stdout
	wantEqual(t, "two at once", slices.Sorted(strings.FieldsSeq(statuses)), []string{"lost", "won"})
	s.Capigen(0, "validate", "prod")

	winner, loser := "live.yaml", "other.yaml"
	if strings.Contains(s.Read("prod/base.yaml"), "test-abcde") {
		winner, loser = loser, winner
	}
	imported := s.Files("prod")
	wantText(t, s.Capigen(1, "import", loser, "prod", "--force").Stderr, "[infra-id]")
	wantEqual(t, "the files", s.Files("prod"), imported)

	// This is what a run leaves that is killed between its two files.
	s.Remove("prod/capigen.yaml")
	s.Write("prod/.capigen.yaml4611686018427387904", "half")
	s.Capigen(0, "import", winner, "prod")
	wantEqual(t, "the files", slices.Sorted(maps.Keys(s.Files("prod"))), []string{"base.yaml", "capigen.yaml"})
}

func TestAPasswordInADumpStaysThere(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	writeExample(s, nil)
	s.Capigen(0, "import", "live.yaml", "prod")
	writeExample(s, func(d *exampleDump) {
		d.worker.Set(setProviderSpec+".ami.id", "https://me:hunter2@images.example.com/rhcos")
	})
	out := s.Capigen(sandbox.AnyStatus, "diff", "prod", "--live", "live.yaml")
	wantText(t, out.Stdout+out.Stderr, "@images.example.com")
	wantNoText(t, out.Stdout+out.Stderr, "hunter2")

	refusal := s.Capigen(1, "import", "live.yaml", "new").Stderr
	wantText(t, refusal, "[secret-in-object]")
	wantNoText(t, refusal, "hunter2")
	s.Capigen(0, "import", "live.yaml", "new", "--accept", "secret-in-object")
	wantNoText(t, s.Read("new/capigen.yaml"), "secret-in-object")
}

func TestImportAcceptsOnlyWhatTheClusterHas(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	importExample(s, func(d *exampleDump) {
		d.batch.At("spec.template.metadata.labels")[machineAPILabel+"machine-role"] = "master"
	})
	wantEqual(t, "what is accepted", s.ReadYAML("capigen.yaml").Text("acceptWarnings.cannot-work"), "pools[batch].patch")
	s.Capigen(0, "validate")

	imported := s.Read("capigen.yaml")
	for keys, code := range map[string]string{
		"patch: {spec: {template: {metadata: {labels: {" + machineAPILabel + "machine-role: master}}}}}": "[cannot-work]",
		"patch: {spec: {deletePolicy: Tallest}}":                                                         "[refused-by-api-server]",
		"platform: {aws: {providerSpec: {metadataServiceOption: {authentication: Required}}}}":           "[not-as-written]",
		"platform: {asw: {type: m6i.large}}":                                                             "[not-as-written]",
	} {
		s.Write("capigen.yaml", imported+"- {name: new, replicas: 3, "+keys+"}\n")
		wantText(t, s.Capigen(1, "validate").Stderr, code, "pools[new]")
	}
}

func TestImportAcceptsNoPlaceholder(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	writeExample(s, func(d *exampleDump) { annotate(d.worker, "team", "${TEAM}") })
	wantText(t, s.Capigen(1, "import", "live.yaml").Stderr, "[placeholder]", "--accept placeholder")
	s.Capigen(0, "import", "live.yaml", "--accept", "placeholder")
	wantNoText(t, s.Read("capigen.yaml"), "acceptWarnings")
}

func TestManyUnknownKeysInAProviderSpec(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	var keys strings.Builder
	for i := range 20_000 {
		fmt.Fprintf(&keys, "            future%d: 1\n", i)
	}
	const line = "            instanceType: c6i.2xlarge\n"
	s.Write("live.yaml", strings.Replace(oldCluster(s), line, line+keys.String(), 1))
	s.Capigen(0, "import", "live.yaml")
	s.Capigen(0, "diff", "--live", "live.yaml")
}
