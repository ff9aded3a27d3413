package cli_test

import (
	"strings"
	"testing"

	"github.com/capigen/capigen/host/internal/clitest"
)

const channelFile = "out/manifests/cvo-overrides.yaml"

// newReleaseSandbox has a provider that serves every release, and writes the one that it was asked for.
func newReleaseSandbox(t *testing.T) *clitest.Sandbox {
	t.Helper()
	s := newSandbox(t, "region: release")
	useScript(s, runEveryRelease)
	return s
}

const releaseFile = "out/openshift/release.yaml"

func wantRelease(s *clitest.Sandbox, release string, args ...string) clitest.Text {
	s.T.Helper()
	stderr := generate(s, 0, args...)
	if got, want := s.Read(releaseFile), "apiVersion: v1\ndata: at "+release+"\nkind: K\nmetadata:\n  name: release\n"; got != want {
		s.T.Errorf("got:\n%swant:\n%s", got, want)
	}
	return stderr
}

func makeWorkDir(s *clitest.Sandbox, channel string) {
	s.Write(infrastructureFile, "status: {infrastructureName: demo}")
	s.Write(channelFile, "spec: {channel: "+channel+"}")
	writeUserData(s)
}

func TestSourcesOfTheRelease(t *testing.T) {
	t.Parallel()
	s := newReleaseSandbox(t)
	wantRelease(s, "4.17", "--release", "4.17").Lacks("OpenShift")
	wantRelease(s, "4.21", "--release", "v4.21.7").Lacks("OpenShift")
	s.Write("capigen.yaml", "release: 4.20")
	wantRelease(s, "4.20").Lacks("OpenShift")
	wantRelease(s, "4.22", "--release", "4.22")

	s.Run(2, "generate", "--release", "4.16").Stderr.Has(`unknown OpenShift release "4.16"`, "4.17, 4.18")
	s.Write("capigen.yaml", "# ours\nrelease: 4.2")
	wantUnchanged(s, func() {
		generate(s, 1).Has("capigen.yaml:2:10: error: release: unknown OpenShift release", "4.17, 4.18")
	})
}

func TestEveryCheckingCommandTakesTheRelease(t *testing.T) {
	t.Parallel()
	s := newSandbox(t) // its provider announces no release
	for command, status := range map[string]int{"generate": 1, "validate": 1, "discover": 1, "diff": 2} {
		args := []string{command, "--release", "4.21"}
		if command == "diff" {
			args = append(args, "-o", "out")
		}
		s.Run(status, args...).Stderr.Has("provider acme 1.2.3 does not serve OpenShift 4.21")
		s.Run(0, "__complete", command, "--release", "").Stdout.Has("4.17\n", "4.22\n")
	}
	s.Write("capigen.yaml", "release: 4.19")
	s.Run(1, "discover").Stderr.Has("does not serve OpenShift 4.19")
}

func TestTheReleaseOfAWorkDirectory(t *testing.T) {
	t.Parallel()
	s := newReleaseSandbox(t)
	makeWorkDir(s, "stable-4.19")
	wantUnchanged(s, func() {
		generate(s, 1, "--release", "4.20", "--force").Has(
			channelFile + ": error: the installer is of OpenShift 4.19, but --release asks for 4.20")
	})
	wantRelease(s, "4.19").Has("OpenShift 4.19, from " + channelFile)
	wantRelease(s, "4.19", "--release", "4.19")

	s.Write("capigen.yaml", "release: 4.17")
	wantUnchanged(s, func() { generate(s, 1).Has("but capigen.yaml asks for 4.17") })
	makeWorkDir(s, "stable-4.99")
	wantUnchanged(s, func() { generate(s, 1).Has(channelFile+`: error: unknown OpenShift release "4.99"`, "4.22") })
	makeWorkDir(s, "stable-scos-4")
	wantRelease(s, "4.21", "--release", "4.21")
}

func TestTheReleaseOfTheLastRun(t *testing.T) {
	t.Parallel()
	s := newReleaseSandbox(t)
	wantRelease(s, "4.21", "--release", "4.21")
	diff(s, 0).Stderr.Has("OpenShift 4.21, from " + stateFile)
	diff(s, 1, "--release", "4.22").Stdout.Has("-data: at 4.21\n+data: at 4.22")
	wantRelease(s, "4.21").Has("OpenShift 4.21, from " + stateFile)
	s.Write("capigen.yaml", "release: 4.20")
	diff(s, 1).Stdout.Has("+data: at 4.20")
}

func TestNoReleaseIsGuessed(t *testing.T) {
	t.Parallel()
	s := newReleaseSandbox(t)
	for line, status := range map[string]int{"generate": 1, "generate -o out": 1, "validate": 1, "discover": 1, "diff -o out": 2} {
		out := s.Run(status, strings.Fields(line)...)
		out.Stderr.Has("no OpenShift release is chosen", "--release", "capigen.yaml", "[release]")
		out.Stdout.Is("")
	}
	wantFiles(s, false, "out", "facts.yaml")

	// The disk is a field from 4.20, so only the size is a mistake at the newest release.
	s.Write("install-config.yaml", config("defaultMachinePlatform: {disk: 1, size: huge}"))
	s.Run(1, "validate").Stderr.Has("[release]", "defaultMachinePlatform.size").Lacks("defaultMachinePlatform.disk")
}

func TestAStateOfFormat1IsOfTheFirstRelease(t *testing.T) {
	t.Parallel()
	s := newReleaseSandbox(t)
	s.Write(stateFile, `{"version": 1, "options": {}, "files": {}}`)
	wantRelease(s, "4.17").Has("OpenShift 4.17, from " + stateFile)
}
