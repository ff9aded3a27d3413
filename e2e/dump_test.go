package e2e

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/capigen/capigen/e2e/internal/object"
	"github.com/capigen/capigen/e2e/internal/sandbox"
)

const secretValue = "c2VjcmV0LW1hcmtlcg=="

const secretObject = "apiVersion: v1\nkind: Secret\nmetadata: {name: worker-user-data}\ndata:\n  userData: " + secretValue + "\n"

func stream(objects []object.Object) string {
	var documents []string
	for _, o := range objects {
		documents = append(documents, object.YAML(o))
	}
	return strings.Join(documents, "---\n")
}

func TestABadDumpIsRefusedWithItsCause(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	whole := oldCluster(s)
	sets := stream(ofKind(s.Parse(whole).All("items"), "MachineSet"))
	s.Write("whole.yaml", whole)
	s.Capigen(0, "import", "whole.yaml", "prod")
	imported := s.Files("prod")

	for _, c := range []struct{ dump, cause string }{
		{"", "the dump is empty"},
		{"apiVersion: v1\nitems: []\nkind: List\n", "the dump is empty"},
		{whole[:len(whole)/2], "cut short"},
		{`{"apiVersion": "v1", "items": [{"apiVersion": "machine.open`, "cut short"},
		{strings.Replace(whole, `resourceVersion: ""`, "continue: next", 1), "one page of a longer list"},
		{"NAME   DESIRED   CURRENT\nprod-worker-a   1   1\n", "not a Kubernetes object"},
		{"error: You must be logged in to the server (Unauthorized)\n", "not a Kubernetes object"},
		{s.Read(configIn(sandbox.Repo("examples/aws"))), "not a Kubernetes object"},
		{whole + "---\n" + strings.ReplaceAll(sets, runningID, "test-abcde"), "the dump is of two clusters"},
		{whole + "---\n" + strings.ReplaceAll(sets, "c6i.2xlarge", "c7i.large"), "differs there"},
		{whole + whole, `put a line with "---" between them`},
		{"apiVersion: cluster.x-k8s.io/v1beta1\nkind: MachineSet\nmetadata: {name: a}\n", "only Cluster API's MachineSets"},
		{secretObject, "the dump has no MachineSet"},
		{secretObject + "  other: [" + secretValue + "\n", "[syntax]"},
		{secretObject + "  other: *" + strings.Trim(secretValue, "=") + "\n", "[syntax]"},
		{strings.Repeat("[", 200), "[limit-exceeded]"},
	} {
		s.Write("live.yaml", c.dump)
		for _, out := range []sandbox.Output{
			s.Capigen(1, "import", "live.yaml", "new"),
			s.Capigen(1, "import", "live.yaml", "prod", "--force"),
			s.Capigen(1, "import", "live.yaml", "prod", "--refresh"),
			s.Capigen(2, "diff", "prod", "--live", "live.yaml"),
		} {
			wantText(t, out.Stderr, "live.yaml", c.cause)
			wantNoText(t, out.Stdout+out.Stderr, strings.Trim(secretValue, "="))
		}
	}
	s.Shell(0, "test ! -e new")
	wantEqual(t, "the imported files", s.Files("prod"), imported)
}

func TestEveryFormOfADumpGivesTheSameFiles(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	list := s.Parse(oldCluster(s))
	indented, err := json.MarshalIndent(list, "", "    ")
	s.Must(err)
	s.Write("list.yaml", oldCluster(s))
	s.Capigen(0, "import", "list.yaml", "want")

	for name, dump := range map[string]string{
		"json":    string(indented),
		"stream":  stream(list.All("items")),
		"windows": "\ufeff" + strings.ReplaceAll(oldCluster(s), "\n", "\r\n"),
		"twice":   oldCluster(s) + "---\n" + oldCluster(s),
		"secret":  secretObject + "---\n" + oldCluster(s),
	} {
		s.Write("dump", dump)
		wantNoText(t, s.Shell(0, "capigen import - "+name+" < dump").Stderr, secretValue)
		wantEqual(t, "the files from "+name, s.Files(name), s.Files("want"))
	}
}

func TestImportReplacesNoFileUnasked(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	s.Write("live.yaml", oldCluster(s))
	s.Write("prod/capigen.yaml", "# mine\n")
	wantText(t, s.Capigen(1, "import", "live.yaml", "prod").Stderr, "capigen.yaml", "already exists")
	wantText(t, s.Capigen(1, "import", "live.yaml", "prod", "--refresh").Stderr, "no imported cluster")
	wantEqual(t, "the directory", s.Files("prod"), map[string]string{"capigen.yaml": "# mine\n"})

	s.Capigen(0, "import", "live.yaml", "prod", "--force")
	imported := s.Files("prod")
	s.Write("other.yaml", strings.ReplaceAll(oldCluster(s), runningID, "test-abcde"))
	wantText(t, s.Capigen(1, "import", "other.yaml", "prod", "--refresh").Stderr, `the dump is of the cluster "test-abcde"`)
	wantText(t, s.Capigen(2, "diff", "prod", "--live", "other.yaml").Stderr, `the dump is of the cluster "test-abcde"`)
	wantText(t, s.Capigen(0, "import", "live.yaml", "prod", "--refresh").Stderr, "no boot image has changed")
	wantEqual(t, "the directory", s.Files("prod"), imported)
}

func TestImportTakesOnlyWhatIsGitsToKeep(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	objects := exampleObjects(s)
	sets := ofKind(objects, "MachineSet")
	batch, tracked, owned, hives := sets[0], sets[1], sets[2], sets[3]
	ofKind(objects, "MachineAutoscaler")[0].Set("spec.minReplicas", 0)
	annotate(batch, minSizeAnnotation, "0")
	tracked.At("metadata.labels")["app.kubernetes.io/instance"] = "argo"
	owned.Set("metadata.ownerReferences", []any{map[string]any{"kind": "Operator", "name": "other"}})
	hives.At("metadata.labels")["hive.openshift.io/managed"] = "true"
	s.Write("live.yaml", stream(objects))

	wantText(t, s.Capigen(0, "import", "live.yaml").Stderr,
		"left out "+owned.String()+", since it has an owner", "left out "+hives.String()+", since Hive manages it")
	s.Capigen(0, "diff", "--live", "live.yaml")

	s.Write("capigen.yaml", s.Read("capigen.yaml")+"- {name: new, replicas: 1, zones: [us-east-2a]}\n")
	sets = ofKind(s.Stream(s.Capigen(0, "generate").Stdout), "MachineSet")
	wantEqual(t, "the sets", textsOf(sets, "metadata.name"), batch.Name()+", "+runningID+"-new-us-east-2a, "+tracked.Name())
	wantNoText(t, stream(sets), "argo")
	wantNoText(t, stream(sets), "vCPU")
}
