package filehash

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func later() time.Time { return time.Now().Add(time.Hour) }

func digestOf(content string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(content))) }

func write(t *testing.T, path, content string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func wantSum(t *testing.T, c Cache, path, content string) {
	t.Helper()
	if got, err := c.Sum(path); err != nil || got != digestOf(content) {
		t.Fatalf("Sum = %s, %v; want the digest of %q", got, err, content)
	}
}

func entries(c Cache) []string {
	paths, _ := filepath.Glob(filepath.Join(c.dir, "*"))
	return paths
}

func TestAnUnchangedFileIsNotReadAgain(t *testing.T) {
	c := Cache{t.TempDir(), later}
	path := write(t, filepath.Join(t.TempDir(), "file"), "one")
	wantSum(t, c, path, "one")

	entry := entries(c)[0]
	remembered, _ := os.ReadFile(entry)
	write(t, entry, strings.Replace(string(remembered), digestOf("one"), digestOf("planted"), 1))
	wantSum(t, c, path, "planted")

	write(t, entry, string(remembered[:len(remembered)-1]))
	wantSum(t, c, path, "one")
}

func TestAChangeThatKeepsSizeAndMtimeIsSeen(t *testing.T) {
	c := Cache{t.TempDir(), later}
	path := write(t, filepath.Join(t.TempDir(), "file"), "one")
	backdate := func() {
		if err := os.Chtimes(path, time.Time{}, time.Unix(1e9, 0)); err != nil {
			t.Fatal(err)
		}
	}
	backdate()
	wantSum(t, c, path, "one")

	// The cache's clock is ahead, so wait for the file system's to tick.
	tick := func() time.Time {
		info, _ := os.Stat(write(t, path+".clock", "x"))
		return info.ModTime()
	}
	for began := tick(); !tick().After(began); {
		time.Sleep(time.Millisecond)
	}
	write(t, path, "two")
	backdate()
	wantSum(t, c, path, "two")
}

func TestAFileThatWasJustWrittenIsNotRemembered(t *testing.T) {
	began := time.Now()
	c := Cache{t.TempDir(), func() time.Time { return began }}
	wantSum(t, c, write(t, filepath.Join(t.TempDir(), "file"), "one"), "one")
	if got := entries(c); len(got) > 0 {
		t.Errorf("remembered %q", got)
	}
}

func TestACacheThatCannotBeUsedIsNoError(t *testing.T) {
	path := write(t, filepath.Join(t.TempDir(), "file"), "one")
	for _, dir := range []string{"", filepath.Join(path, "under-a-file")} {
		wantSum(t, Cache{dir, later}, path, "one")
	}
}
