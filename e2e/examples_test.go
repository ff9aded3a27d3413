package e2e

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/capigen/capigen/e2e/internal/object"
	"github.com/capigen/capigen/e2e/internal/randomconfig"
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
	each(t, everyPlatform, func(s *sandbox.Sandbox, c cloud) {
		t := s.T
		for _, release := range c.releases() {
			s.Capigen(0, "init", c.name, release.String(), "--release", release.String())
			wantToGenerate(t, s, release.String())
		}
		s.Capigen(0, "init", c.name, "new")
		wantEqual(t, "what init writes by default", s.Files("new"), s.Files(newest.String()))
	})
}

var newest = randomconfig.Releases[len(randomconfig.Releases)-1]

// The other tests would miss a release that their list lacks.
func TestEveryReleaseIsTested(t *testing.T) {
	t.Parallel()
	completed := sandbox.New(t).Capigen(0, "__complete", "generate", "--release", "").Stdout
	known, _, _ := strings.Cut(completed, "\n:")
	wantEqual(t, "the releases", fmt.Sprint(randomconfig.Releases), fmt.Sprint(strings.Fields(known)))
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
	inCloud := len(ofKind(objects, "BareMetalHost")) == 0
	for kind, want := range map[string]bool{"Cluster": inCloud, "Machine": true, "MachineSet": true, "Secret": false} {
		wantEqual(t, "there is a "+kind, len(ofKind(objects, kind)) > 0, want)
	}
	return out
}

func TestSchema(t *testing.T) {
	t.Parallel()
	each(t, everyPlatform, func(s *sandbox.Sandbox, c cloud) {
		t := s.T
		s.Capigen(0, "init", c.name, "starter")
		configs := map[randomconfig.Release][]string{newest: append(c.examples(t), "starter")}
		for name, cluster := range c.writeRandom(s, ".", *clusters) {
			configs[cluster.Release] = append(configs[cluster.Release], name)
		}
		for i, release := range c.releases() {
			command := "schema --release " + release.String() + []string{" " + c.name, ""}[i%2]
			schema := compileSchema(t, s, command)
			check := func(config object.Object) error { return schema.Validate(map[string]any(config)) }
			for _, dir := range configs[release] {
				if err := check(s.ReadYAML(configIn(dir))); err != nil {
					t.Errorf("`capigen %s` rejects %s: %v", command, dir, err)
				}
			}
			later := s.ReadYAML(configIn("starter"))
			later.Set("osImageStream", "rhel-9")
			wantEqual(t, "`capigen "+command+"` takes osImageStream", check(later) == nil, release >= 22)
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

func TestSettingsSchema(t *testing.T) {
	t.Parallel()
	each(t, everyPlatform, func(s *sandbox.Sandbox, c cloud) {
		logIn(s, markers{})
		schema := compileSchema(s.T, s, "schema --file capigen.yaml --release "+newest.String())
		dirs := []string{sandbox.Repo("examples/" + c.name + "-pools")}
		for name := range c.writeRandomPools(s, "clusters", "plain", len(randomconfig.Releases)) {
			dirs = append(dirs, filepath.Join("clusters", name))
		}
		for _, dir := range dirs {
			if err := schema.Validate(map[string]any(s.ReadYAML(settingsIn(dir)))); err != nil {
				s.T.Errorf("the schema rejects %s: %v", settingsIn(dir), err)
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
