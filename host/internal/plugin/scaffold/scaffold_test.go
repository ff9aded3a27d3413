package scaffold_test

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/capigen/capigen/host/internal/clitest"
)

func TestMain(m *testing.M) { clitest.Main(m, nil) }

// withGo returns a sandbox that has the user's Go, with its caches and settings.
func withGo(t *testing.T) *clitest.Sandbox {
	t.Helper()
	s := clitest.New(t)
	s.Env = append(os.Environ(), "GOWORK=off")
	return s
}

func checkout(s *clitest.Sandbox) string {
	dir, err := filepath.Abs("../../../..")
	s.Must(err)
	return dir
}

func goIn(s *clitest.Sandbox, dir string, args ...string) clitest.Text {
	s.T.Helper()
	cmd := exec.CommandContext(s.T.Context(), "go", args...)
	cmd.Dir, cmd.Env = s.Path(dir), s.Env
	return s.Start(cmd).Wait(0).Stdout
}

func TestNewProviderWorksUnedited(t *testing.T) {
	t.Parallel()
	s := withGo(t)
	const dir = "capigen-provider-big-sky"
	s.Run(0, "plugin", "new", "big-sky", "--sdk", checkout(s)).Stderr.Has("cd "+dir, "go build\n")

	goIn(s, dir, "build")
	goIn(s, dir, "test", "-v").Has("PASS: TestExamples/basic ", "PASS: TestExamples/basic-4.19 ")
	goIn(s, dir, "mod", "tidy", "-diff")
	goIn(s, dir, "fmt").Is("")
	goIn(s, dir, "list", "-deps", "-test").Has("capigen/sdk/sdktest").Lacks("k8s.io", "openshift")

	s.Run(0, "generate", dir+"/examples/basic", "--plugin-dir", dir, "--infra-id", "test-abcde").
		Stdout.Has("kind: BigSkyCluster").Is(s.Read(dir + "/examples/basic/want.yaml"))
}

func TestStandardLayoutWorksUnedited(t *testing.T) {
	t.Parallel()
	s := withGo(t)
	const binary = "capigen-provider-big-sky"
	s.Run(0, "plugin", "new", "big-sky", ".", "--layout", "standard", "--sdk", checkout(s), "--module", "a.example/cloud").
		Stderr.Has("go build ./cmd/" + binary + "\n")

	goIn(s, ".", "build", "./cmd/"+binary)
	goIn(s, ".", "test", "-v", "./...").Has("PASS: TestGolden/basic ", "PASS: TestGolden/refused ", "PASS: TestPools ")
	goIn(s, ".", "mod", "tidy", "-diff")
	goIn(s, ".", "fmt", "./...").Is("")
	s.Run(0, "plugin", "test", binary, "internal/provider/testdata/basic", "internal/provider/testdata/refused").Stdout.Lacks("skip")
	s.Run(0, "init", "big-sky", "new", "--plugin-dir", ".")
	s.Run(0, "generate", "new", "--plugin-dir", ".", "--strict").Stdout.Has("kind: BigSkyMachineProviderSpec", "diskGiB: 120")
}

func TestModuleAndSDKFlags(t *testing.T) {
	t.Parallel()
	s := withGo(t)
	s.Must(os.Symlink(filepath.Join(checkout(s), "sdk"), s.Path("the sdk")))
	s.Write("my code/notes.txt", "mine")
	s.Run(0, "plugin", "new", "acme", "my code", "--sdk", "the sdk", "--module", "example.org/team/cloud").
		Stderr.Has("cd 'my code'", "go build -o capigen-provider-acme")
	goIn(s, "my code", "list", "-m").Is("example.org/team/cloud\n")
	goIn(s, "my code", "list", "-m", "-f", "{{.Dir}}", "github.com/capigen/capigen/sdk").Is(s.Path("the sdk") + "\n")
}

func TestReplacesNoFile(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"go.mod", "main_test.go", "examples/basic/want.yaml"} {
		s := clitest.New(t)
		s.Write(name, "mine")
		s.Run(1, "plugin", "new", "acme", ".").Stderr.Has(name + ": file already exists; nothing was written")
		if got := s.Tree("."); !maps.Equal(got, map[string]string{name: "mine"}) {
			t.Errorf("with %s in the way, the directory now holds %v", name, got)
		}
	}
}

func TestFailedWriteLeavesNothing(t *testing.T) {
	t.Parallel()
	s := clitest.New(t)
	s.Write("examples", "a file where a directory must go")
	s.Run(3, "plugin", "new", "acme", ".").Stderr.Has("examples: not a directory")
	if got := s.Tree("."); len(got) != 1 {
		t.Errorf("the directory now holds %v", got)
	}
}

func TestWrongArguments(t *testing.T) {
	t.Parallel()
	s := clitest.New(t)
	s.Run(2, "plugin", "new")
	s.Run(2, "plugin", "new", "../Acme").Stderr.Has("cannot name a provider")
	s.Run(2, "plugin", "new", "acme", "").Stderr.Has("DIR is empty")
	s.Run(2, "plugin", "new", "acme", "--module", "a b").Stderr.Has(`"a b"`)
	s.Run(1, "plugin", "new", "acme", "--sdk", s.Home).Stderr.Has("does not hold the module")
	if got := s.Tree("."); len(got) > 0 {
		t.Errorf("wrote %v", got)
	}
}

func TestSaysWhatToDoWithoutGoOrNetwork(t *testing.T) {
	t.Parallel()
	for want, env := range map[string][]string{
		"install Go 1.26 or later, then run `go mod tidy` in p": {"PATH="},
		"the network or a module proxy":                         {"GOPROXY=off", "GOMODCACHE=" + t.TempDir()},
	} {
		s := withGo(t)
		s.Env = append(s.Env, env...)
		s.Run(3, "plugin", "new", "acme", "p").Stderr.Has("the files are written", want)
		if !strings.Contains(s.Read("p/main.go"), "sdk.Serve") {
			t.Error("main.go is not a provider")
		}
	}
}
