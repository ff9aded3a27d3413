package cli_test

import (
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/capigen/capigen/host/internal/clitest"
)

func TestOptionsAreDefaultsForFlags(t *testing.T) {
	t.Parallel()
	for _, tt := range []struct {
		field, options, flags string
		status                int
		has, lacks            string
	}{
		{"", "only: workers", "", 0, "kind: MachineSet", "ControlPlane"},
		{"", "only: workers", "--only cluster-api", 0, "kind: AcmeCluster", "MachineSet"},
		{"", "only: workers", "--only all", 0, "kind: ControlPlaneMachineSet", "error"},
		{"", "only: workers", "--kind AcmeCluster", 0, "kind: AcmeCluster", "MachineSet"},
		{"", "only: cluster-api", "--only workers", 0, "kind: MachineSet", "ControlPlane"},
		{"", "kinds: [AcmeCluster]", "", 0, "kind: AcmeCluster", "MachineSet"},
		{"", "kinds: [Machine, Pod]", "", 1, "capigen.yaml:1:28: error: options.kinds[1]: unknown kind", "--help"},
		{"", "only: all-of-them", "", 1, "capigen.yaml:1:17: error: options.only", "kind:"},
		{"", "requireInfraID: true", "", 1, "forbids deriving one", "kind:"},
		{"", "requireInfraID: true", "--require-infra-id=false", 0, "kind: MachineSet", "error"},
		{"", "kustomization: true", "", 0, "kind: MachineSet", "kustomization"},
		{"password: hunter2", "secrets: include", "", 0, "hunter2", "left out"},
		{"password: hunter2", "secrets: omit", "", 0, "kind: MachineSet", "left out"},
		{"password: hunter2", "secrets: include", "--secrets omit", 0, "kind: MachineSet", "hunter2"},
		{"count: 1", "lenient: true", "", 0, "warning: platform.acme.count", "error"},
		{"count: 1", "lenient: true", "--lenient=false", 1, "error: platform.acme.count", "kind:"},
		{"note: hm", "strict: true", "", 1, "capigen.yaml:1:19: error: options.strict: makes warnings fail the run", "kind:"},
		{"note: hm", "strict: true", "--strict=false", 0, "warning: platform.acme.note", "error"},
	} {
		t.Run(tt.options+" "+tt.flags, func(t *testing.T) {
			t.Parallel()
			s := newSandbox(t, tt.field)
			s.Write("capigen.yaml", "options: {"+tt.options+"}")
			if strings.Contains(tt.options+tt.flags, "workers") {
				tt.flags += " --infra-id given"
			}
			out := s.Run(tt.status, append([]string{"generate"}, strings.Fields(tt.flags)...)...)
			if all := out.Stdout.String() + out.Stderr.String(); !strings.Contains(all, tt.has) || strings.Contains(all, tt.lacks) {
				t.Errorf("want %q and no %q in:\n%s", tt.has, tt.lacks, all)
			}
		})
	}
}

func TestSettingsWithAnOutputDirectory(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	s.Write("capigen.yaml", "infraID: one\noptions: {only: workers, kustomization: true, requireInfraID: true}")
	generate(s, 0).Has("infra ID one, from capigen.yaml")
	wantFiles(s, true, setFile("0"), "out/kustomization.yaml")
	wantFiles(s, false, clusterFile)
	diff(s, 0)
	generate(s, 1, "--infra-id", "two").Has(`"two" by --infra-id, but "one" by capigen.yaml`)

	// A change to the options is a change to review, whatever the last run had.
	s.Write("capigen.yaml", "infraID: one\noptions: {only: machine-api}")
	diff(s, 1).Stdout.Has("added: ControlPlaneMachineSet")
	diff(s, 0, "--only", "workers")
	s.Write("capigen.yaml", "infraID: one")
	diff(s, 1).Stdout.Has("added: AcmeCluster")

	// A flag is still inherited.
	generate(s, 0, "--only", "workers")
	diff(s, 0)
}

func TestEachClusterOfAFleetHasItsOwnSettings(t *testing.T) {
	t.Parallel()
	s, _ := newFleet(t, 4, map[int]string{0: "region: release", 1: "region: release", 2: "region: release"})
	useScript(s, runEveryRelease)
	s.Write("fleet/c02/capigen.yaml", "release: 4.17")
	s.Write("fleet/capigen.yaml", "release: 4.19\noptions: {kinds: [K]}")
	s.Write("fleet/c00/capigen.yaml", "extends: [../capigen.yaml]")
	s.Write("fleet/c01/capigen.yaml", "extends: [../capigen.yaml]\nrelease: 4.22\ninfraID: given")
	s.Write("fleet/c03/capigen.yaml", "extends: [../absent.yaml]")
	s.Run(1, "generate", "-R", "fleet", "-o", "out").Stderr.Has(
		"fleet/c03/capigen.yaml:1:11: error: extends[0]", "1 from files, 2 derived", "4 clusters: 3 done, 1 refused")
	for name, release := range map[string]string{"c00": "4.19", "c01": "4.22", "c02": "4.17"} {
		if got := s.Read("out/" + name + "/openshift/release.yaml"); !strings.Contains(got, "at "+release) {
			t.Errorf("%s is not at %s:\n%s", name, release, got)
		}
		wantFiles(s, name == "c02", "out/"+name+"/cluster-api/02_cluster.yaml")
	}
}

func TestAnExtendedFileThatIsAFIFO(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	s.Write("capigen.yaml", "extends: [pipe.yaml]")
	s.Must(syscall.Mkfifo(s.Path("pipe.yaml"), 0o600))
	s.Run(1, "validate").Stderr.Has("not a regular file", "[unreadable-file]")
}

func TestAConfigNamedCapigenYAMLHasNoSettings(t *testing.T) {
	t.Parallel()
	s := clitest.New(t)
	s.Write("capigen.yaml", config())
	s.Run(0, "generate", "capigen.yaml").Stdout.Has("kind: MachineSet")
}

func TestStrict(t *testing.T) {
	t.Parallel()
	const failure = "error: has warnings, and --strict makes them fail the run [strict]"
	s := newSandbox(t, "note: hm")
	s.Env = append(s.Env, "ACME_ZONES=a")
	for line, status := range map[string]int{"generate": 1, "generate -o out": 1, "validate": 1, "diff -o out": 2} {
		out := s.Run(status, append(strings.Fields(line), "--strict")...)
		out.Stderr.Has("warning: platform.acme.note", failure)
		out.Stdout.Is("")
	}
	s.Run(1, "validate", "--strict", "--format", "json").Stdout.Has(`"code":"strict"`, `"valid": false`)
	s.Write("install-config.yaml", config("count: 1"))
	s.Run(1, "discover", "--lenient", "--strict").Stderr.Has(failure)
	wantFiles(s, false, "out", "facts.yaml")

	// These warnings come from the objects and from the output directory.
	s.Write("install-config.yaml", config("token: hunter2"))
	wantUnchanged(s, func() { generate(s, 1, "--strict").Has("[secret-in-object]", failure) })
	s.Write("install-config.yaml", config())
	s.Write("capigen.yaml", "infraID: given")
	generate(s, 0, "--strict")
	s.Must(os.Remove(s.Path("capigen.yaml")))
	wantUnchanged(s, func() { generate(s, 1, "--strict").Has("[forgotten-flag]", failure) })
}

func TestStrictInAFleet(t *testing.T) {
	t.Parallel()
	s, _ := newFleet(t, 3, map[int]string{1: "note: hm"})
	s.Run(1, "generate", "-R", "fleet", "-o", "out", "--strict").Stderr.Has("2 done, 1 refused")
	wantFiles(s, false, "out/c01")

	s.Must(os.RemoveAll(s.Path("fleet/c01")))
	s.Write("fleet/c02/install-config.yaml", s.Read("fleet/c00/install-config.yaml")) // and so the same derived ID
	for line, status := range map[string]int{"generate -o out": 1, "validate": 1, "diff -o out": 2} {
		wantUnchanged(s, func() {
			s.Run(status, append(strings.Fields(line), "-R", "fleet", "--strict")...).Stderr.Has("[shared-infra-id]", "fleet: error: has warnings")
		})
	}
}

func TestAWrongOptionHidesNoOtherMistake(t *testing.T) {
	t.Parallel()
	s := newSandbox(t, "count: 1")
	s.Write("capigen.yaml", "infraID: Wrong\noptions: {only: all-of-them}")
	s.Run(1, "validate").Stderr.Has("error: platform.acme.count", "capigen.yaml:1:10: error: infraID", "error: options.only")
}

func TestAcceptedWarnings(t *testing.T) {
	t.Parallel()
	const warning = "warning: platform.acme.note"
	for _, tt := range []struct {
		field, accepted string
		status          int
		has, lacks      string
	}{
		{"note: hm", "no-effect: [platform.acme.note]", 0, "", "warning"},
		{"note: hm", "no-effect: [Platform.ACME]", 0, "", "warning"},
		{"note: hm", `no-effect: ["*"], risky-setting: ["compute[*].replicas"]`, 0, "", "warning"},
		{"note: hm", "no-effect: [platform.acme.note, platform.acme.not]", 0, "", "warning"},
		{"note: hm", "no-effect: [networking]", 1, warning, "accepts no"},
		{"note: hm", "no-effect: [platform.acme.not]", 1, `did you mean "platform.acme.note"?`, "cannot"},
		{"note: hm", "no-efect: [platform]", 1, "team.yaml:1:29: warning: acceptWarnings.no-efect[0]: accepts no warning", "cannot"},
		{"note: hm", "risky-setting: [platform.acme.note]", 1, `did you mean the code "no-effect"?`, "cannot"},
		{"note: hm", "no-effect: platform.acme.note", 1, "[wrong-type]", "accepts no"},
		{"note: hm", "No_Effect: []", 1, "is not a warning's code", "accepts no"},
		{"note: hm", "no-effect: [platform/acme]", 1, "is not a field path", "accepts no"},
		{"note: hm", `no-effect: [""]`, 1, warning, "accepts no"},
		{"count: 1", `unknown-field: ["*"]`, 1, "that error cannot be accepted", "[strict]"},
		{"note: hm\n    count: 1", "no-effect: [platform]", 1, "error: platform.acme.count", "warning"},
		{"token: hunter2", `secret-in-object: ["*"]`, 0, "", "warning"},
		{"token: hunter2", "secret-in-object: [platform.acme.token]", 1, `did you mean "*"?`, "hunter2"},
	} {
		t.Run(tt.accepted, func(t *testing.T) {
			t.Parallel()
			s := newSandbox(t, tt.field)
			s.Write("team.yaml", "acceptWarnings: {"+tt.accepted+"}")
			s.Write("capigen.yaml", "extends: [team.yaml]\nacceptWarnings: {assumed: [compute]}")
			for _, line := range []string{"validate", "generate --secrets include", "generate -o out"} {
				s.Run(tt.status, append(strings.Fields(line), "--strict")...).Stderr.Has(tt.has).Lacks(tt.lacks)
			}
		})
	}
}

func TestAcceptedWarningsOfAFleet(t *testing.T) {
	t.Parallel()
	s, _ := newFleet(t, 2, map[int]string{0: "fromEnv: true", 1: "fromEnv: true"})
	for _, name := range []string{"c00", "c01"} {
		s.Write("fleet/"+name+"/capigen.yaml", "infraID: same\nacceptWarnings: {shared-infra-id: ['*'], shared-account: ['*']}")
	}
	s.Run(0, "generate", "-R", "fleet", "-o", "out", "--strict", "--secrets", "omit").Stderr.Lacks("warning")
}
