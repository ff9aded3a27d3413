package provider_test

import (
	"encoding/base64"
	"fmt"
	"strings"
	"testing"

	"github.com/capigen/capigen/sdk/sdktest"
)

func encoded(text string) string {
	return fmt.Sprintf("%q", base64.StdEncoding.EncodeToString([]byte(text)))
}

func TestLoginSources(t *testing.T) {
	t.Parallel()
	h := harness(t)
	in := h.Input(t, cluster{Platform: hosts(
		host(0, "bmc: {address: bmc0, password: written}"), host(1, "name: rack-1.a"), host(2, ""),
	)})
	in.Environ = []string{
		"BMC_USERNAME=all", "BMC_PASSWORD=shared",
		"BMC_PASSWORD_H0=unused", "BMC_PASSWORD_RACK_1_A=own", "BMC_USERNAME_H2=own", "BMC_PASSWORD_H2=",
	}
	result := h.Generate(t, in)
	for i, want := range [][2]string{{"all", "written"}, {"all", "own"}, {"own", "shared"}} {
		secret := result.Object(t, "Secret", fmt.Sprint("bmc-secrets-", i))
		sdktest.WantField(t, secret, "data.username", encoded(want[0]))
		sdktest.WantField(t, secret, "data.password", encoded(want[1]))
	}
}

func TestLoginIsNeededOnlyForSecrets(t *testing.T) {
	t.Parallel()
	h := harness(t)
	for name, test := range map[string]struct {
		sdktest.Options
		want string
	}{
		"missing":          {want: "error $platform.hosts[2].bmc.password missing-credentials"},
		"only checking":    {sdktest.Options{CheckOnly: true}, "warning $platform.hosts[2].bmc.password missing-credentials"},
		"no Secrets":       {Options: sdktest.Options{OmitSecrets: true}},
		"only hosts":       {Options: sdktest.Options{Kinds: []string{"BareMetalHost"}}},
		"only Cluster API": {Options: sdktest.Options{Only: sdktest.ClusterAPI}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			in := h.Input(t, cluster{})
			test.Environ = []string{"BMC_USERNAME=u", "BMC_PASSWORD_H0=p", "BMC_PASSWORD_H1=p"}
			in.Options = test.Options
			result := h.Generate(t, in)
			h.Want(t, result, test.want)
			if test.want != "" {
				sdktest.WantText(t, result.Stderr(), "BMC_PASSWORD_H2 nor BMC_PASSWORD is")
			}
		})
	}
}

func TestHostsDoNotShareTheirOwnVariable(t *testing.T) {
	t.Parallel()
	h := harness(t)
	generate := func(keys string, environ ...string) sdktest.Result {
		in := h.Input(t, cluster{Platform: hosts(host(0, "name: a-1"), host(1, ""), host(2, "name: a.1, "+keys))})
		in.Environ = append(in.Environ, environ...)
		return h.Generate(t, in)
	}
	h.Want(t, generate(""), "")
	h.Want(t, generate("", "BMC_PASSWORD_A_1=p"), "error $platform.hosts[2].bmc.password conflict")
	h.Want(t, generate("bmc: {address: bmc2, password: written}", "BMC_PASSWORD_A_1=p"), "")
}

func TestSecretsAreNeverShown(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]cluster{
		"login":                 withHost("name: H, bmc: {address: 'x://y', username: hush-1, password: hush-2}"),
		"login in a URL":        withBMC("ipmi://admin:hush-1@192.0.2.1"),
		"login with no scheme":  withBMC("admin:hush-1@192.0.2.1"),
		"login in an image URL": withPlatform("clusterOSImage: 'https://admin:hush-1@example.com/image'"),
		"key beside a bad mtu":  withHost("networkConfig: {interfaces: [{mtu: big, libreswan: {psk: hush-1}}]}"),
		"key in text":           withHost("networkConfig: 'psk: hush-1'"),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			result := harness(t).Run(t, c)
			if shown := result.Stderr(); !result.Refused() || strings.Contains(shown, "hush") {
				t.Errorf("want a refusal that shows no secret, got\n%s", shown)
			}
		})
	}
}
