package cli_test

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/capigen/capigen/host/internal/clitest"
	"github.com/capigen/capigen/sdk"
)

func TestMain(m *testing.M) {
	clitest.Main(m, map[string]func(){"faulty": serveFaulty, "second": serveSecond, "pools": func() { sdk.Serve(clitest.AcmeWithPools()) }})
}

type request = sdk.Request[clitest.AcmePlatform, clitest.AcmePool, clitest.AcmeFacts]

// stderr is the process's own: go-plugin replaces os.Stderr with a stream.
var stderr = os.Stderr

// serveFaulty is the provider acme, which misbehaves as a cluster's region says. It serves one release unless it is told otherwise.
func serveFaulty() {
	p := clitest.Acme()
	if os.Getenv("EVERY_RELEASE") != "" {
		p.Releases = sdk.Releases()
	}
	wellBehaved := p.Generate
	p.Generate = func(req *request, out *sdk.Response) {
		misbehave(req, out)
		wellBehaved(req, out)
	}
	sdk.Serve(p)
}

// serveSecond is a provider with a kind that acme lacks, and no discovery.
func serveSecond() {
	p := clitest.Acme()
	p.Name, p.MachineAPIKinds = "second", []string{"Extra"}
	p.Discover, p.DiscoverOffline = nil, nil
	sdk.Serve(p)
}

func misbehave(req *request, out *sdk.Response) {
	add := func(path, name string, value any) {
		object := map[string]any{"apiVersion": "v1", "kind": "K", "metadata": map[string]any{"name": name}, "data": value}
		out.Add(sdk.Object{Path: path, Value: object})
	}
	if code, ok := strings.CutPrefix(req.Platform.Region, "warn-"); ok {
		out.Warning(req.PlatformPath.Child("region"), sdk.Code(code), "is wrong")
	}
	switch req.Platform.Region {
	case "exit":
		fmt.Fprintf(stderr, "first words \x1b[2J with %s\n%slast words\n", req.Platform.Password, strings.Repeat("filler\n", 5000))
		os.Exit(7)
	case "panic":
		panic("in the handler")
	case "crash":
		go func() { panic("in a goroutine") }()
		select {}
	case "hang":
		_ = os.WriteFile(req.Env.Abs("hanging"), nil, 0o600)
		time.Sleep(time.Hour)
	case "freeze":
		_ = os.WriteFile(req.Env.Abs("hanging"), nil, 0o600)
		_ = syscall.Kill(os.Getpid(), syscall.SIGSTOP)
		time.Sleep(time.Hour) // the signal may reach another thread first
	case "noisy":
		fmt.Fprintln(stderr, `{"@level": 1, "@message": [], "@timestamp": {}}`)
		for range 2000 {
			fmt.Fprint(stderr, strings.Repeat("x", 10_000))
			fmt.Println("on stdout")
		}
	case "huge":
		add("a/huge.yaml", "huge", strings.Repeat("x", 65<<20))
	case "large":
		add("a/large.yaml", "large", strings.Repeat("x", 17<<20))
	case "secret-set":
		set := map[string]any{"apiVersion": "v1", "kind": "MachineSet", "metadata": map[string]any{"name": "s"}, "token": req.Platform.Token}
		out.Add(sdk.Object{Path: "openshift/set.yaml", Value: set})
	case "release":
		add("openshift/release.yaml", "release", "at "+req.Release.String())
	case "nameless":
		add("a/b.yaml", "", nil)
	case "absolute":
		add("/a/b.yaml", "a", nil)
	case "outside":
		add("../b.yaml", "a", nil)
	case "same-path":
		add("a/b.yaml", "a", nil)
		add("a/b.yaml", "b", nil)
	case "same-identity":
		add("a/b.yaml", "a", nil)
		add("a/c.yaml", "a", nil)
	case "environment":
		add("a/b.yaml", "a", []any{os.Environ(), req.Env.Get("ACME_PASSWORD")})
	}
}

// newSandbox has the config of a cluster in its working directory.
func newSandbox(t *testing.T, platformFields ...string) *clitest.Sandbox {
	t.Helper()
	s := clitest.New(t)
	s.Write("install-config.yaml", config(platformFields...))
	return s
}

// config returns an install-config with more fields of platform.acme, or another region.
func config(platformFields ...string) string {
	text := clitest.AcmeConfig
	for _, field := range platformFields {
		if strings.HasPrefix(field, "region:") {
			text = strings.Replace(text, "region: north", field, 1)
		} else {
			text += "    " + field + "\n"
		}
	}
	return text
}

// useScript makes a script the provider acme. In it, $FAULTY is the real one. The
// process IDs that it appends to $PIDS, and its own, are for wantNoLitter.
func useScript(s *clitest.Sandbox, body string) {
	s.T.Helper()
	s.Script("acme", fmt.Sprintf("FAULTY=%s PIDS=%s/pids\necho $$ >> $PIDS\n%s", s.Program("faulty"), s.Home, body))
}

const (
	runFaulty       = "exec $FAULTY"
	runEveryRelease = "EVERY_RELEASE=1 exec $FAULTY"
)

func providerPIDs(s *clitest.Sandbox) (pids []int) {
	s.T.Helper()
	for field := range strings.FieldsSeq(s.Read(s.Home + "/pids")) {
		pid, err := strconv.Atoi(field)
		s.Must(err)
		pids = append(pids, pid)
	}
	return pids
}

func wantNoLitter(s *clitest.Sandbox) {
	s.T.Helper()
	for _, pid := range providerPIDs(s) {
		eventually(s.T, fmt.Sprint("the end of process ", pid), func() bool {
			// In a container, nobody may reap an orphan.
			stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
			return syscall.Kill(pid, 0) != nil || strings.Contains(string(stat), ") Z ")
		})
	}
	if left, _ := os.ReadDir(s.Temp); len(left) > 0 {
		s.T.Errorf("left in the temporary directory: %v", left)
	}
}

// eventually waits for something that is bound to happen. The limit is not a measure of speed.
func eventually(t *testing.T, what string, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !happened(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain for %s", what)
		}
	}
}
