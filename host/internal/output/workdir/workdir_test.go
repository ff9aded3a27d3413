package workdir

import (
	"encoding/base64"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/capigen/capigen/host/internal/manifest"
)

func TestRelease(t *testing.T) {
	const channelFile, versionFile = "manifests/cvo-overrides.yaml", "openshift/openshift-install-manifests.yaml"
	for _, c := range []struct{ channel, version, want, file string }{
		{"", "", "", ""},
		{"channel: stable-4.20", "version: v4.19.3", "4.20", channelFile},
		{"channel: eus-4.18", "", "4.18", channelFile},
		{"channel: stable-4.9", "", "4.9", channelFile},
		{"channel: stable-5.0", "", "5.0", channelFile},
		{"channel: stable-4", "version: 4.21.0-okd-scos.1", "4.21", versionFile},
		{"clusterID: x", "version: v4.22.0", "4.22", versionFile},
		{"channel: stable-scos-4", "version: v1.4.22-pre", "", ""},
		{"channel: [stable-4.20]", "version: unreleased-master-4.20.1", "", ""},
		{"channel: 'stable", "version: v4.22.0", "error", channelFile},
	} {
		dir := t.TempDir()
		for name, text := range map[string]string{channelFile: "spec:\n  " + c.channel, versionFile: "data:\n  " + c.version} {
			if strings.HasSuffix(text, " ") {
				continue
			}
			if err := os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		version, file, err := Release(dir)
		release := version.String()
		if err != nil {
			release = "error"
		}
		if release != c.want || strings.TrimPrefix(file, dir+"/") != c.file {
			t.Errorf("%+v: got %q from %q, %v", c, release, file, err)
		}
	}
}

func TestDifferences(t *testing.T) {
	data := func(text string) string {
		return "data: {file: " + base64.StdEncoding.EncodeToString([]byte(text)) + "}"
	}
	for _, c := range []struct{ kind, installer, capigen, want string }{
		{"K", "status: {ready: false}, spec: {a: null, b: '', c: [], d: {e: {}}, f: 0}", "spec: {g: {h: ''}}", ""},
		{"K", "status: {address: a}", "status: {address: b}", `status.address: was "a", is now "b"`},
		{"K", "spec: {size: 120, type: big}", "spec: {size: 1000000, type: big}", "spec.size: was 120, is now 1000000"},
		{"K", "spec: {disk: {size: 1}}", "spec: {}", "spec.disk.size: was 1, is now absent"},
		{"K", "spec: {replicas: 0, public: false}", "", "spec.public: was false, is now absent; spec.replicas: was 0, is now absent"},
		{"K", "", "spec: {spotOptions: {}}", "spec.spotOptions: was absent, is now a mapping"},
		{"K", "labels: {a/b: ''}", "", `labels["a/b"]: was "", is now absent`},
		{"K", "rules: [{port: 1}]", "rules: [{port: 2}, {port: 3}]", "rules[0].port: was 1, is now 2; rules[1].port: was absent, is now 3"},
		{"K", "zones: [a]", "zones: []", "zones[0]: was set, is now absent"},
		{"K", "spec: {a: b}", "spec: [b]", "spec: was a mapping, is now a list of 1"},
		{"K", "proxy: 'http://u:hunter2@p'", "proxy: 'http://p'", `proxy: was set, is now "http://p"`},
		{"K", "token: hunter2", "", "token: was set, is now absent"},
		{"Secret", "stringData: {password: hunter2}", "stringData: {password: hunter3}", "stringData.password"},
		{"Secret", data("login:\n  a: b\n  c: ''\n"), data("# ours\nlogin:\n    a: 'b'\n"), ""},
		{"Secret", data("login:\n  hunter2: b\n"), data("login:\n  a: b\n"), "data.file"},
	} {
		read := func(metadata, fields string) *manifest.Object {
			text := "{apiVersion: v1, kind: " + c.kind + ", metadata: {name: a, " + metadata + "}, " + fields + "}"
			o, err := manifest.Read("cluster-api/a.yaml", []byte(text))
			if err != nil {
				t.Fatal(err)
			}
			return o
		}
		theirs, ours := read("creationTimestamp: null", c.installer), read("namespace: guests", c.capigen)
		lines := differences(ours, theirs.Root, ours.Root)
		if got := strings.Join(lines, "; "); got != c.want {
			t.Errorf("%s against %s:\n got %s\nwant %s", c.installer, c.capigen, got, c.want)
		}
	}
}
