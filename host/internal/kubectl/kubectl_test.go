package kubectl_test

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/kubectl"
)

// These tests have a script for the program. Those of e2e have the real one, and real API servers.

const view = `{
"current-context": "z",
"clusters": [
	{"name": "prod", "cluster": {"server": "https://API.prod.example.com:6443/"}},
	{"name": "proxied", "cluster": {"server": "https://me:secret@proxy.example.com:443/clusters/a?token=secret"}},
	{"name": "empty", "cluster": {}}
],
"contexts": [
	{"name": "--a b; $(c)", "context": {"cluster": "proxied"}},
	{"name": "broken", "context": {"cluster": "empty"}},
	{"name": "y", "context": {"cluster": "prod"}},
	{"name": "z", "context": {"cluster": "prod"}}
]}`

var sets = []kubectl.Resource{{Group: "example.com", Version: "v1", Plural: "sets"}}

// newClient returns a client whose oc runs the script for anything but `config view`. $0 is in a directory of its own.
func newClient(t *testing.T, script string) (_ *kubectl.Client, dir string) {
	t.Helper()
	dir = t.TempDir()
	text := "#!/bin/sh\nif [ $1 = config ]; then echo '" + view + "'; exit; fi\n" + script + "\n"
	if err := os.WriteFile(filepath.Join(dir, "oc"), []byte(text), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", dir+":/usr/bin:/bin")
	return &kubectl.Client{Timeout: time.Minute, MaxSize: 1 << 20}, dir
}

func get(t *testing.T, c *kubectl.Client, server string) (string, error) {
	t.Helper()
	from, err := c.For(t.Context(), server)
	if err != nil {
		t.Fatal(err)
	}
	list, err := c.Get(t.Context(), from, "ns", sets)
	return string(list), err
}

const prod = "https://api.prod.example.com:6443"

func TestAServerFindsItsContext(t *testing.T) {
	c, _ := newClient(t, `printf '%s\n' "$@"`)
	for server, context := range map[string]string{prod: "z", "https://proxy.example.com/clusters/a/": "--a b; $(c)"} {
		got, err := get(t, c, server)
		want := "get\nsets.example.com\n--namespace=ns\n--output=json\n--show-managed-fields\n--context=" + context + "\n"
		if diff := cmp.Diff(want, got); diff != "" || err != nil {
			t.Errorf("the arguments for %s: %v\n%s", server, err, diff)
		}
	}
	for _, server := range []string{"", "https://api.prod.example.com", "http://api.prod.example.com:6443", "https://proxy.example.com"} {
		if _, err := c.For(t.Context(), server); !errors.Is(err, kubectl.ErrNoContext) {
			t.Errorf("For(%q) = %v, want no context", server, err)
		}
	}
	if found, _ := c.Named(t.Context(), "--a b; $(c)"); found.Server != "https://proxy.example.com/clusters/a" {
		t.Errorf("the server is %q, want it without its login and query", found.Server)
	}
	if _, err := c.Named(t.Context(), "broken"); err == nil || !strings.Contains(err.Error(), "has no valid server") {
		t.Errorf("a context without a server gives %v", err)
	}
}

func TestAFailureIsNeverAnEmptyListAndNeverQuoted(t *testing.T) {
	const unknown = `case $2 in --raw=*) ;; *) echo "error: the server doesn't have a resource type \"sets\"" >&2; exit 1;; esac; `
	for script, want := range map[string]string{
		`echo secret >&2; exit 7`:                             "oc has failed, with exit status 7",
		`echo '{"items": []}'; kill -9 $$`:                    "oc has failed, with signal: killed",
		`echo 'Error from server (Gone): secret' >&2; exit 1`: "the server has answered with the error Gone",
		`yes secret`: "the answer is larger than 1 MiB",
		unknown + `echo 'Error from server (ServiceUnavailable): secret' >&2; exit 1`: "" +
			"the server has answered with the error ServiceUnavailable",
		unknown + `echo '{"kind": "APIResourceList", "resources": [{"name": "sets"}]}'`: "" +
			"the cluster serves sets.example.com, but oc did not find them",
		unknown + `echo '<html>secret'`: "the server is not a Kubernetes API",
	} {
		c, _ := newClient(t, script)
		list, err := get(t, c, prod)
		if err == nil || err.Error() != want || strings.Contains(diag.Hint(err), "secret\n") || list != "" {
			t.Errorf("%s\ngives %q and %v, want the error %q", script, list, err, want)
		}
	}
}

func TestATimeoutEndsTheLoginPluginToo(t *testing.T) {
	c, dir := newClient(t, `sleep 600 & echo $! > "$0.child"; wait`)
	from, err := c.Current(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	child := 0
	for c.Timeout = 100 * time.Millisecond; child == 0; c.Timeout *= 2 { // until the script has come that far
		if _, err := c.Get(t.Context(), from, "ns", sets); err == nil || !strings.HasPrefix(err.Error(), "the cluster did not answer within") {
			t.Fatalf("got %v, want a timeout", err)
		}
		pid, _ := os.ReadFile(filepath.Join(dir, "oc.child"))
		child, _ = strconv.Atoi(strings.TrimSpace(string(pid)))
	}
	for deadline := time.Now().Add(time.Minute); syscall.Kill(child, 0) == nil; time.Sleep(10 * time.Millisecond) {
		if stat, _ := os.ReadFile("/proc/" + strconv.Itoa(child) + "/stat"); strings.Contains(string(stat), ") Z ") {
			return // it has ended, and a container's first process may never collect it
		}
		if time.Now().After(deadline) {
			t.Fatal("the program's child is still running")
		}
	}
}

func TestWithoutAProgram(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	if _, err := new(kubectl.Client).Current(t.Context()); err == nil || err.Error() != "neither oc nor kubectl is on PATH" {
		t.Errorf("got %v", err)
	}
}
