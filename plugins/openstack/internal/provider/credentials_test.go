package provider_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.yaml.in/yaml/v4"

	"github.com/capigen/capigen/sdk/sdktest"
)

const (
	password = "s3cr3t-marker"
	login    = "auth: {auth_url: https://keystone.example.com, password: " + password + "}"
)

type files map[string]string

func cloudsFile(entry string) string { return "clouds: {test: {" + entry + "}}" }

// withFiles returns an input that wants the Secret of the cloud "test", from a
// working directory with those files and a home directory in it.
func withFiles(t *testing.T, files files, environ ...string) sdktest.Input {
	t.Helper()
	in := serve(t).Input(t, cluster{})
	in.OmitSecrets, in.WorkingDir = false, t.TempDir()
	in.Environ = append([]string{"OS_CLOUD=test", "HOME=" + filepath.Join(in.WorkingDir, "home")}, environ...)
	for name, content := range files {
		path := filepath.Join(in.WorkingDir, strings.Replace(name, "~", "home/.config/openstack", 1))
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return in
}

func secretData(t *testing.T, result sdktest.Result) map[string][]byte {
	t.Helper()
	var data map[string][]byte
	if err := json.Unmarshal([]byte(result.Object(t, "Secret", "").Field("data")), &data); err != nil {
		t.Fatal(err)
	}
	return data
}

func parseYAML(t *testing.T, text string) (value any) {
	t.Helper()
	if err := yaml.Load([]byte(text), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

// wantSaid wants the parts in the diagnostics, and the password in none.
func wantSaid(t *testing.T, result sdktest.Result, parts ...string) {
	t.Helper()
	sdktest.WantText(t, result.Stderr(), parts...)
	if strings.Contains(result.Stderr(), password) {
		t.Errorf("the password is shown:\n%s", result.Stderr())
	}
}

func TestSecretEntry(t *testing.T) {
	t.Parallel()
	h := serve(t)
	region := func(name string) string { return cloudsFile("region_name: " + name) }
	for name, c := range map[string]struct {
		files files
		env   string
		want  string
	}{
		"values as typed": {
			files: files{
				"clouds.yaml": cloudsFile(
					`identity_api_version: 3, verify: no, Region_Name: x, auth_type: "", ` +
						`auth: {password: 0123, username: yes, project_id: 1e3, domain_id: 2001-01-01, token: ~, allow_reauth: on}`,
				),
			},
			want: `identity_api_version: "3", verify: false, ` +
				`auth: {password: "0123", username: "yes", project_id: "1e3", domain_id: "2001-01-01", allow_reauth: true}`,
		},
		"anchors and merge keys": {
			files: files{
				"clouds.yaml": "base: &base {region_name: a, auth: &auth {username: &u me, password: old}}\n" +
					"clouds:\n  other: &o {<<: *base, auth: {<<: *auth, password: new, project_name: *u}}\n  test: *o\n",
			},
			want: "region_name: a, verify: true, auth: {username: me, password: new, project_name: me}",
		},
		"saved on Windows": {
			files: files{"clouds.yaml": "\ufeffclouds:\r\n  test:\r\n    region_name: a\r\n"},
			want:  "region_name: a, verify: true",
		},
		"three layers": {
			files: files{
				"clouds-public.yaml": "public-clouds: {vendor: {region_name: low, auth_type: low, verify: true, " +
					"auth: {auth_url: low, username: low}}}",
				"clouds.yaml":  cloudsFile("profile: vendor, region_name: mid, auth: {username: mid, password: mid}"),
				"~/secure.yml": cloudsFile(`region_name: "", verify: false, auth: {password: top}`),
			},
			want: "profile: vendor, region_name: mid, auth_type: low, verify: false, auth: {auth_url: low, username: mid, password: top}",
		},
		"interface": {files: files{"clouds.yaml": cloudsFile("interface: internal")}, want: "endpoint_type: internal, verify: true"},
		"interface and its rival": {
			files: files{"clouds.yaml": cloudsFile("interface: internal, endpoint_type: admin")},
			want:  "endpoint_type: admin, verify: true",
		},
		"regions": {
			files: files{"clouds.yaml": cloudsFile("region_name: b, regions: [1, {name: b, values: {interface: admin}}]")},
			want:  `region_name: b, verify: true, regions: ["1", {name: b, values: {interface: admin}}]`,
		},
		"the working directory first": {
			files: files{"clouds.yaml": region("here"), "~/clouds.yaml": region("home")},
			want:  "region_name: here, verify: true",
		},
		"any .yaml before a .yml": {
			files: files{"clouds.yml": region("here"), "~/clouds.yaml": region("home")},
			want:  "region_name: home, verify: true",
		},
		"no secure.yaml beside a named file": {
			files: files{"clouds.yaml": region("here"), "x/mine": region("named"), "x/secure.yaml": region("secure")},
			env:   "OS_CLIENT_CONFIG_FILE=x/mine",
			want:  "region_name: named, verify: true",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			got := secretData(t, h.Generate(t, withFiles(t, c.files, c.env, "OS_REGION_NAME=ignored")))["clouds.yaml"]
			if diff := cmp.Diff(parseYAML(t, "clouds: {openstack: {"+c.want+"}}"), parseYAML(t, string(got))); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func TestSecretCarriesTheCA(t *testing.T) {
	t.Parallel()
	const ca = "any\r\nbytes\xff"
	in := withFiles(t, files{"~/clouds.yaml": cloudsFile("cacert: ca.pem, " + login), "ca.pem": ca})
	data := secretData(t, serve(t).Generate(t, in))
	if string(data["cacert"]) != ca || !strings.Contains(string(data["clouds.yaml"]), `cacert: "/etc/certs/cacert"`) {
		t.Errorf("got %q", data)
	}
}

func TestUnusableFiles(t *testing.T) {
	t.Parallel()
	h := serve(t)
	many := func(item string) string { return "[" + strings.Repeat(item+",", 200) + "]\n" }
	bomb := "a: &a " + many("x") + "b: &b " + many("*a") + "c: " + many("*b")
	for name, c := range map[string]struct {
		files     files
		env, want string
	}{
		"a named file is missing": {
			files{"clouds.yaml": cloudsFile(login)},
			"OS_CLIENT_CONFIG_FILE=gone.yaml",
			"gone.yaml, which does not exist",
		},
		"a directory":   {files{"clouds.yaml/x": ""}, "", "not a regular file"},
		"an empty file": {files{"clouds.yaml": ""}, "", `nothing under the key "clouds"`},
		"another cloud": {files{"clouds.yaml": "clouds: {Test: {}, prod: {}}"}, "", "it has Test, prod"},
		"another profile": {
			files{"clouds.yaml": cloudsFile("cloud: a"), "clouds-public.yaml": "public-clouds: {b: {}}"},
			"",
			`has no profile "a"`,
		},
		"no CA file":       {files{"clouds.yaml": cloudsFile("cacert: ca.pem")}, "", "cannot read the CA file"},
		"an empty CA file": {files{"clouds.yaml": cloudsFile("cacert: ca.pem"), "ca.pem": ""}, "", "ca.pem is empty"},
		"a password like an alias": {
			files{
				"clouds.yaml": cloudsFile(""),
				"secure.yaml": "\n" + cloudsFile("auth: {password: *"+password+"}"),
			}, "", "secure.yaml, line 2: not valid YAML",
		},
		"a password like a tag":  {files{"clouds.yaml": cloudsFile("auth: {password: !" + password + " }")}, "", "needs quotes"},
		"a password like a list": {files{"clouds.yaml": cloudsFile("auth: {password: [" + password + "]}")}, "", "password must be text"},
		"auth as text":           {files{"clouds.yaml": cloudsFile("auth: " + password)}, "", "auth must be a mapping"},
		"verify as text":         {files{"clouds.yaml": cloudsFile("verify: " + password)}, "", "verify must be true or false"},
		"regions as text":        {files{"clouds.yaml": cloudsFile("regions: one")}, "", "regions must be a list"},
		"a repeated key":         {files{"clouds.yaml": cloudsFile(login + ", " + login)}, "", "is repeated"},
		"an alias bomb":          {files{"clouds.yaml": bomb}, "", "clouds.yaml"},
		"an alias in itself":     {files{"clouds.yaml": "clouds: {test: &a {regions: [{values: *a}]}}"}, "", "clouds.yaml"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			in := withFiles(t, c.files, c.env)
			result := h.Generate(t, in)
			h.Want(t, result, "error $platform.cloud missing-credentials")
			wantSaid(t, result, c.want, "--secrets omit")

			in.CheckOnly = true
			h.Want(t, h.Generate(t, in), "warning $platform.cloud missing-credentials")
			in.CheckOnly, in.Only = false, sdktest.MachineAPI
			h.Want(t, h.Generate(t, in), "")
		})
	}
}

func TestDoubtfulEntries(t *testing.T) {
	t.Parallel()
	h := serve(t)
	for _, c := range []struct{ entry, code, want string }{
		{"auth: {token: t}", "cannot-work", "has no auth_url"},
		{"auth: {auth_url: u}", "cannot-work", "secure.yaml is searched for in"},
		{"key: k.pem, " + login, "risky-setting", "has cert or key"},
		{"auth: {auth_url: u, token: t, trust_id: " + password + "}", "not-as-written", `the key "trust_id"`},
		{"auth: {auth_url: u, password: ab," + password + "}", "not-as-written", "a key with no value"},
	} {
		t.Run(c.want, func(t *testing.T) {
			t.Parallel()
			in := withFiles(t, files{"clouds.yaml": cloudsFile(c.entry)})
			result := h.Generate(t, in)
			h.Want(t, result, "warning $platform.cloud "+c.code)
			in.CheckOnly = true
			h.Want(t, h.Generate(t, in), "warning $platform.cloud risky-setting")
			wantSaid(t, result, c.want)
		})
	}
}

func TestWhoChoosesTheCloud(t *testing.T) {
	t.Parallel()
	h := serve(t)
	in := withFiles(t, files{"clouds.yaml": "clouds: {test: {region_name: variable}, mine: {region_name: config}}"})
	if got := h.Generate(t, in).AccountSource; !strings.Contains(got, `cloud "test" of `+in.WorkingDir) {
		t.Errorf("got the account source %q, want the entry and its file", got)
	}

	in.Config = h.Input(t, cluster{Platform: "cloud: mine"}).Config
	result := h.Generate(t, in)
	if got := string(secretData(t, result)["clouds.yaml"]); !strings.Contains(got, `"config"`) || result.AccountSource != "" {
		t.Errorf("got the account source %q and\n%s\nwant none, and the config's cloud", result.AccountSource, got)
	}
}
