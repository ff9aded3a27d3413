package locate

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/capigen/capigen/host/internal/plugin/lockfile"
)

func TestAPluginFolderThatAPinPassesOverIsNotedOnce(t *testing.T) {
	project, rebuilt, pinned := t.TempDir(), t.TempDir(), t.TempDir()
	for _, name := range []string{PathVariable, "PATH", "HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"} {
		t.Setenv(name, "")
	}
	for path, content := range map[string]string{
		filepath.Join(rebuilt, Prefix+"acme"): "rebuilt",
		filepath.Join(pinned, Prefix+"acme"):  "pinned",
		filepath.Join(project, lockfile.FileName): fmt.Sprintf("{version: 1, providers: {acme: {version: 1.0.0, sha256: {%s: %x}}}}",
			lockfile.ThisSystem, sha256.Sum256([]byte("pinned"))),
	} {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}

	var notes []string
	f := NewFinder([]string{rebuilt, pinned})
	f.Note = func(format string, args ...any) { notes = append(notes, fmt.Sprintf(format, args...)) }
	for range 2 {
		if got, err := f.Find("acme", project); err != nil || filepath.Dir(got.Path) != pinned {
			t.Fatalf("Find = %v, %v; want the one in %s", got, err, pinned)
		}
	}
	if len(notes) != 1 || !strings.HasPrefix(notes[0], filepath.Join(rebuilt, Prefix+"acme")+" is not used") {
		t.Errorf("notes = %q, want one about the rebuilt binary", notes)
	}
}
