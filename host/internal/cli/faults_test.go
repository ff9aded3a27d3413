package cli_test

// Each test here is a row of the table in docs/isolation.md.

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
)

const (
	unknownVersion = "provider acme of unknown version ("
	knownVersion   = "provider acme 1.2.3 ("
	socket         = "$PLUGIN_UNIX_SOCKET_DIR/s"
	grandchild     = "sleep 600 & echo $! >> $PIDS\n"
)

func TestAProviderThatFailsToStart(t *testing.T) {
	t.Parallel()
	for name, tt := range map[string]struct {
		script string
		want   []string
	}{
		"exits":             {"echo no licence >&2; exit 7", []string{"ended as it started (exit status 7)", "| no licence"}},
		"is killed":         {"kill -KILL $$", []string{"ended as it started (signal: killed)"}},
		"is not a plugin":   {"echo usage: ls", []string{"is not a capigen provider: it ended with no handshake", "| usage: ls"}},
		"prints for ever":   {"exec yes", []string{"it printed 1 MiB and no handshake"}},
		"closes its output": {"exec sleep 600 >&-", []string{"it closed its output with no handshake"}},
		"is newer": {
			`echo "1|2|unix|` + socket + `|grpc"; exec sleep 600`,
			[]string{"speaks protocol version 2, and this capigen speaks version 1: upgrade capigen"},
		},
		"is older": {
			`echo "1|0|unix|` + socket + `|grpc"`,
			[]string{"speaks protocol version 0", "install a newer release of the provider"},
		},
		"speaks net/rpc": {`echo "1|1|unix|` + socket + `|netrpc"; exec sleep 600`, []string{"its handshake is not"}},
		"listens elsewhere": {
			`echo "1|1|unix|$HOME/s|grpc"; exec sleep 600`,
			[]string{"does not listen on a Unix socket in PLUGIN_UNIX_SOCKET_DIR"},
		},
		"does not listen": {
			`echo "1|1|unix|` + socket + `|grpc|` + strings.Repeat("A", 80) + `"; exec sleep 600`,
			[]string{"does not answer on its socket"},
		},
		"leaves a grandchild": {grandchild + "exit 7", []string{"ended as it started (exit status 7)"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newSandbox(t)
			useScript(s, tt.script)
			s.Run(3, "generate", "-o", "out").Stderr.Has(unknownVersion).Has(tt.want...)
			if wantNoLitter(s); s.Exists("out") {
				t.Error("the output directory was made")
			}
		})
	}
}

func TestAProviderThatIsNoProgram(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	path := s.Script("acme", "")
	s.Must(os.Chmod(path, 0o600))
	s.Run(3, "generate").Stderr.Has(unknownVersion+path, "is not executable")

	s.Write("interpreter", "")
	s.Write(s.Script("acme", ""), "#!"+s.Path("interpreter")+"\n")
	s.Run(3, "generate").Stderr.Has("the interpreter that it names is not executable")

	s.Must(os.Truncate(s.Script("acme", ""), 1))
	s.Run(3, "generate").Stderr.Has("is not a program for this machine")
}

func TestAProviderOfAnotherName(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	s.Script("other", "exec "+s.Program("faulty"))
	s.Run(3, "init", "other").Stderr.Has("provider other 1.2.3", `it calls itself "acme"`)
}

func TestAProviderThatFailsInACall(t *testing.T) {
	t.Parallel()
	for region, want := range map[string][]string{
		"exit":          {"ended in the middle of a call (exit status 7)", `| first words \x1b[2J with ***`, "| […]", "| last words"},
		"panic":         {"failed with gRPC status Internal", "| panic: in the handler"},
		"crash":         {"ended in the middle of a call (exit status 2)", "| panic: in a goroutine"},
		"nameless":      {"not an object with apiVersion, kind and metadata.name"},
		"absolute":      {"the path is absolute"},
		"outside":       {"the path leaves the output directory"},
		"same-path":     {`two objects have the path "a/b.yaml"`},
		"same-identity": {`"a/b.yaml" and "a/c.yaml" are both "K/a"`},
	} {
		t.Run(region, func(t *testing.T) {
			t.Parallel()
			s := newSandbox(t, "region: "+region, "password: hunter2")
			useScript(s, grandchild+runFaulty)
			stderr := s.Run(3, "generate", "-o", "out", "--timeout", "5m").Stderr.Has(knownVersion).Has(want...).Lacks("\x1b", "hunter2")
			if lines := strings.Count(stderr.String(), "\n"); lines > 25 {
				t.Errorf("the message has %d lines", lines)
			}
			if wantNoLitter(s); s.Exists("out") {
				t.Error("the output directory was made")
			}
		})
	}
}

func TestObjectsThatAreTooLargeToSend(t *testing.T) {
	t.Parallel()
	s := newSandbox(t, "region: huge")
	useScript(s, runFaulty)
	wantUnchanged(s, func() { generate(s, 1, "--timeout", "5m").Has("[limit-exceeded]") })
}

func TestAProviderThatSendsNoHandshake(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	useScript(s, "exec sleep 600")
	s.Run(3, "generate").Stderr.Has(unknownVersion, "timed out after 10s waiting for the plugin handshake")
	wantNoLitter(s)
}

// Not parallel: the timeout must leave a healthy provider the time to start.
func TestAProviderThatNeverAnswers(t *testing.T) {
	for _, region := range []string{"hang", "freeze"} {
		s := newSandbox(t, "region: "+region)
		useScript(s, runFaulty)
		s.Run(3, "generate", "--timeout", "2s").Stderr.Has(knownVersion, "did not answer within 2s")
		wantNoLitter(s)
	}
}

// holdAtOutput starts generate, and returns when the host has its reply and waits on a full pipe. finish lets it succeed.
func holdAtOutput(t *testing.T, args ...string) (provider int, finish func()) {
	t.Helper()
	s := newSandbox(t, "note: "+strings.Repeat("x", 1<<20))
	useScript(s, runFaulty)
	r, w, err := os.Pipe()
	s.Must(err)
	cmd := s.Command(append([]string{"generate"}, args...)...)
	cmd.Stdout = w
	host := s.Start(cmd)
	s.Must(w.Close())
	_, err = r.Read(make([]byte, 1))
	s.Must(err)

	return providerPIDs(s)[0], func() {
		_, err = io.Copy(io.Discard, r)
		s.Must(err)
		host.Wait(0)
		wantNoLitter(s)
	}
}

func TestAProviderThatIsFrozenAtShutdown(t *testing.T) {
	t.Parallel()
	provider, finish := holdAtOutput(t, "-R") // a fleet keeps its providers to the end
	if err := syscall.Kill(provider, syscall.SIGSTOP); err != nil {
		t.Error(err)
	}
	finish()
}

func TestNoiseDoesNotFailARun(t *testing.T) {
	t.Parallel()
	for name, tt := range map[string]struct{ region, script string }{
		"stray lines":          {"north", "echo hello; echo 'a|b|c|d|e'; printf 'no newline'\n"},
		"a flood and odd JSON": {"noisy", "head -c 5000000 /dev/zero >&2\n"},
		"a grandchild":         {"north", grandchild},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newSandbox(t, "region: "+tt.region)
			useScript(s, tt.script+runFaulty)
			out := s.Run(0, "generate", "--timeout", "5m")
			out.Stdout.Has("kind: MachineSet").Lacks("hello", "on stdout")
			out.Stderr.Is("note: infra ID demo-5rhhg, derived from the cluster's name\n")
			wantNoLitter(s)
		})
	}
}

func TestAnUnusableTMPDIR(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	long := filepath.Join(s.Temp, strings.Repeat("long", 50))
	s.Must(os.Mkdir(long, 0o700))
	// Not even root can write to /proc.
	for _, dir := range []string{long, s.Temp + "/absent", s.Temp + "//", "/" + s.Temp, s.Temp + "/.", "/proc"} {
		s.Env = append(s.Env, "TMPDIR="+dir)
		s.Run(0, "generate").Stdout.Has("kind: MachineSet")
	}
}

func TestAReadOnlyOrFullTMPDIR(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	// The root takes one inode, so two leave room for the socket's directory but not for the socket.
	for _, options := range []string{"ro", "nr_inodes=1", "nr_inodes=2"} {
		onTmpfs := func(args ...string) *exec.Cmd {
			mount := []string{"--map-root-user", "--mount", "sh", "-c", `mount -t tmpfs -o "$0" tmpfs "$TMPDIR" && exec "$@"`, options}
			cmd := exec.CommandContext(t.Context(), "unshare", append(mount, args...)...)
			cmd.Dir, cmd.Env = s.Dir, s.Env
			return cmd
		}
		if out, err := onTmpfs("true").CombinedOutput(); err != nil {
			t.Skipf("cannot mount in a private namespace: %v: %s", err, out)
		}
		s.Start(onTmpfs(s.Program("capigen"), "generate")).Wait(0).Stdout.Has("kind: MachineSet")
	}
}

func TestInterrupt(t *testing.T) {
	t.Parallel()
	for name, script := range map[string]string{"starting": "touch hanging; exec sleep 600", "in a call": grandchild + runFaulty} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newSandbox(t, "region: freeze")
			useScript(s, script)
			host := s.Start(s.Command("generate", "-o", "out", "--timeout", "1h"))
			eventually(t, "the provider", func() bool { return s.Exists("hanging") })
			s.Must(host.Process.Signal(os.Interrupt))
			host.Wait(130).Stderr.Is("")
			if wantNoLitter(s); s.Exists("out") {
				t.Error("the output directory was made")
			}
		})
	}
}

func TestInterruptWhileReading(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	s.Must(syscall.Mkfifo(s.Path("pipe"), 0o600))
	host := s.Start(s.Command("generate", "pipe"))
	pipe, err := os.OpenFile(s.Path("pipe"), os.O_WRONLY, 0) // returns once the host has it open
	s.Must(err)
	defer pipe.Close()
	s.Must(host.Process.Signal(os.Interrupt))
	host.Wait(130)
}

func TestNoProviderOutlivesAKilledHost(t *testing.T) {
	t.Parallel()
	regions := []string{"hang"}
	if runtime.GOOS == "linux" { // elsewhere a frozen process cannot be told
		regions = append(regions, "freeze")
	}
	for _, region := range regions {
		s := newSandbox(t, "region: "+region)
		useScript(s, runFaulty)
		host := s.Start(s.Command("generate", "--timeout", "1h"))
		eventually(t, "the provider", func() bool { return s.Exists("hanging") })
		s.Must(host.Process.Kill())
		host.Wait(-1)
		wantNoLitter(s)
	}
}

func TestAProviderGetsOnlyTheAllowedEnvironment(t *testing.T) {
	t.Parallel()
	s := newSandbox(t, "region: environment")
	useScript(s, runFaulty)
	s.Env = append(s.Env, "GITHUB_TOKEN=private", "ACME_PASSWORD=declared", "LC_ALL=C", "https_proxy=http://127.0.0.1:1")
	s.Run(0, "generate").Stdout.Has("HOME=", "LC_ALL=C", "https_proxy=", "- declared").
		Lacks("private", "ACME_PASSWORD=", "CAPIGEN_PLUGIN_PATH")
}

func TestControlCharactersAreEscaped(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	s.Write("a\x1b,b/install-config.yaml", config(`note: "\e]0;x\a\x9b\u202e\r\n::error::100%"`))
	for _, args := range [][]string{
		{"generate"}, {"generate", "-v"}, {"validate", "--format=json"}, {"validate", "--format=github"},
		{"diff", "-o", "o\x1b"}, {"diff", "-o", "o\x1b", "--format=markdown"},
	} {
		status := map[string]int{"diff": 1}[args[0]]
		out := s.Run(status, append(args, "a\x1b,b")...)
		out.Stdout.Lacks("\x1b", "\a", "\u009b", "\u202e", "\r", "\n::error")
		out.Stderr.Lacks("\x1b", "\a", "\u009b", "\u202e", "\r", "\n::error")
	}
}

func TestVerbose(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	s.Run(0, "validate", "-v").Stderr.Has("name=acme version=1.2.3 path="+s.Plugins+"/capigen-provider-acme handshake=", "took=")
}

func TestAClosedStdout(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	useScript(s, runFaulty)
	r, w, err := os.Pipe()
	s.Must(err)
	s.Must(r.Close())
	defer w.Close()
	cmd := s.Command("generate")
	cmd.Stdout = w
	s.Start(cmd).Wait(3).Stderr.Lacks("error")
	wantNoLitter(s)
}
