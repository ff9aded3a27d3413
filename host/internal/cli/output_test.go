package cli_test

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/capigen/capigen/host/internal/clitest"
)

const (
	stateFile   = "out/.capigen-state.json"
	clusterFile = "out/cluster-api/02_cluster.yaml"
	secretFile  = "out/cluster-api/01_secret.yaml"
	ignoreFile  = "out/cluster-api/.gitignore"
)

func setFile(number string) string {
	return "out/openshift/99_openshift-cluster-api_worker-machineset-" + number + ".yaml"
}

func zones(n int, prefix string) string {
	var names []string
	for i := range n {
		names = append(names, fmt.Sprint(prefix, i))
	}
	return "zones: [" + strings.Join(names, ", ") + "]"
}

func generate(s *clitest.Sandbox, status int, args ...string) clitest.Text {
	s.T.Helper()
	return s.Run(status, append([]string{"generate", "-o", "out"}, args...)...).Stderr
}

// wantUnchanged fails the test if f changes any file in the working directory.
func wantUnchanged(s *clitest.Sandbox, f func()) {
	s.T.Helper()
	before := s.Tree(".")
	f()
	if diff := cmp.Diff(before, s.Tree(".")); diff != "" {
		s.T.Errorf("files changed:\n%s", diff)
	}
}

func wantFiles(s *clitest.Sandbox, there bool, names ...string) {
	s.T.Helper()
	for _, name := range names {
		if s.Exists(name) != there {
			s.T.Errorf("%s exists: %t", name, !there)
		}
	}
}

func git(s *clitest.Sandbox, args ...string) string {
	s.T.Helper()
	cmd := exec.CommandContext(s.T.Context(), "git", args...)
	cmd.Dir, cmd.Env = s.Dir, s.Env
	out, err := cmd.Output()
	s.Must(err)
	return string(out)
}

// This text is format version 1. Every later release must go on reading it.
const stateText = `{
  "version": 2,
  "options": {
    "only": "cluster-api",
    "infraID": "given",
    "release": "4.17"
  },
  "files": {
    "cluster-api/01_secret.yaml": {
      "kind": "Secret",
      "secret": true
    },
    "cluster-api/02_cluster.yaml": {
      "kind": "AcmeCluster",
      "sha256": "SUM"
    }
  }
}
`

func TestTheStateFile(t *testing.T) {
	t.Parallel()
	s := newSandbox(t, "password: hunter2")
	generate(s, 0, "--only", "cluster-api", "--infra-id", "given")
	want := strings.Replace(stateText, "SUM", fmt.Sprintf("%x", sha256.Sum256([]byte(s.Read(clusterFile)))), 1)
	if diff := cmp.Diff(want, s.Read(stateFile)); diff != "" {
		t.Error(diff)
	}

	for text, complaint := range map[string]string{
		"<<<<<<< HEAD\n" + want:                                                "is not a state file",
		strings.Replace(want, `"version": 2`, `"version": 3`, 1):               "has format version 3",
		strings.Replace(want, "cluster-api/01_secret", "../install-config", 1): "cannot have written",
	} {
		s.Write(stateFile, text)
		wantUnchanged(s, func() { generate(s, 1, "--force").Has(complaint) })
	}
}

func TestStaleFilesGoAndUnchangedOnesStay(t *testing.T) {
	t.Parallel()
	s := newSandbox(t, zones(10, "z"), "password: hunter2")
	s.Write("out/openshift/theirs.yaml", "not ours")
	generate(s, 0).Has("13 files written, 0 unchanged, 0 removed")
	before, err := os.Stat(s.Path(clusterFile))
	s.Must(err)

	s.Write("install-config.yaml", config())
	generate(s, 0, "--secrets", "omit").Has("2 files written, 2 unchanged, 10 removed")
	generate(s, 0, "--secrets", "include").Has("0 files written, 4 unchanged, 1 removed")
	wantFiles(s, true, setFile("0"), "out/openshift/theirs.yaml")
	wantFiles(s, false, setFile("00"), secretFile, ignoreFile)
	if after, err := os.Stat(s.Path(clusterFile)); err != nil || !os.SameFile(before, after) || !after.ModTime().Equal(before.ModTime()) {
		t.Errorf("an unchanged file was written again (%v)", err)
	}
}

func TestOthersFilesAndEditsAreProtected(t *testing.T) {
	t.Parallel()
	s := newSandbox(t, zones(3, "z"))
	s.Write(clusterFile, "theirs")
	wantUnchanged(s, func() { generate(s, 1).Has(clusterFile+": error: was not written by capigen", "--force") })
	generate(s, 0, "--force")

	s.Write(setFile("0"), s.Read(setFile("0"))+"# mine\n")
	s.Write(setFile("2"), s.Read(setFile("2"))+"# mine\n")
	s.Write("install-config.yaml", config())
	wantUnchanged(s, func() {
		generate(s, 1).Has(setFile("0")+": error: was edited", setFile("2")+": error: is no longer needed, but was edited")
	})
	generate(s, 0, "--force")
	wantFiles(s, false, setFile("2"))
}

func TestACheckoutWithCRLFIsNoEdit(t *testing.T) {
	t.Parallel()
	s := newSandbox(t, "password: hunter2")
	generate(s, 0)
	for name, text := range s.Tree(".") {
		s.Write(name, strings.ReplaceAll(text, "\n", "\r\n"))
	}
	wantUnchanged(s, func() { generate(s, 0) })
	s.Run(0, "diff", "-o", "out")
	s.Write("install-config.yaml", config(zones(1, "z")))
	generate(s, 0)
}

func TestSecretsArePrivateAndIgnored(t *testing.T) {
	t.Parallel()
	s := newSandbox(t, "password: hunter2", "token: hunter3")
	s.Write(ignoreFile, "mine\n!*.yaml")
	git(s, "init", "-q")
	generate(s, 0).Has("AcmeCluster/demo-5rhhg holds a secret in spec.token").Lacks("hunter")
	s.Must(os.Chmod(s.Path(secretFile), 0o644))
	generate(s, 0)

	for _, name := range []string{secretFile, clusterFile} {
		if info, err := os.Stat(s.Path(name)); err != nil || info.Mode() != 0o600 {
			t.Errorf("%s: %v, %v", name, info, err)
		}
	}
	git(s, "add", "out")
	if staged := git(s, "diff", "--cached"); strings.Contains(staged, "hunter") || !strings.Contains(staged, "MachineSet") {
		t.Errorf("Git would commit:\n%s", staged)
	}

	s.Write("install-config.yaml", config())
	if generate(s, 0); s.Read(ignoreFile) != "mine\n!*.yaml\n" {
		t.Errorf("the user's .gitignore became %q", s.Read(ignoreFile))
	}
}

func TestASecretNeverEntersATrackedFile(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	generate(s, 0)
	git(s, "init", "-q")
	git(s, "add", "out")
	s.Write("install-config.yaml", config("token: hunter3"))
	wantUnchanged(s, func() { generate(s, 1, "--force").Has("git rm --cached " + clusterFile) })
	git(s, "rm", "--cached", clusterFile)
	generate(s, 0)
}

func TestLinksAreNotFollowed(t *testing.T) {
	t.Parallel()
	for _, link := range []string{"out/cluster-api", stateFile, ignoreFile, clusterFile} {
		s := newSandbox(t, "password: hunter2")
		s.Write("elsewhere/02_cluster.yaml", "precious")
		target := "elsewhere/02_cluster.yaml"
		if link == "out/cluster-api" {
			target = "elsewhere"
		}
		s.Must(os.MkdirAll(s.Path(filepath.Dir(link)), 0o700))
		s.Must(os.Symlink(s.Path(target), s.Path(link)))
		wantUnchanged(s, func() { generate(s, 1).Has(link + ": error:") })

		// --force replaces a link in a manifest's place, but goes through none.
		generate(s, map[bool]int{true: 0, false: 1}[link == clusterFile], "--force")
		if got := s.Tree("elsewhere"); !maps.Equal(got, map[string]string{"02_cluster.yaml": "precious"}) {
			t.Errorf("through %s: %v", link, got)
		}
	}
}

func TestTheOutputFolderItself(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	s.Write("file", "")
	s.Run(1, "generate", "-o", "file").Stderr.Has("where capigen needs a directory")
	s.Run(1, "generate", "-o", "file/below").Stderr.Has("where capigen needs a directory")

	s.Run(0, "generate", "-o", "new/deep/er")
	s.Must(os.Symlink("new/deep/er", s.Path("out")))
	generate(s, 0).Has("0 files written")
}

// A limit on the size of files fails a write just as a full disk does.
func TestAFullDisk(t *testing.T) {
	t.Parallel()
	s := newSandbox(t, "note: "+strings.Repeat("x", 100_000))
	generateWithLittleRoom := func() {
		cmd := s.Command("generate", "-o", "out")
		cmd.Args = append([]string{"sh", "-c", `ulimit -f 50 && exec "$@"`, "sh"}, cmd.Args...)
		cmd.Path = "/bin/sh"
		wantUnchanged(s, func() { s.Start(cmd).Wait(3).Stderr.Lacks("files written") })
	}
	generateWithLittleRoom()
	wantFiles(s, false, "out")

	big := s.Read("install-config.yaml")
	s.Write("install-config.yaml", config(zones(5, "z")))
	generate(s, 0)
	s.Write("install-config.yaml", big)
	generateWithLittleRoom()
}

// versions writes three configs that differ in every file, and returns the directory that each makes.
func versions(s *clitest.Sandbox) (names []string, trees []map[string]string) {
	s.T.Helper()
	for i, text := range []string{config(zones(150, "a"), "password: a"), config(zones(120, "b"), "token: b"), config(zones(90, "c"))} {
		name := fmt.Sprintf("v%d.yaml", i)
		s.Write(name, text)
		s.Run(0, "generate", name, "-o", name+".out")
		names, trees = append(names, name), append(trees, s.Tree(name+".out"))
	}
	return names, trees
}

func TestRunsOnOneFolderDoNotInterleave(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	names, trees := versions(s)
	var runs []*clitest.Process
	for i := range 6 {
		runs = append(runs, s.Start(s.Command("generate", names[i%3], "-o", "out")))
	}
	for _, run := range runs {
		run.Wait(0)
	}
	if got := s.Tree("out"); !slices.ContainsFunc(trees, func(tree map[string]string) bool { return maps.Equal(tree, got) }) {
		t.Errorf("the directory is of no single run: %v", slices.Sorted(maps.Keys(got)))
	}
}

// The host is killed when a chosen file appears in staging, or leaves it: that is,
// at points all through the writing of files and through their moving into place.
func TestAKilledRunIsFinishedByTheNext(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	names, trees := versions(s)
	midway := 0
	for point := range 24 {
		generate(s, 0, names[0])
		staged := fmt.Sprint("out/.capigen-staging/", point/2*11)
		host := s.Start(s.Command("generate", names[1], "-o", "out"))
		killWhen(s, host, staged, point%2 == 1)

		for name, text := range s.Tree("out") {
			if strings.HasSuffix(name, ".yaml") && text != trees[0][name] && text != trees[1][name] {
				t.Fatalf("%s is half-written:\n%s", name, text)
			}
		}
		if s.Exists("out/.capigen-staging") {
			midway++
		}
		next := point % 3
		generate(s, 0, names[next])
		if diff := cmp.Diff(trees[next], s.Tree("out")); diff != "" {
			t.Fatalf("after a kill at point %d:\n%s", point, diff)
		}
	}
	if t.Logf("%d kills fell in the middle of a write", midway); midway == 0 {
		t.Error("no kill fell in the middle of a write")
	}
}

// killWhen kills the host once the file is there, or else once it has been and
// gone. The host may finish first.
func killWhen(s *clitest.Sandbox, host *clitest.Process, file string, gone bool) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		_ = host.Cmd.Wait()
	}()
	for seen := false; ; {
		select {
		case <-done:
			return
		default:
		}
		there := s.Exists(file)
		if seen = seen || there; seen && there != gone {
			_ = host.Process.Kill()
			<-done
			return
		}
	}
}

func TestKustomization(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	const file, line = "out/kustomization.yaml", "\n- openshift/99_openshift-cluster-api_worker-machineset-"
	wantList := func(want string) {
		t.Helper()
		if _, got, _ := strings.Cut(s.Read(file), "resources:"); got != want+"\n" {
			t.Errorf("it lists %s", got)
		}
	}
	generate(s, 0, "--kustomization", "--kind", "MachineSet", "--infra-id", "given")
	wantList(line + "0.yaml" + line + "1.yaml")

	s.Write("install-config.yaml", config(zones(1, "z")))
	generate(s, 0, "--only", "all") // a wider run keeps the list true, and as narrow
	wantList(line + "0.yaml")

	s.Must(os.Remove(s.Path(file)))
	generate(s, 0)
	wantFiles(s, false, file)

	s.Write(file, "theirs")
	generate(s, 1, "--kustomization").Has("was not written by capigen")
}

func TestInfraIDSources(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	const infrastructure = "out/manifests/cluster-infrastructure-02-config.yml"
	generate(s, 1, "--require-infra-id").Has("forbids deriving one")

	s.Write("metadata.json", "\xff\xfe"+strings.Join(strings.Split(`{"infraID": "one", "password": "hunter2"}`, ""), "\x00")+"\x00")
	generate(s, 0, "--require-infra-id").Has("infra ID one, from metadata.json")
	generate(s, 0, "--infra-id", "one").Has("infra ID one, from --infra-id")
	generate(s, 1, "--infra-id", "two").Has(`"two" by --infra-id, but "one" by metadata.json`)

	s.Write(infrastructure, "status:\n  infrastructureName: two\n")
	generate(s, 1).Has(`"two" by ` + infrastructure)
	for text, complaint := range map[string]string{
		`{"infraID": "Not Valid"}`: "infraID must be", `{"infraID": ""}`: "infraID must be", `{"password": "hunter2`: "cannot be read",
	} {
		s.Write("metadata.json", text)
		generate(s, 1).Has(complaint).Lacks("hunter2")
	}

	s.Must(os.Remove(s.Path("metadata.json")))
	generate(s, 0, "--accept", "installer-differs").Has("infra ID two, from " + infrastructure)
}
