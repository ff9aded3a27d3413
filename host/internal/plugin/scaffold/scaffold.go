// Package scaffold writes a new provider's Go module.
package scaffold

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"text/template"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/input/inputfile"
	"github.com/capigen/capigen/host/internal/plugin/locate"
	"github.com/capigen/capigen/sdk/providerv1"
)

const (
	sdkModule  = "github.com/capigen/capigen/sdk"
	kubeModule = sdkModule + "/kube"
	// sdkVersion is the one that the templates are written for.
	sdkVersion = "v0.3.0"
)

//go:embed all:template
var templates embed.FS

// The layouts of a module, each a directory of templates.
const (
	// Minimal is one file, with no Kubernetes library.
	Minimal = "minimal"
	// Standard is that of capigen's own providers, with sdk/kube.
	Standard = "standard"
)

// A Module is a provider to be written.
type Module struct {
	// Name is the platform's.
	Name string
	// Path is the Go module's.
	Path string
	// Layout is [Minimal] or [Standard].
	Layout string

	// replacements has the directories of local modules, by module path.
	replacements map[string]string
	// sums is the local modules' go.sum, which spares Go the checksum database.
	sums []byte
}

// New returns the module of the provider of that name. The path may be empty.
func New(name, modulePath, layout string) (*Module, error) {
	if !providerv1.IsName(name) {
		return nil, fmt.Errorf(`%q cannot name a provider: use up to 63 lowercase letters, digits and "-", with a letter first`, name)
	}
	m := &Module{Name: name, Layout: layout}
	m.Path = cmp.Or(modulePath, "example.com/"+m.Binary())
	return m, module.CheckImportPath(m.Path)
}

// UseSDK makes the module build with the SDK in dir, which is a checkout of capigen
// or its sdk directory, and with the sdk/kube beside it.
func (m *Module) UseSDK(dir string) error {
	abs, err := inputfile.Abs(dir)
	if err != nil {
		return err
	}
	for _, sdk := range []string{abs, filepath.Join(abs, "sdk")} {
		if !holdsModule(sdk, sdkModule) {
			continue
		}
		m.replacements = map[string]string{sdkModule: sdk}
		if kube := filepath.Join(sdk, "kube"); holdsModule(kube, kubeModule) {
			m.replacements[kubeModule] = kube
		}
		for _, local := range m.replacements {
			sums, _ := os.ReadFile(filepath.Join(local, "go.sum")) // Go finds the sums without it, too
			m.sums = append(m.sums, sums...)
		}
		return nil
	}
	return fmt.Errorf("%s does not hold the module %s: name a checkout of capigen, or its sdk directory", dir, sdkModule)
}

func holdsModule(dir, modulePath string) bool {
	data, err := os.ReadFile(filepath.Join(dir, "go.mod"))
	return err == nil && modfile.ModulePath(data) == modulePath
}

// Binary returns the name of the provider's program.
func (m *Module) Binary() string { return locate.Prefix + m.Name }

// Build returns the command that builds it.
func (m *Module) Build() string {
	if m.Layout == Standard {
		return "go build ./cmd/" + m.Binary()
	}
	if path.Base(m.Path) == m.Binary() {
		return "go build"
	}
	return "go build -o " + m.Binary()
}

// Variable returns the start of its variables' names: ACME_CLOUD for acme-cloud.
func (m *Module) Variable() string { return strings.ToUpper(strings.ReplaceAll(m.Name, "-", "_")) }

// Kind returns the start of its objects' kinds: AcmeCloud for acme-cloud.
func (m *Module) Kind() string {
	var kind strings.Builder
	for word := range strings.FieldsFuncSeq(m.Name, func(r rune) bool { return r == '-' }) {
		kind.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	return kind.String()
}

// Write writes the module's files into dir. If any of them exists it writes none,
// and the error is [fs.ErrExist].
func (m *Module) Write(dir string) error {
	files, err := m.files()
	if err != nil {
		return err
	}
	names := slices.Sorted(maps.Keys(files))
	for _, name := range names {
		if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
			return fmt.Errorf("%s: %w", filepath.Join(dir, name), fs.ErrExist)
		}
	}
	for i, name := range names {
		if err := create(filepath.Join(dir, name), files[name]); err != nil {
			for _, written := range names[:i] { // or they would be in the way of the next try
				_ = os.Remove(filepath.Join(dir, written))
			}
			return err
		}
	}
	return nil
}

func (m *Module) files() (map[string][]byte, error) {
	goMod := fmt.Appendf(nil, "module %s\n\ngo 1.26.0\n\nrequire %s %s\n", m.Path, sdkModule, sdkVersion)
	if m.Layout == Standard { // which pins the Kubernetes libraries, where tidy would take the latest
		goMod = fmt.Appendf(goMod, "\nrequire %s %s\n", kubeModule, sdkVersion)
	}
	for _, replaced := range slices.Sorted(maps.Keys(m.replacements)) {
		goMod = fmt.Appendf(goMod, "\nreplace %s => %s\n", replaced, modfile.AutoQuote(m.replacements[replaced]))
	}
	files := map[string][]byte{"go.mod": goMod, "go.sum": m.sums}
	root := "template/" + m.Layout
	return files, fs.WalkDir(templates, root, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		t, err := template.ParseFS(templates, name)
		if err != nil {
			return err
		}
		var content bytes.Buffer
		err = t.Execute(&content, m)
		name = strings.TrimSuffix(strings.TrimPrefix(name, root+"/"), ".tmpl")
		files[strings.Replace(name, "BINARY", m.Binary(), 1)] = content.Bytes()
		return err
	})
}

//nolint:gosec // the umask applies, as for any source file of the user's
func create(name string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	f, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = f.Write(content)
	if err = errors.Join(err, f.Close()); err != nil {
		_ = os.Remove(name)
	}
	return err
}

// Tidy completes go.mod and go.sum in dir, so that the module builds at once.
func Tidy(ctx context.Context, dir string) error {
	cmd := exec.CommandContext(ctx, "go", "mod", "tidy")
	cmd.Dir = dir
	output, err := cmd.CombinedOutput()
	switch {
	case err == nil:
		return nil
	case errors.Is(err, exec.ErrNotFound):
		return fmt.Errorf("the files are written, but Go is not on PATH: install Go 1.26 or later, then run `go mod tidy` in %s", dir)
	}
	lines := slices.DeleteFunc(strings.Split(string(output), "\n"), func(line string) bool {
		return line == "" || strings.HasPrefix(line, "go: downloading ")
	})
	const shown = 8 // Go repeats one cause for every import
	err = fmt.Errorf("the files are written, but `go mod tidy` failed: %w\n%s", err, strings.Join(lines[:min(len(lines), shown)], "\n"))
	return diag.WithHint(err, "it needs Go 1.26 or later, and the network or a module proxy (GOPROXY); then run it again in "+dir+
		"\nto build with a checkout of capigen instead of the released SDK, start again with --sdk")
}
