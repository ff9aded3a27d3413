package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/capigen/capigen/e2e/internal/object"
	"github.com/capigen/capigen/e2e/internal/sandbox"
)

func TestExamplesGenerateTheSameBytes(t *testing.T) {
	t.Parallel()
	for _, dir := range allExamples(t) {
		t.Run(filepath.Base(dir), func(t *testing.T) {
			t.Parallel()
			s := sandbox.New(t)
			first := wantToGenerate(t, s, dir)
			for range 19 {
				wantEqual(t, "another run", s.Capigen(0, "generate", dir), first)
			}
		})
	}
}

func TestStartersGenerate(t *testing.T) {
	t.Parallel()
	eachCloud(t, func(s *sandbox.Sandbox, c cloud) {
		t := s.T
		s.Capigen(0, "init", c.name, "new")
		wantToGenerate(t, s, "new")
	})
}

// wantToGenerate checks that a config gives a whole cluster, with no credentials, and
// no warning but of what a starter has made up.
func wantToGenerate(t *testing.T, s *sandbox.Sandbox, dir string) sandbox.Output {
	t.Helper()
	out := s.Capigen(0, "generate", dir)
	for line := range strings.Lines(out.Stderr) {
		if strings.Contains(line, "warning: ") {
			wantText(t, line, "made-up")
		}
	}
	objects := s.Stream(out.Stdout)
	for kind, want := range map[string]bool{"Cluster": true, "Machine": true, "MachineSet": true, "Secret": false} {
		wantEqual(t, "there is a "+kind, len(ofKind(objects, kind)) > 0, want)
	}
	return out
}

func TestSchema(t *testing.T) {
	t.Parallel()
	eachCloud(t, func(s *sandbox.Sandbox, c cloud) {
		t := s.T
		s.Capigen(0, "init", c.name, "starter")
		configs := append(c.examples(t), "starter")
		for name := range c.writeRandom(s, ".", *clusters) {
			configs = append(configs, name)
		}
		for _, command := range []string{"schema", "schema " + c.name} {
			schema := compileSchema(t, s, command)
			check := func(config object.Object) error { return schema.Validate(map[string]any(config)) }
			for _, dir := range configs {
				if err := check(s.ReadYAML(configIn(dir))); err != nil {
					t.Errorf("`capigen %s` rejects %s: %v", command, dir, err)
				}
			}
			for path, value := range map[string]any{
				"baseDomian":                                 "example.com",
				"platform." + c.name + ".regoin":             "north",
				"controlPlane.platform." + c.name + ".zonez": []any{"a"},
				"controlPlane.platform." + c.name + ".zones": "a",
				"controlPlane.replicas":                      "three",
				"publish":                                    "Public",
			} {
				config := s.ReadYAML(configIn("starter"))
				config.Set(path, value)
				if err := check(config); err == nil || !strings.Contains(err.Error(), path[strings.LastIndexByte(path, '.')+1:]) {
					t.Errorf("`capigen %s` should reject %s: %v, and says: %v", command, path, value, err)
				}
			}
		}
	})
}

// compileSchema checks what the command prints against the 2020-12 metaschema.
func compileSchema(t *testing.T, s *sandbox.Sandbox, command string) *jsonschema.Schema {
	t.Helper()
	s.Shell(0, "capigen "+command+" > schema.json")
	wantEqual(t, "the dialect", s.ReadYAML("schema.json").Text("$schema"), "https://json-schema.org/draft/2020-12/schema")
	schema, err := jsonschema.NewCompiler().Compile(s.Path("schema.json"))
	s.Must(err)
	return schema
}
