package engine_test

import (
	"strings"
	"testing"

	"github.com/capigen/capigen/sdk/sdktest"
)

func TestAPlaceholderIsNamedOnce(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"    zones: [a, <zone b>]":                 "warning platform.echo.zones[1]",
		"    zones: ['x-{{ zone }}']":              "warning platform.echo.zones[0]",
		"    tags:\n      ${KEY}: a":               `warning platform.echo.tags["${KEY}"]`,
		"    password: ${PASSWORD}":                "warning platform.echo.password",
		"    count: ${COUNT}":                      "error platform.echo.count",
		"    mode: <mode>":                         "error platform.echo.mode",
		"    logins: ${LOGINS}":                    "error platform.echo.logins",
		"sshKey: ${SSH_KEY}":                       "error sshKey",
		"pullSecret: '{{ secret }}'":               "error pullSecret",
		"proxy: {httpProxy: 'http://<ip>:<port>'}": "error proxy.httpProxy",
		"networking: {serviceNetwork: [<cidr>]}":   "error networking.serviceNetwork[0]",
		// The provider's error gives way to its cause.
		"    zones: [<zone>]\n    blame: [platform, echo, zones, 0]": "error platform.echo.zones[0]",

		"fips: {{ fips }}":                       "error ",
		"sshKey: {{ a }} {{ b }}":                "error ",
		"{% if fips %}\nfips: true\n{% endif %}": "error ",
		"${PROXY}\nfips: true":                   "error ",
		"    zones: [${ZONE}]":                   "error ",
	} {
		t.Run(text, func(t *testing.T) {
			t.Parallel()
			run(t, base+text+"\n").WantFindings(t, want+" placeholder")
		})
	}
}

func TestWhatIsNoPlaceholder(t *testing.T) {
	t.Parallel()
	for _, text := range []string{"    password: a<bc>d", "    zones: ['me <me@example.com>', 'a < b > c', '{a}']", "# ${NAME}"} {
		run(t, base+text+"\n").WantFindings(t)
	}
	if got := run(t, base+"    password: ${XYZZY}\n").Stderr(); strings.Contains(got, "XYZZY") {
		t.Errorf("a secret is shown:\n%s", got)
	}
}

func TestAHintSaysWhereThingsBelong(t *testing.T) {
	t.Parallel()
	const set = "apiVersion: machine.openshift.io/v1beta1\nkind: MachineSet\nmetadata: {name: a}\n"
	for config, want := range map[string]string{
		base + "controlPlane: {platform: {echo: {defaultMachinePlatform: {}}}}": "it belongs at platform.echo.defaultMachinePlatform",
		base + "    sshKey: a":                       "it belongs at sshKey",
		base + "networking: {replicas: 1}":           "controlPlane.replicas",
		base + "compute: [{name: infra}]":            "capigen.yaml",
		set:                                          "capigen import",
		set + "---\n" + set:                          "capigen import",
		"kind: List\nitems:\n- kind: MachineSet":     "capigen import",
		"kind: ConfigMap\ndata: {install-config: a}": "oc extract",
		"apiVersion: v1\nkind: Pod":                  "a Kubernetes object, not an install-config",
	} {
		result := run(t, config)
		if sdktest.WantText(t, result.Stderr(), want); len(result.Diagnostics) != 1 {
			t.Errorf("want one diagnostic:\n%s", result.Stderr())
		}
	}
}
