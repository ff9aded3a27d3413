package jsonschema_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/capigen/capigen/host/internal/input/jsonschema"
)

func TestParseFollowsReferences(t *testing.T) {
	t.Parallel()
	const defs = `"$defs":{"size":{"type":"integer","description":"old"},"a/b c":{"$ref":"#/$defs/size"},"pair":{"items":[true,true]},` +
		`"login":{"type":"object","writeOnly":true,"required":["user"],"properties":{"user":{"type":"string"}}},` +
		`"list":{"type":"array","items":{"$ref":"#/$defs/list"}}}`
	const size = `{"type":"integer","description":"old"}`
	for _, test := range []struct{ property, want, unfollowed string }{
		{`{"description":"new","$ref":"#/$defs/size"}`, `{"type":"integer","description":"new"}`, ""},
		{`{"$ref":"#/$defs/a~1b%20c"}`, size, ""},
		{`{"anyOf":[{"$ref":"#/$defs/size"},{"type":"null"}]}`, size, ""},
		{`{"oneOf":[{"type":"null"},{"type":"string"}]}`, `{"type":"string"}`, ""},
		{
			`{"allOf":[{"$ref":"#/$defs/login"}],"writeOnly":false,"required":["user","n"],"properties":{"n":true}}`,
			`{"type":"object","writeOnly":true,"required":["user","n"],"properties":{"n":{},"user":{"type":"string"}}}`, "",
		},
		{`{"anyOf":[{"type":"string"},{"type":"integer"}]}`, `{}`, "/properties/p/anyOf"},
		{`{"$ref":"#/$defs/absent"}`, `{}`, "/properties/p/$ref"},
		{`{"$ref":"other.json#/$defs/size"}`, `{}`, "/properties/p/$ref"},
		{`{"$ref":"#"}`, `{}`, "/properties/p/$ref"},
		{`{"$ref":"#/$defs/pair"}`, `{}`, "/properties/p/$ref"},
		{`{"$ref":"#/$defs/list"}`, `{"type":"array","items":{}}`, "/properties/p/items/$ref"},
	} {
		s, unfollowed, err := jsonschema.Parse([]byte(`{"properties":{"p":` + test.property + `},` + defs + `}`))
		if err != nil {
			t.Fatalf("%s: %v", test.property, err)
		}
		if got := string(s.Properties["p"].JSON()); got != test.want || !slices.Equal(unfollowed, strings.Fields(test.unfollowed)) {
			t.Errorf("%s: got %s without %q, want %s without %q", test.property, got, unfollowed, test.want, test.unfollowed)
		}
	}
}

func TestParseBoundsWhatReferencesStandFor(t *testing.T) {
	t.Parallel()
	defs := `"d30":true`
	for i := range 30 { // a billion leaves
		defs += fmt.Sprintf(`,"d%d":{"properties":{"a":{"$ref":"#/$defs/d%d"},"b":{"$ref":"#/$defs/d%[2]d"}}}`, i, i+1)
	}
	_, unfollowed, err := jsonschema.Parse([]byte(`{"$ref":"#/$defs/d0","$defs":{` + defs + `}}`))
	if err != nil || len(unfollowed) == 0 {
		t.Errorf("got the error %v, or a schema that is whole", err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`{"properties":{"a":{"anyOf":[{"$ref":"#/$defs/a"},{"type":"null"}]}},"$defs":{"a":{"items":{"$ref":"#/properties/a"}}}}`)
	f.Fuzz(func(t *testing.T, text string) {
		s, _, err := jsonschema.Parse([]byte(text))
		if err != nil {
			return
		}
		if _, unfollowed, err := jsonschema.Parse(s.JSON()); err == nil && len(unfollowed) > 0 {
			t.Errorf("%s still has references: %s", text, s.JSON())
		}
	})
}
