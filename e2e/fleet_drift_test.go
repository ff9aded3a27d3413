package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"github.com/capigen/capigen/e2e/internal/sandbox"
)

// importFleet imports clusters of these names into clusters/, from dumps/NAME.yaml.
func importFleet(s *sandbox.Sandbox, names ...string) {
	for _, name := range names {
		s.Write("dumps/"+name+".yaml", stream(renamedCluster(s, name)))
		s.Capigen(0, "import", "dumps/"+name+".yaml", "clusters/"+name)
	}
}

func replaceInDump(s *sandbox.Sandbox, name, from, to string) {
	s.Write("dumps/"+name+".yaml", strings.ReplaceAll(s.Read("dumps/"+name+".yaml"), from, to))
}

func TestAFleetsDriftIsOneReport(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	importFleet(s, "a", "b", "c")
	drift := func(status int, format string) sandbox.Output {
		t.Helper()
		return s.Capigen(status, "diff", "-R", "clusters", "--live", "dumps", "--format", format)
	}

	// Neither the names of the dumps count, nor a cluster that is not installed yet.
	s.Shell(0, "mkdir dumps/.old dumps/eu && cp dumps/a.yaml dumps/.old && mv dumps/c.yaml dumps/eu/any")
	aws.copyExample(s, "clusters/planned")
	out := drift(0, "text")
	wantText(t, out.Stderr, "clusters/planned/install-config.yaml: skipped", "0 added, 0 changed, 0 removed, 18 unchanged")
	wantNoText(t, out.Stderr, "last run")
	s.Shell(0, "mv dumps/eu/any dumps/c.yaml && rm -r clusters/planned")

	// A dump that is too large to keep is read again.
	small := s.Read("dumps/b.yaml")
	s.Write("dumps/b.yaml", small+strings.Repeat("#"+strings.Repeat(" ", 1<<20)+"\n", 32))
	wantText(t, drift(0, "text").Stderr, "18 unchanged")
	s.Write("dumps/b.yaml", small)

	replaceInDump(s, "a", "c6i.2xlarge", "c7i.large")
	replaceInDump(s, "c", "c6i.2xlarge", "c7i.large")
	wantText(t, drift(1, "text").Stdout, "# cluster: clusters/a\n# changed: MachineSet/a-x7k2p-batch",
		"# cluster: clusters/c\n# changed: MachineSet/c-x7k2p-batch")
	wantText(t, drift(1, "markdown").Stdout, "### 2 clusters with the same change", "0 added, 2 changed")

	s.Write("dumps/stranger.yaml", stream(renamedCluster(s, "d")))
	wantText(t, drift(1, "text").Stderr, "dumps/stranger.yaml: warning: is the dump of d-x7k2p", "[unused-dump]")

	s.Write("dumps/b.yaml", "") // as oc leaves it when it fails
	s.Write("dumps/copy.yaml", s.Read("dumps/c.yaml"))
	wantText(t, drift(2, "text").Stderr, "clusters/b/capigen.yaml: error: the cluster has no dump", "dumps/b.yaml: warning: the dump is empty",
		"clusters/c/capigen.yaml: error: the cluster has more than one dump")
	wantText(t, drift(2, "markdown").Stdout, "### Not compared\n\n- `clusters/b`: `the cluster has no dump", "### `clusters/a`")
	wantEqual(t, "the report", s.Parse(drift(2, "json").Stdout).Text("clusters.action", "clusters.errors.code", "complete"),
		"changed failed failed unreadable-cluster unreadable-cluster false")
}

func TestAFleetTakesItsBootImages(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	importFleet(s, "a", "b", "c")
	aws.copyExample(s, "clusters/installed")
	s.Remove("dumps/a.yaml")
	replaceInDump(s, "b", oldImage, newImage)
	want := s.Files("clusters")
	want["b/base.yaml"] = strings.ReplaceAll(want["b/base.yaml"], oldImage, newImage)

	wantText(t, s.Capigen(1, "import", "-R", "clusters", "--live", "dumps", "--refresh").Stderr,
		"clusters/a/capigen.yaml: error: the cluster has no dump", "wrote clusters/b/base.yaml", "clusters/c: no boot image has changed",
		"4 clusters: 2 done, 1 refused, 0 failed, 1 skipped")
	wantEqual(t, "the files", s.Files("clusters"), want)
}

func TestWrongWaysToNameARunningCluster(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	importFleet(s, "a")
	for line, want := range map[string]string{
		"diff clusters/a --connect --live dumps/a.yaml":    "take the place of --live",
		"diff clusters/a --connect -o out":                 "takes the place of -o",
		"diff clusters/a --context=":                       "--context is empty",
		"diff -R clusters --context a":                     "--context is for one cluster",
		"diff -R clusters --live dumps/a.yaml":             "--live takes a directory",
		"diff -R clusters --live absent":                   "the dumps cannot be read",
		"diff clusters/a --connect":                        "no context of the kubeconfig has the server https://api.a.example.com:6443",
		"list clusters/a --kubeconfig config":              "--kubeconfig needs --connect",
		"import":                                           "give --connect, or a DUMP",
		"import --connect dumps/a.yaml clusters/a":         "give only DIR",
		"import -R --live dumps clusters":                  "-R is for clusters that are in Git already",
		"import --connect clusters/b --timeout 0s":         "--timeout must be more than 0",
		"diff clusters/a --connect --kubeconfig ./no-such": "the kubeconfig cannot be read",
	} {
		wantText(t, s.Capigen(2, strings.Fields(line)...).Stderr, want)
	}

	s.Edit(settingsIn("clusters/a"), "server", nil)
	wantText(t, s.Capigen(2, "diff", "clusters/a", "--connect").Stderr, "it has no `server`")
	s.Edit(settingsIn("clusters/a"), "server", "https://me:"+secretValue+"@api.a.example.com:6443")
	refusal := s.Capigen(2, "diff", "clusters/a", "--connect").Stderr
	wantText(t, refusal, "server: must be a URL with no login in it")
	wantNoText(t, refusal, secretValue)
}

// waitingOC answers for no cluster until all 24 have been asked.
const waitingOC = `#!/bin/sh
if [ $1 = config ]; then exec cat "$HOME/view.json"; fi
for last; do :; done
name=${last#--context=}
: > "$HOME/asked/$name"
until set -- "$HOME"/asked/*; [ $# = 24 ]; do sleep 1; done
cat "dumps/$name.yaml"
`

func TestClustersAreAskedSideBySide(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	importFleet(s, "c0")
	var clusters, contexts []any
	for i := range 24 {
		name := fmt.Sprint("c", i)
		rename := strings.NewReplacer("c0-x7k2p", name+"-x7k2p", "api.c0.", "api."+name+".").Replace
		for _, file := range []string{"dumps/%s.yaml", "clusters/%s/capigen.yaml", "clusters/%s/base.yaml"} {
			s.Write(fmt.Sprintf(file, name), rename(s.Read(fmt.Sprintf(file, "c0"))))
		}
		clusters = append(clusters, map[string]any{"name": name,
			"cluster": map[string]any{"server": "https://api." + name + ".example.com:6443"}})
		contexts = append(contexts, map[string]any{"name": name, "context": map[string]any{"cluster": name}})
	}
	s.WriteJSON("~/view.json", map[string]any{"clusters": clusters, "contexts": contexts})
	s.Write("~/script", waitingOC)
	s.Must(os.Mkdir(s.Path("~/asked"), 0o700))
	s.Shell(0, "cd && cp script oc && chmod +x oc")
	const drift = `GOMAXPROCS=2 PATH="$HOME:$PATH" capigen diff -R clusters --connect --timeout 2m`
	wantText(t, s.Shell(0, drift).Stderr, "24 clusters: 24 done")

	if _, err := exec.LookPath("script"); err != nil || runtime.GOOS != "linux" {
		t.Skip("util-linux's script is needed for a terminal")
	}
	wantText(t, s.Run(0, "script", "-qec", drift, "/dev/null").Stdout, "\r\x1b[K0 of 24 clusters; waiting for clusters/c0\r",
		"23 of 24 clusters")
}

func TestAFleetIsUpdated(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	importFleet(s, "a", "b")
	aws.copyExample(s, "clusters/planned")
	s.Write("clusters/bare/install-config.yaml", s.Read(configIn("clusters/planned")))
	replaceInDump(s, "b", "c6i.2xlarge", "c7i.large")
	before := s.Files("clusters")

	const update = "capigen import -R clusters --live dumps --update"
	wantText(t, s.Shell(0, update+" --dry-run").Stdout, "clusters/b/capigen.yaml", "c7i.large")
	wantEqual(t, "the files after a dry run", s.Files("clusters"), before)
	wantText(t, s.Shell(0, update).Stderr, "clusters/a: no file needs to change", "wrote clusters/b/capigen.yaml",
		"2 done, 0 refused, 0 failed, 2 skipped")
	s.Capigen(0, "diff", "-R", "clusters/b", "--live", "dumps")
}

func TestAFleetsRefreshSaysWhatItWroteBesideWhatItLeft(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	importFleet(s, "a")
	s.Edit(settingsIn("clusters/a"), "pools.1.platform.aws.amiID", "ami-0123456789abcdef0")
	replaceInDump(s, "a", oldImage, newImage)
	out := s.Capigen(1, "import", "-R", "clusters", "--live", "dumps", "--refresh")
	wantText(t, out.Stdout, newImage)
	wantText(t, out.Stderr, "wrote clusters/a/base.yaml", "bootImages", "0 done, 1 refused")
}
