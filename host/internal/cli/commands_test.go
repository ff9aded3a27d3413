package cli_test

import (
	"os"
	"strings"
	"testing"

	"github.com/capigen/capigen/host/internal/clitest"
)

func TestGenerateToStdout(t *testing.T) {
	t.Parallel()
	s := newSandbox(t, "password: hunter2")
	out := s.Run(0, "generate", "--only", "cluster-api")
	out.Stdout.Is("---\n# Source: cluster-api/02_cluster.yaml\napiVersion: acme.example.com/v1\nkind: AcmeCluster\n" +
		"metadata:\n  name: demo-5rhhg\nspec:\n  note: \"\"\n  region: north\n  token: \"\"\n")
	out.Stderr.Has("left out 1 Secret; --secrets include")
	s.Run(0, "generate", "--secrets", "include").Stdout.Has("password: hunter2")
	s.Run(0, "generate", "--secrets", "omit").Stderr.Lacks("left out")
	s.Run(0, "generate", "--kind", "machineset", "--kind", "Machine", "--infra-id", "id").Stdout.Has("kind: MachineSet").
		Lacks("AcmeCluster", "ControlPlane")
}

func TestWhereTheInputIs(t *testing.T) {
	t.Parallel()
	s := clitest.New(t)
	s.Write("a/install-config.yaml", config())
	s.Write("a/facts.yaml", "acme: {zones: [beside]}")
	s.Write("facts.yaml", "acme: {zones: [named]}")
	s.Run(0, "generate", "a").Stdout.Has("zone: beside")
	s.Run(0, "generate", "a/install-config.yaml", "--facts", "facts.yaml").Stdout.Has("zone: named")

	cmd := s.Command("generate", "-")
	cmd.Stdin = strings.NewReader(config("note: piped"))
	out := s.Start(cmd).Wait(0)
	out.Stdout.Has("zone: a")
	out.Stderr.Has("<stdin>:8:11: warning")

	s.Run(1, "generate").Stderr.Has("install-config.yaml: error: cannot be read: no such file", "capigen init")
	s.Run(1, "generate", "a", "--facts", "absent.yaml").Stderr.Has("absent.yaml: error: cannot be read")
	s.Run(1, "generate", "/dev/zero").Stderr.Has("limit of 4 MiB")
	s.Run(1, "generate", "-R", s.Home).Stderr.Has("there is no install-config.yaml under")
}

func TestAPlatformWithNoProvider(t *testing.T) {
	t.Parallel()
	s := clitest.New(t)
	s.Write("install-config.yaml", strings.Replace(config(), "acme", "other", 1)+"fips: maybe\n")
	// The current directory may be anybody's checkout.
	s.Must(os.Symlink(s.Program("faulty"), s.Path("capigen-provider-other")))
	s.Env = append(s.Env, "PATH=.::/usr/bin")
	generate(s, 1).Has(`6:3: error: platform.other: no provider for platform "other"`, "there are providers for acme", "8:7: error: fips")
	wantFiles(s, false, "out")
}

func TestWrongUsage(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	for line, want := range map[string]string{
		"generat":                         `unknown command "generat"`,
		"plugin lst":                      `unknown command "lst"`,
		"generate a b":                    "at most 1 arg",
		"generate --nope":                 "unknown flag",
		"generate --only both":            "it is one of cluster-api, machine-api",
		"generate --infra-id Upper":       "--infra-id must be",
		"generate --infra-id=":            "--infra-id must be",
		"generate --output=":              "--output is empty",
		"generate --kind=":                "--kind is empty",
		"generate -o out --kind Pod":      "the known ones are AcmeCluster, Cluster, ClusterAutoscaler, ControlPlaneMachineSet, Machine, ",
		"generate -R -o out --kind Pod":   `unknown kind "Pod"`,
		"generate --kustomization":        "need -o",
		"generate -R --infra-id a":        "do not go with -R",
		"generate -R --facts f":           "do not go with -R",
		"generate -R install-config.yaml": "-R takes a directory",
		"generate --jobs 0":               "--jobs must be",
		"validate --timeout 0s":           "--timeout must be",
		"discover --offline":              "--offline needs --stream",
		"discover -R -o f":                "does not go with -R",
		"discover --output=":              "--output is empty",
		"validate . other --facts f":      "are for one cluster",
		"discover -":                      "needs -o",
	} {
		wantUnchanged(s, func() { s.Run(2, strings.Fields(line)...).Stderr.Has(want) })
	}
}

func TestAFormatInPlaceOfADirectory(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	for _, name := range []string{"yaml", "json"} {
		wantUnchanged(s, func() { s.Run(1, "generate", "-o", name, "--strict").Stderr.Has("[output-name]") })
		s.Run(0, "generate", "-o", name).Stderr.Has("warning: -o takes no format, so a directory named " + name + " is being written")
		wantFiles(s, true, name+"/cluster-api/02_cluster.yaml")
		s.Run(0, "generate", "-o", "./"+name, "--strict")
	}
}

func TestDiscover(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	const byHand = "acme:\n  # typed\n  image: mine\n  zones: [a]\n"
	s.Write("facts.yaml", byHand)
	wantUnchanged(s, func() {
		s.Run(1, "discover").Stderr.Has("7:13: error: platform.acme.region: the cloud has no such region")

		s.Env = append(s.Env, "ACME_ZONES=a")
		s.Run(0, "discover").Stderr.Has("facts.yaml is up to date")
		s.Run(0, "discover", "--check")

		s.Env = append(s.Env, "ACME_ZONES=a 1")
		s.Run(1, "discover", "--check").Stdout.Has(`+  - "1"`)
	})
	s.Run(0, "discover").Stdout.Has(`+  - "1"`)
	if _, got, _ := strings.Cut(s.Read("facts.yaml"), "\n"); got != "acme:\n  image: mine\n  zones:\n  - a\n  - \"1\"\n" {
		t.Errorf("facts.yaml is:\n%s", got)
	}
	s.Run(0, "generate").Stdout.Has(`zone: "1"`)

	s.Write("stream.json", "from-stream\n")
	s.Run(0, "discover", "--stream", "stream.json", "--offline", "-o", "other.yaml").Stdout.Has("+  image: from-stream").Lacks("zones")
	s.Run(1, "discover", "--stream", "absent.json").Stderr.Has("absent.json: error: cannot be read")
	s.Run(3, "discover", "-o", "absent/facts.yaml").Stderr.Has("[file-system]")
}

func TestSchemaVersionAndCompletion(t *testing.T) {
	t.Parallel()
	s := clitest.New(t)
	s.Run(0, "schema", "acme").Stdout.Has("draft/2020-12", `"acme": {`, "Size of each machine.")
	s.Run(0, "version").Stdout.Is("capigen " + clitest.Version + " (protocol 1)\n")
	s.Run(0, "completion", "bash").Stdout.Has("__start_capigen")
	s.Run(0, "__complete", "init", "").Stdout.Has("acme\n")
	s.Run(0, "__complete", "explain", "platform.acme.").Stdout.Has("platform.acme.region\n")
	s.Run(0, "__complete", "generate", "--only", "").Stdout.Has("machine-api\n")
	for _, command := range []string{"generate", "validate", "diff", "discover", "init", "explain", "schema"} {
		s.Run(0, command, "--help").Stdout.Has("Examples:\n", "  capigen "+command)
	}
}
