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

	"github.com/capigen/capigen/host/internal/plugin/launch"
	"github.com/capigen/capigen/host/internal/plugin/locate"
	"github.com/capigen/capigen/sdk/driver"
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
	return nil
}

func (*run) schemas(ctx context.Context, s *session) error {
	if _, err := s.describe(ctx); err != nil {
		return err
	}
	d := s.wire.description
	for _, schema := range []struct {
		field string
		text  []byte
	}{{"platform_schema", d.GetPlatformSchema()}, {"pool_schema", d.GetPoolSchema()}, {"facts_schema", d.GetFactsSchema()}} {
		if len(schema.text) == 0 {
			continue
		}
		if err := checkSchema(schema.text); err != nil {
			return &launch.Failure{Cause: schema.field + " is not valid JSON Schema 2020-12", Output: err.Error()}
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
	starter := Config{driver.File{Name: "starter_config", Data: []byte(config)}, driver.File{Name: "starter_facts", Data: []byte(facts)}}
	if _, err := s.record(ctx, starter, ""); err != nil {
		return err
	}
	r.Configs = append([]Config{starter}, r.Configs...)
	return nil
}
