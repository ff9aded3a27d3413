package provider_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/nutanix-cloud-native/prism-go-client/environment/credentials"

	"github.com/capigen/capigen/sdk/sdktest"
)

const noLogin = "prismCentral: {" + endpoint + "}"

func TestWhenALoginIsNeeded(t *testing.T) {
	t.Parallel()
	without := func(options sdktest.Options) cluster { return cluster{Platform: noLogin, Options: options} }
	const missing = "error $central.username missing-credentials; error $central.password missing-credentials"
	serve(t).Check(t, map[string]sdktest.Case{
		"for the Secret":   {without(sdktest.Options{}), missing},
		"only checking":    {without(sdktest.Options{CheckOnly: true}), strings.ReplaceAll(missing, "error", "warning")},
		"no Secrets":       {without(sdktest.Options{OmitSecrets: true}), ""},
		"only Machine API": {without(sdktest.Options{Only: sdktest.MachineAPI}), ""},
	})
}

func TestNutanixsOwnLibraryReadsTheSecret(t *testing.T) {
	t.Parallel()
	const awkward = "a\\b \"c\" <&> %s\tä"
	h := serve(t).With(cluster{Options: sdktest.Options{Environ: []string{"NUTANIX_USER=variable", "NUTANIX_PASSWORD=" + awkward}}})
	for name, c := range map[string]struct {
		in                       cluster
		user, password, contains string
	}{
		"the config wins": {cluster{}, "admin", "s3cr3t", "[{\n\t\t\"type\""},
		"from variables":  {cluster{Platform: noLogin, Release: "4.20"}, "variable", awkward, "[{\n        \"type\""},
		"one of each":     {cluster{Platform: "prismCentral: {username: own, " + endpoint + "}"}, "own", awkward, `<&> %s\tä`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var text string
			if err := json.Unmarshal([]byte(h.Run(t, c.in).Object(t, "Secret", "").Field("stringData.credentials")), &text); err != nil {
				t.Fatal(err)
			}
			sdktest.WantText(t, text, c.contains)
			login, err := credentials.ParseCredentials([]byte(text))
			if err != nil || login.Username != c.user || login.Password != c.password {
				t.Errorf("got %+v and the error %v, want %q and %q", login, err, c.user, c.password)
			}
		})
	}
}

func TestLoginIsNeverShown(t *testing.T) {
	t.Parallel()
	c := cluster{Platform: "prismCentral: {username: hush1, password: hush2, endpoint: {address: 'https://hush1:hush2@pc', port: 0}}"}
	result := serve(t).Run(t, c)
	if shown := result.Stderr(); !result.Refused() || strings.Contains(shown, "hush") {
		t.Errorf("want a refusal that shows no login, got\n%s", shown)
	}
}
