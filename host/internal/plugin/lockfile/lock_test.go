package lockfile_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/input/inputfile"
	"github.com/capigen/capigen/host/internal/plugin/lockfile"
)

const (
	digest = "0123456789012345678901234567890123456789012345678901234567890123"
	clean  = "version: 1\nproviders:\n  acme:\n    version: 1.10\n    source: a b\n    sha256:\n      linux/amd64: " + digest + "\n"
)

var pin = lockfile.Pin{Version: "1.10", Source: "a b", Digests: map[string]string{"linux/amd64": digest}}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, text string) (lockfile.File, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), lockfile.FileName)
	must(t, os.WriteFile(path, []byte(text), 0o600))
	return lockfile.Read(path)
}

func TestHoweverItIsSaved(t *testing.T) {
	crlf := strings.ReplaceAll(clean, "\n", "\r\n")
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(clean)
	for _, text := range []string{clean, crlf, "\ufeff" + clean, "\ufeff# comment\r\n" + crlf, little, big, "---\n" + clean + "---\n"} {
		if file, err := read(t, text); err != nil || !reflect.DeepEqual(file.Pins, map[string]lockfile.Pin{"acme": pin}) {
			t.Errorf("%q reads as %v, %v", text, file.Pins, err)
		}
	}
}

func TestBadLocks(t *testing.T) {
	edit := func(old, with string) string { return strings.Replace(clean, old, with, 1) }
	for text, want := range map[string]string{
		"":                                 `no line "version: 1"`,
		"version: 2\nproviders: [new]\n":   "format version 2, and this capigen knows only version 1\nupgrade capigen",
		"<<<<<<< HEAD\n" + clean:           "line ",
		clean + "---\n" + clean:            "more than one",
		clean + "  acme: {}\n":             `"acme" already defined`,
		clean + "    path: /bin/sh\n":      ": line 8: field path is unknown\n",
		clean + strings.Repeat("#", 1<<20): "1 MiB",
		edit("providers", "provider"):      "line 2",
		edit("acme", "../acme"):            "a name that no provider can have",
		edit("1.10", ""):                   "has no version",
		edit(digest, "abc"):                "not 64 digits",
		edit("linux/amd64: "+digest, ""):   "has no sha256",
	} {
		_, err := read(t, text)
		if got := fmt.Sprintf("%v\n%s", err, diag.Hint(err)); diag.Hint(err) == "" || !strings.Contains(got, want) ||
			strings.Count(got, "\n") != 1 {
			t.Errorf("%.200q gives %q, want two lines with %q", text, err, want)
		}
	}
}

func TestNearest(t *testing.T) {
	root, err := inputfile.RealPath(t.TempDir())
	must(t, err)
	t.Chdir(root)
	for _, dir := range []string{"repo/a/b", "repo/own", "repo/dangling", "repo/directory/capigen.lock", "none"} {
		must(t, os.MkdirAll(dir, 0o700))
	}
	must(t, os.WriteFile("repo/capigen.lock", nil, 0o600))
	must(t, os.WriteFile("repo/own/capigen.lock", nil, 0o600))
	must(t, os.Symlink("../repo/a", "none/link"))
	must(t, os.Symlink("gone", "repo/dangling/capigen.lock"))

	for dir, want := range map[string]string{
		"repo": "repo", "repo/a/b": "repo", root + "/repo/a": "repo", "repo/own": "repo/own", "none/link/b": "repo",
	} {
		if got, err := lockfile.Nearest(dir); err != nil || got != filepath.Join(root, want, lockfile.FileName) {
			t.Errorf("Nearest(%q) = %q, %v; want the one in %s", dir, got, err, want)
		}
	}
	if got, err := lockfile.Nearest("none"); got != "" || err != nil {
		t.Errorf("Nearest(none) = %q, %v", got, err)
	}
	for dir, want := range map[string]string{"repo/dangling": "broken symbolic link", "repo/directory": "not a regular file"} {
		path, err := lockfile.Nearest(dir)
		must(t, err)
		if _, err := lockfile.Read(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the lock in %s gives %v, want %q", dir, err, want)
		}
	}
}

func TestUpdatesTakeTurns(t *testing.T) {
	path := filepath.Join(t.TempDir(), lockfile.FileName)
	want := map[string]lockfile.Pin{}
	var updates sync.WaitGroup
	for i := range 30 {
		name := fmt.Sprint("p", i)
		want[name] = pin
		updates.Go(func() {
			if err := lockfile.Update(t.Context(), path, nil, func(pins map[string]lockfile.Pin) { pins[name] = pin }); err != nil {
				t.Error(err)
			}
		})
	}
	updates.Wait()
	if file, err := lockfile.Read(path); err != nil || !reflect.DeepEqual(file.Pins, want) {
		t.Errorf("the lock has %v, %v", file.Names(), err)
	}
}
