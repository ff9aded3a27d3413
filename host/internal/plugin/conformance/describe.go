package conformance

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	"golang.org/x/mod/semver"

	"github.com/capigen/capigen/host/internal/engine"
	"github.com/capigen/capigen/host/internal/plugin/launch"
	"github.com/capigen/capigen/host/internal/plugin/locate"
	"github.com/capigen/capigen/sdk"
)

func (r *run) describe(ctx context.Context, s *session) error {
	p, err := s.describe(ctx)
	if err != nil {
		return err
	}
	if name, ok := strings.CutPrefix(filepath.Base(r.Binary), locate.Prefix); ok && name != p.Name() {
		return fmt.Errorf("calls itself %q, so its file must be named %s", p.Name(), locate.Prefix+p.Name())
	}
	// Canonical drops the build suffix, and fills in what "v1.2" leaves out.
	if v := "v" + p.Version(); semver.Canonical(v)+semver.Build(v) != v {
		return fmt.Errorf("%q is not a semantic version such as 1.2.3", p.Version())
	}
	if len(p.Releases()) == 0 {
		return fmt.Errorf("announces the releases %q, and this capigen knows only %v", s.wire.description.GetReleases(), sdk.Releases())
	}
	return nil
}

func (*run) schemas(ctx context.Context, s *session) error {
	p, err := s.describe(ctx)
	if err != nil {
		return err
	}
	d := s.wire.description
	for _, schema := range []struct {
		field string
		text  []byte
	}{
		{"platform_schema", d.GetPlatformSchema()}, {"pool_schema", d.GetPoolSchema()},
		{"facts_schema", d.GetFactsSchema()}, {"settings_schema", d.GetPools().GetSettingsSchema()},
	} {
		if len(schema.text) == 0 {
			continue
		}
		if err := checkSchema(schema.text); err != nil {
			return &launch.Failure{Cause: schema.field + " is not valid JSON Schema 2020-12", Output: err.Error()}
		}
	}
	if places := p.Unfollowed(); len(places) > 0 {
		return &launch.Failure{
			Cause: "the host would ignore " + strings.Join(places[:min(len(places), 5)], ", "),
			Output: "It follows a $ref into the same schema that does not lead back to itself, and a choice between one schema and null.\n" +
				"For a value of several types, list them under `type`.",
		}
	}
	return nil
}

// checkSchema does without the meta-schema, which the libraries that have it compile whenever the host starts.
func checkSchema(text []byte) error {
	var schema jsonschema.Schema
	if err := json.Unmarshal(text, &schema); err != nil {
		return err
	}
	_, err := schema.Resolve(nil)
	return cmp.Or(err, checkTypes(&schema))
}

// checkTypes checks the names of types, which the library does not, in the schemas that the host reads.
func checkTypes(s *jsonschema.Schema) error {
	if s == nil {
		return nil
	}
	for _, name := range append(s.Types, s.Type) {
		if !slices.Contains([]string{"", "array", "boolean", "integer", "null", "number", "object", "string"}, name) {
			return fmt.Errorf("%q is not a type", name)
		}
	}
	err := cmp.Or(checkTypes(s.Items), checkTypes(s.AdditionalProperties))
	for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
		err = cmp.Or(err, checkTypes(s.Properties[name]))
	}
	return err
}

func (r *run) starter(ctx context.Context, s *session) error {
	p, err := s.describe(ctx)
	if err != nil {
		return err
	}
	config, facts := p.Starter()
	if config == "" {
		return skip("there is none, so `capigen init` will refuse")
	}
	var starters []Config
	for _, release := range p.Releases() {
		starter := Config{
			InstallConfig: engine.File{Name: "starter_config", Data: []byte(config)},
			Facts:         engine.File{Name: "starter_facts", Data: []byte(facts)},
			Release:       release,
		}
		if _, err := s.record(ctx, starter, ""); err != nil {
			return err
		}
		starters = append(starters, starter)
	}
	// The later checks take the oldest release and the newest.
	r.Configs = slices.Concat(slices.Delete(starters, 1, max(len(starters)-1, 1)), r.Configs)
	return nil
}
