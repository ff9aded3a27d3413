package manifest_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/host/internal/yamltext"
)

func TestMasked(t *testing.T) {
	t.Parallel()
	read := func(kind, body string, sensitive ...string) *manifest.Object {
		o, err := manifest.Read("a/b.yaml", []byte("apiVersion: v1\nkind: "+kind+"\nmetadata: {name: x}\n"+body))
		if err != nil {
			t.Fatal(err)
		}
		o.Sensitive = sensitive
		return o
	}
	head := func(kind string) string { return "kind: " + kind + "\nmetadata:\n  name: x\n" }

	before, after := manifest.Masked(read("Secret", "data: {same: s, changed: old, gone: g}"),
		read("Secret", "data: {same: s, changed: new, added: a}"))
	want := "apiVersion: v1\ndata:\n  changed: \"*** (before)\"\n  gone: \"***\"\n  same: \"***\"\n" + head("Secret") +
		"apiVersion: v1\ndata:\n  added: \"***\"\n  changed: \"*** (after)\"\n  same: \"***\"\n" + head("Secret")
	if diff := cmp.Diff(want, string(yamltext.Append(yamltext.Of(before), after))); diff != "" {
		t.Error(diff)
	}

	before, after = manifest.Masked(read("K", "spec: {token: old, url: 'http://u:p@h'}"), read("K", "spec: {token: [new]}", "spec.token"))
	want = "apiVersion: v1\n" + head("K") + "spec:\n  token: \"*** (before)\"\n  url: http://***@h\n" +
		"apiVersion: v1\n" + head("K") + "spec:\n  token: \"*** (after)\"\n"
	if diff := cmp.Diff(want, string(yamltext.Append(yamltext.Of(before), after))); diff != "" {
		t.Error(diff)
	}
}

func TestMaskLogins(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"http://u:p@h:80/a":                     "http://***@h:80/a",
		"https://token@h":                       "https://***@h",
		"http://u:p/a@ss/word@h":                "http://***@h",
		"https://h/a,http://u:p@h b":            "https://h/a,http://***@h b",
		"https://h/users/@me?mail=a@b":          "https://h/users/@me?mail=a@b",
		"docker://h/a/img@sha256:00":            "docker://h/a/img@sha256:00",
		"docker://h:5000/a/img:tag@sha256:00":   "docker://h:5000/a/img:tag@sha256:00",
		"docker://u:p@h:5000/a/img@sha256:00 x": "docker://***@h:5000/a/img@sha256:00 x",
	} {
		if got := manifest.MaskLogins(text); got != want {
			t.Errorf("%s became %s, want %s", text, got, want)
		}
	}
}
