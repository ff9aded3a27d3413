package e2e

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/capigen/capigen/e2e/internal/sandbox"
)

// commonSecrets are those that a config may hold on any cloud.
const commonSecrets = `pullSecret: '{"auths":{"registry.example.com":{"auth":"<pull-secret>"}}}'
proxy:
  httpProxy: http://user:<http-proxy-password>@proxy.example.com:3128
  httpsProxy: https://user:<https-proxy-password>@proxy.example.com
  noProxy: .example.com
controlPlane:
  fencing:
    credentials:
    - hostName: master-0
      password: <fencing-password>
      username: admin
      address: https://192.0.2.1/redfish
`

// secretInputs are the ways in which each cloud gets secrets of its own.
var secretInputs = []struct {
	name, example string
	// replace edits the example's config: old, new, and so on.
	replace []string
	// file holds credentials.
	file string
	// written are the inputs that belong in the output.
	written []string
}{
	{name: "aws", example: "aws", written: []string{"http-proxy-password", "https-proxy-password"}},
	{name: "azure", example: "azure", file: azureFile, written: []string{"azure-secret"}},
	{
		name: "openstack", example: "openstack", file: cloudsFile,
		written: []string{"openstack-application-secret", "openstack-password", "openstack-token"},
	},
	{
		name: "baremetal", example: "baremetal",
		written: []string{"bmc-password", "bmc-password-variable", "bmc-user", "bmc-user-variable", "ipsec-key"},
		replace: []string{"198.51.100.10/redfish/v1/Systems/1\n", `198.51.100.10/redfish/v1/Systems/1
        username: <bmc-user>
        password: <bmc-password>
      networkConfig:
        interfaces:
        - libreswan:
            psk: <ipsec-key>
`},
	},
	{name: "nutanix variables", example: "nutanix", written: []string{"prism-password-variable", "prism-user-variable"}},
	{
		name: "nutanix config", example: "nutanix", written: []string{"prism-password", "prism-user"},
		replace: []string{"    prismCentral:\n", "    prismCentral:\n      username: <prism-user>\n      password: <prism-password>\n"},
	},
	{name: "vsphere variables", example: "vsphere", written: []string{"vcenter-password-variable", "vcenter-user-variable"}},
	{
		name: "vsphere config", example: "vsphere", written: []string{"vcenter-password", "vcenter-user"},
		replace: []string{"      datacenters:", "      user: <vcenter-user>\n      password: <vcenter-password>\n      datacenters:"},
	},
	{
		name: "vsphere deprecated fields", example: "vsphere", written: []string{"vcenter-password", "vcenter-user"},
		replace: []string{
			"    vcenters:\n    - server: vcenter.example.com\n      datacenters: [lab]\n",
			"    vCenter: vcenter.example.com\n    username: <vcenter-user>\n    password: <vcenter-password>\n    datacenter: lab\n",
		},
	},
}

// A leakTest is a user with a secret in every input, and a config in ~/prod, outside Git.
type leakTest struct {
	*sandbox.Sandbox
	markers markers
	// template is the config, with a placeholder for each secret.
	template string
	file     string
	written  []string
}

func eachSecretInput(t *testing.T, test func(*leakTest)) {
	t.Helper()
	for _, input := range secretInputs {
		t.Run(input.name, func(t *testing.T) {
			t.Parallel()
			l := &leakTest{Sandbox: sandbox.New(t), markers: markers{}, file: input.file, written: input.written}
			l.Copy(sandbox.Repo("examples/"+input.example), "~/prod")
			l.Write(settingsIn("~/prod"), `release: "4.18"`) // the last in which a cloud tolerates fencing
			edits := strings.NewReplacer(append([]string{"controlPlane:\n", commonSecrets}, input.replace...)...)
			l.template = edits.Replace(l.Read(configIn("~/prod")))
			wantText(t, l.template, "<pull-secret>")
			l.changeSecrets()
			test(l)
		})
	}
}

func (l *leakTest) changeSecrets() {
	l.Write(configIn("~/prod"), l.markers.fill(l.template))
	logIn(l.Sandbox, l.markers)
}

// run runs capigen, and fails the test if it prints a secret.
func (l *leakTest) run(status int, args string) sandbox.Output {
	l.T.Helper()
	out := l.Shell(status, "capigen --verbose "+args)
	l.markers.wantNone(l.T, "capigen "+args, out.Stdout+"\n"+out.Stderr)
	return out
}

// report runs every command that reports on a config, in every format.
func (l *leakTest) report(config string) {
	l.T.Helper()
	for _, command := range []string{
		"validate --format text", "validate --format json", "validate --format github", "validate --lenient",
		"diff -o out --format text", "diff -o out --format markdown", "diff -o out --format json",
	} {
		if out := l.run(sandbox.AnyStatus, command+" "+config); !strings.Contains(out.Stderr, "called provider") {
			l.T.Errorf("capigen %s did not get as far as the provider:\n%s", command, out.Stderr)
		}
	}
}

// commit commits all that Git will take, and looks for secrets in the history.
func (l *leakTest) commit() {
	l.T.Helper()
	l.Shell(0, "git init && git add . && git commit --allow-empty -m Generate")
	history := l.Git("log", "--patch", "--text")
	wantText(l.T, history, "/.capigen-state.json")
	l.markers.wantNone(l.T, "Git", history)
}

func TestSecretsStayInPrivateFiles(t *testing.T) {
	t.Parallel()
	eachSecretInput(t, func(l *leakTest) {
		t := l.T
		l.report("~/prod") // every object is new
		l.run(0, "generate ~/prod -o out")
		l.commit()

		var written []string
		for name, text := range l.Files("out") {
			inputs := l.markers.in(text)
			if written = append(written, inputs...); len(inputs) > 0 && !isPrivate(l.Sandbox, "out/"+name) {
				t.Errorf("%s holds %q, and others can read it", name, inputs)
			}
		}
		slices.Sort(written)
		wantEqual(t, "the secrets in the output", slices.Compact(written), l.written)

		stream := l.Capigen(0, "generate", l.Path("~/prod"))
		l.markers.wantNone(t, "the stream", stream.Stdout+stream.Stderr)

		l.changeSecrets()
		wantText(t, l.run(1, "diff ~/prod -o out").Stdout, "# changed: ")
		l.report("~/prod")
		l.run(0, "generate ~/prod -o out --secrets omit")
		l.commit()

		// The old objects go away with their secrets, and the new ones have no proxy.
		l.Edit(configIn("~/prod"), "proxy", nil)
		l.report("~/prod --secrets include")
		l.report("~/prod --secrets include --infra-id other-bcdfg")
		l.run(0, "generate ~/prod -o out --secrets include")
		l.commit()
	})
}

// mistakes replace a line that holds a secret. The variables are the groups of [secretLine].
var mistakes = map[string]string{
	"misspelt key":         "${indent}${key}d: $value",
	"key missing a letter": "${indent}${head}${tail}: $value",
	"repeated key":         "$indent$key: $value\n$indent$key: $value",
	"no colon":             "$indent$key $value",
	"no space":             "$indent$key:$value",
	"equals sign":          "$indent$key=$value",
	"tab":                  "\t$key: $value",
	"indented too far":     "$indent  $key: $value",
	"not indented":         "$key: $value",
	"in a list":            "$indent$key: [$value]",
	"in a list below":      "$indent$key:\n$indent- $value",
	"in a mapping":         "$indent$key: {$value}",
	"open quote":           "$indent$key: \"$value",
	"open bracket":         "$indent$key: [$value",
	"bad escape":           "$indent$key: \"\\q$value\"",
	"starts with a star":   "$indent$key: *$value",
	"starts with a bang":   "$indent$key: !$value",
	"starts with an at":    "$indent$key: @$value",
	"starts with a bar":    "$indent$key: |$value",
	"has a colon":          "$indent$key: $value: x",
	"has more after it":    "$indent$key: $value %zz",
	"control character":    "$indent$key: $value\x01",
	"wrapped":              "$indent$key:\n$indent$value",
	"block, badly ended":   "$indent$key: |\n$indent    x\n$indent  $value",
	"old one in a comment": "$indent$key: [] # $value",
	"bad line before":      "${indent}oops\n$indent$key: $value",
	"open quote before":    "${indent}oops: \"\n$indent$key: $value",
	"bad line after":       "$indent$key: $value\n$indent]",
	"unknown key after":    "$indent$key: $value\n${indent}oops: 1",
}

var secretLine = regexp.MustCompile(`^(?P<indent> *)(?P<key>(?P<head>"?\w\w)\w(?P<tail>\w*"?)): (?P<value>.*)`)

// withMistakes returns the text with each mistake at each of its secrets, by a name for that.
func (m markers) withMistakes(text string) map[string]string {
	texts, lines := map[string]string{}, strings.Split(text, "\n")
	for i, line := range lines {
		for name, mistake := range mistakes {
			if inputs := m.in(line); len(inputs) > 0 {
				wrong := slices.Clone(lines)
				wrong[i] = secretLine.ReplaceAllString(line, mistake)
				texts[fmt.Sprintf("%s/%s", inputs[0], name)] = strings.Join(wrong, "\n")
			}
		}
	}
	return texts
}

func TestMistakesShowNoSecret(t *testing.T) {
	t.Parallel()
	eachSecretInput(t, func(l *leakTest) {
		t := l.T
		for name, config := range l.markers.withMistakes(l.Read(configIn("~/prod"))) {
			l.Copy("~/prod", "~/fleet/"+name)
			l.Write(configIn("~/fleet/"+name), config)
		}
		// As JSON, all secrets are on the line of any mistake.
		l.Copy("~/prod", "~/fleet/one line")
		config := l.ReadYAML(configIn("~/prod"))
		config.Set("controlPlane.replicas", "three")
		l.WriteJSON(configIn("~/fleet/one line"), config)

		l.report("-R ~/fleet")
		out := l.run(1, "generate -R ~/fleet -o out")
		wantText(t, out.Stderr,
			"pull-secret/open quote/install-config.yaml:", "fencing-password/misspelt key/install-config.yaml:", "one line/install-config.yaml:1:")
		if l.file != "" {
			l.makeMistakesInCredentials()
		}
		l.commit()
	})
}

func (l *leakTest) makeMistakesInCredentials() {
	l.T.Helper()
	refused := 0
	for name, text := range l.markers.withMistakes(l.Read(l.file)) {
		l.Write(l.file, text)
		out := l.Capigen(sandbox.AnyStatus, "generate", l.Path("~/prod"), "-o", "out", "--verbose")
		l.markers.wantNone(l.T, name, out.Stderr)
		if out.Status == 1 {
			refused++
		}
	}
	if refused == 0 {
		l.T.Errorf("no mistake in %s was refused", l.file)
	}
}
