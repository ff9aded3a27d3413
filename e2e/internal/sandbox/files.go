package sandbox

import (
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/capigen/capigen/e2e/internal/object"
)

// Path returns a file's absolute path.
func (s *Sandbox) Path(name string) string {
	if inHome, ok := strings.CutPrefix(name, "~/"); ok {
		return filepath.Join(s.Home, inHome)
	}
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(s.Dir, name)
}

// Read returns a file's text.
func (s *Sandbox) Read(name string) string {
	s.T.Helper()
	text, err := os.ReadFile(s.Path(name))
	s.Must(err)
	return string(text)
}

// Write writes a file, in a directory that need not exist.
func (s *Sandbox) Write(name, text string) {
	s.T.Helper()
	path := s.Path(name)
	s.Must(os.MkdirAll(filepath.Dir(path), 0o700))
	s.Must(os.WriteFile(path, []byte(text), 0o600))
}

// Remove removes a file that must exist.
func (s *Sandbox) Remove(name string) {
	s.T.Helper()
	s.Must(os.Remove(s.Path(name)))
}

// Copy copies a directory.
func (s *Sandbox) Copy(from, to string) {
	s.T.Helper()
	s.Must(os.CopyFS(s.Path(to), os.DirFS(s.Path(from))))
}

// Files returns the text of every file under a directory, by its path from there.
func (s *Sandbox) Files(dir string) map[string]string {
	s.T.Helper()
	files, root := map[string]string{}, s.Path(dir)
	s.Must(filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[strings.TrimPrefix(path, root+"/")] = s.Read(path)
		}
		return err
	}))
	return files
}

// ReadYAML returns the document in a file.
func (s *Sandbox) ReadYAML(name string) object.Object {
	s.T.Helper()
	return s.Parse(s.Read(name))
}

// Parse returns the document in a text.
func (s *Sandbox) Parse(text string) object.Object {
	s.T.Helper()
	o, err := object.Parse(text)
	s.Must(err)
	return o
}

// WriteYAML writes a value as a document.
func (s *Sandbox) WriteYAML(name string, value any) {
	s.T.Helper()
	text, err := yaml.Marshal(value)
	s.Must(err)
	s.Write(name, string(text))
}

// WriteJSON writes a value on one line.
func (s *Sandbox) WriteJSON(name string, value any) {
	s.T.Helper()
	text, err := json.Marshal(value)
	s.Must(err)
	s.Write(name, string(text))
}

// Edit sets one field of the document in a file.
func (s *Sandbox) Edit(name, path string, value any) {
	s.T.Helper()
	o := s.ReadYAML(name)
	o.Set(path, value)
	s.WriteYAML(name, o)
}

// Objects returns the manifests under a directory, in the order of their paths.
func (s *Sandbox) Objects(dir string) (objects []object.Object) {
	s.T.Helper()
	files := s.Files(dir)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if filepath.Ext(name) == ".yaml" && name != "kustomization.yaml" {
			objects = append(objects, s.Stream(files[name])...)
		}
	}
	return objects
}

// Stream returns the documents that a command has printed, which "---" lines separate.
func (s *Sandbox) Stream(text string) (objects []object.Object) {
	s.T.Helper()
	for document := range strings.SplitSeq(text, "\n---\n") {
		if o := s.Parse(document); o != nil {
			objects = append(objects, o)
		}
	}
	return objects
}
