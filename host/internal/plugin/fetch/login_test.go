package fetch

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"oras.land/oras-go/v2/registry"
	"oras.land/oras-go/v2/registry/remote/auth"
)

func TestKeyFor(t *testing.T) {
	for _, tt := range []struct{ repository, keys, want string }{
		{"r.example/a/b", "r.example r.example/a r.example/a/b", "r.example/a/b"},
		{"r.example/a/b", "r.example r.example/a r.example/a/b/c", "r.example/a"},
		{"r.example/a/b", "https://r.example r.example r.example/b", "r.example"},
		{"r.example/a/b", "https://r.example/v2/", "https://r.example/v2/"},
		{"r.example/ab", "r.example/a r.example:5000 r.example.com example", ""},
		{"r.example:5000/a", "r.example http://r.example:5000", "http://r.example:5000"},
		{"docker.io/a/b", "https://index.docker.io/v1/", "https://index.docker.io/v1/"},
		{"registry-1.docker.io/a/b", "docker.io", "docker.io"},
	} {
		file := authFile{Auths: map[string]json.RawMessage{}}
		for key := range strings.FieldsSeq(tt.keys) {
			file.Auths[key] = nil
		}
		repository, err := registry.ParseReference(tt.repository)
		if got := file.keyFor(repository); err != nil || got != tt.want {
			t.Errorf("%s among [%s]: got %q, %v; want %q", tt.repository, tt.keys, got, err, tt.want)
		}
	}
}

func TestCredentialIn(t *testing.T) {
	const good = `{"auths": {"r.example": {"auth": "bWU6YTpi", "email": "me@example.com"}, "other": {"auth": "?"}}}`
	entry := func(fields string) string { return `{"auths": {"r.example": {` + fields + `}}}` }
	me := auth.Credential{Username: "me", Password: "a:b"}
	for content, want := range map[string]struct {
		credential auth.Credential
		err        string
	}{
		good:                     {credential: me},
		"\ufeff" + good + "\r\n": {credential: me},
		entry(`"username": "me", "password": "a:b"`): {credential: me},
		entry(`"identitytoken": "t"`):                {credential: auth.Credential{RefreshToken: "t"}},
		entry(`"registrytoken": "t"`):                {credential: auth.Credential{AccessToken: "t"}},
		entry(""):                                    {},
		"\n":                                         {},
		entry(`"auth": "bm9jb2xvbg=="`):              {err: "its entry for r.example is malformed"},
		entry(`"auth": "me:a"`):                      {err: "its entry for r.example is malformed"},
		"auths: {}":                                  {err: "it is not a JSON file of logins"},
	} {
		path := filepath.Join(t.TempDir(), "auth.json")
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		got, err := credentialIn(t.Context(), path, registry.Reference{Registry: "r.example", Repository: "a"})
		if got != want.credential || fmt.Sprint(err) != cmp.Or(want.err, "<nil>") {
			t.Errorf("%s: got %+v, %v; want %+v", content, got, err, want)
		}
	}
}
