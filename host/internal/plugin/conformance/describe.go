package conformance

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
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
	meta, err := (&jsonschema.Schema{Ref: metaSchemaBase + "schema"}).Resolve(&jsonschema.ResolveOptions{Loader: loadMetaSchema})
	if err != nil {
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
		var value any
		if err = json.Unmarshal(schema.text, &value); err == nil {
			err = meta.Validate(value)
		}
		if err != nil {
			return &launch.Failure{Cause: schema.field + " is not valid JSON Schema 2020-12", Output: rootCause(err).Error()}
		}
	}
	return nil
}

// rootCause drops the validator's long trail through the meta-schemas.
func rootCause(err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err
}

const metaSchemaBase = "https://json-schema.org/draft/2020-12/"

//go:embed metaschema/schema.json metaschema/meta
var metaSchemas embed.FS

func loadMetaSchema(uri *url.URL) (*jsonschema.Schema, error) {
	data, err := metaSchemas.ReadFile("metaschema/" + strings.TrimPrefix(uri.String(), metaSchemaBase) + ".json")
	if err != nil {
		return nil, err
	}
	schema := &jsonschema.Schema{}
	return schema, json.Unmarshal(data, schema)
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
