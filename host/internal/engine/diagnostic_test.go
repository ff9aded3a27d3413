package engine_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestWhatTheUserSees(t *testing.T) {
	t.Parallel()
	for name, tt := range map[string]struct{ config, want string }{
		"misspelt key": {base + "controlPlane:\n  replica: 3\n", `
install-config.yaml:9:3: error: controlPlane.replica: unknown field [unknown-field]
    9 |   replica: 3
      |   ^ did you mean "replicas"?`},
		"key too far out": {base + "    size: big\n", `
install-config.yaml:8:5: error: platform.echo.size: unknown field [unknown-field]
    8 |     size: ***
      |     ^ it belongs further in, at defaultMachinePlatform.size`},
		"repeated key": {base + "BaseDomain: example.org\n", `
install-config.yaml:8:1: error: BaseDomain: this key is on line 2 and again on line 8 [repeated-key]
    8 | BaseDomain: example.org
      | ^ keep one of them`},
		"value in the wrong case": {base + "publish: external\n", `
install-config.yaml:8:10: error: publish: must be External, Internal or Mixed [invalid-value]
    8 | publish: external
      |          ^ did you mean "External"?`},
		"provider's diagnostic at an alias": {base +
			"    blame: [networking, machineNetwork, 0, cidr]\nNetworking:\n  machineCIDR: 10.1.0.0/16\n", `
install-config.yaml:10:3: warning: Networking.machineCIDR: deprecated; use machineNetwork [deprecated-field]
   10 |   machineCIDR: 10.1.0.0/16
      |   ^
install-config.yaml:10:16: error: Networking.machineCIDR: is at fault, like  [blamed]
   10 |   machineCIDR: 10.1.0.0/16
      |                ^`},
		"provider's diagnostic at a default": {base + "    blame: [compute, 1, replicas]\ncompute:\n- name: edge\n", `
install-config.yaml:9:1: error: compute[1].replicas: is at fault, like  [blamed]
    9 | compute:
      | ^`},
		"no diagnostic below a refused value": {base + "    blame: [compute, 0, platform]\ncompute: {name: worker}\n", `
install-config.yaml:9:1: error: compute: must be a list, not a mapping [wrong-type]
    9 | compute: {***
      | ^ start each item with "- ", or put the items in [ ]`},
		"control characters": {base + "    \"\\e[2J\": 1\n", `
install-config.yaml:8:5: error: platform.echo["\u001b[2J"]: unknown field [unknown-field]
    8 |     "\e[2J": ***
      |     ^`},
		"tab": {head + "platform:\n\techo: {}\n", `
install-config.yaml:6:1: error: not valid YAML: a tab is used to indent [syntax]
    6 |  echo: ***
      | ^ indent with spaces`},
		"open quote": {base + "sshKey: 'abc\nfips: true\n", `
install-config.yaml:8:9: error: not valid YAML: this quote is never closed [syntax]
    8 | sshKey: 'abc
      |         ^`},
		"two documents": {base + "---\nfips: true\n", `
install-config.yaml:9:1: error: a second YAML document starts here [syntax]
    9 | fips: true
      | ^ the file holds one document: remove the "---" above, or what follows it`},
		"Latin-1 value": {base + "    tags: {a: caf\xe9}\n", `
install-config.yaml:8:15: error: this text is not UTF-8 [syntax]
    8 |     tags: ***
      |           ^ save the file as UTF-8`},
		"empty file": {"# nothing\n", `
install-config.yaml: error: the file is empty [missing-field]
      | ` + "`capigen init PLATFORM` writes one to start from"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if diff := cmp.Diff(tt.want[1:]+"\n", run(t, tt.config).Stderr()); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestALongLineIsCutAroundTheDiagnostic(t *testing.T) {
	t.Parallel()
	filler := strings.Repeat("a, ", 200)
	lines := strings.Split(run(t, base+"    zones: ["+filler+"010, "+filler+"]").Stderr(), "\n")
	quoted, caret := []rune(lines[1]), strings.Index(lines[2], "^")
	if len(quoted) > 130 || string(quoted[caret:caret+3]) != "010" {
		t.Errorf("got:\n%s", strings.Join(lines, "\n"))
	}
}

func TestDiagnosticsAreBounded(t *testing.T) {
	t.Parallel()
	result := run(t, base+"    zones: ["+strings.Repeat("no, ", 600)+"[]]")
	if last := result.Diagnostics[len(result.Diagnostics)-1]; len(result.Diagnostics) != 501 ||
		last.Summary != "101 more diagnostics are not shown" || !result.Refused() {
		t.Errorf("got %d diagnostics, the last %v, refused %t", len(result.Diagnostics), last, result.Refused())
	}
}

func TestAPlaceholderPasswordSpoilsNoMessage(t *testing.T) {
	t.Parallel()
	run(t, base+"    password: password\n    blame: [platform, echo, password]\n").WantFindings(t, "error platform.echo.password blamed")
}

func TestNoSecretIsShown(t *testing.T) {
	t.Parallel()
	const secret = "XYZZY"
	for _, text := range []string{
		"    password: [XYZZY]",
		"    password: {XYZZY: XYZZY}",
		"    pasword: XYZZY",
		"    pw: XYZZY",
		"    password: a\n    Password: XYZZY",
		"    password: XYZZY: XYZZY",
		"    password: 'XYZZY",
		"    password: 'XYZZY'XYZZY'",
		`    password: "XYZZY\q"`,
		"    password: *XYZZY",
		"    password: !XYZZY",
		"    password: @XYZZY",
		"    password: &XYZZY\n    blame: [platform, echo, password]",
		"    password: |XYZZY",
		"    password: XYZZY\x01",
		"    password XYZZY\n    count: 1",
		"    password:XYZZY\n    count: 1",
		"   password: XYZZY",
		"\tpassword: XYZZY",
		"    password: XYZZY-XYZZY\n    blame: [platform, echo, password]",
		"    password: &p XYZZY\n    count: *p\n    mode: *p",
		"    mode: &p XYZZY\n    password: *p",
		"    count: x # password was XYZZY",
		"    logins: [{password: XYZZY, server: [a]}]",
		"    logins: [{server: a, password: ab,XYZZY}]",
		"    logins: [{server: a, password:XYZZY}]",
		"    logins: [{password: 'a\n      XYZZY', server: [a]}]",
		"    logins: [XYZZY]",
		"    logins: {server: a, password: XYZZY}",
		"    logins:\n    - password:\n        XYZZY\n      blah: 1",
		"    region2: {password: XYZZY}",
		"  other: {password: XYZZY}",
		"password: XYZZY",
		`pullSecret: {"auths": {"XYZZY": {"auth": "XYZZY"}}}`,
		`pullSecret: '{"auths": XYZZY'`,
		"pullSecret: '{\"auths\":\n\"XYZZY\"\n---\n",
		`pullsecrets: '{"auths": "XYZZY"}'`,
		"proxy: http://user:XYZZY@proxy",
		"proxy: {httpProxy: 'user:XYZZY@proxy'}",
		"proxy: {httpProxy: 'http://user:XYZZY%@proxy'}",
		"proxy: {httpProxy: 'http://p', noProxy: 'http://user:XYZZY@proxy'}",
		"sshKey: -----BEGIN PRIVATE KEY----- XYZZY",
		"controlPlane: {fencing: {credentials: [{password: XYZZY, addr: a}]}}",
	} {
		t.Run(text, func(t *testing.T) {
			t.Parallel()
			result := run(t, base+text+"\n")
			if !result.Refused() || strings.Contains(result.Stderr(), secret) {
				t.Errorf("refused: %t\n%s", result.Refused(), result.Stderr())
			}
		})
	}
}
