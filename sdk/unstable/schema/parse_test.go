package schema_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/capigen/capigen/sdk/unstable/schema"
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
		s, err := schema.Parse([]byte(`{"properties":{"p":` + test.property + `},` + defs + `}`))
		if err != nil {
			t.Fatalf("%s: %v", test.property, err)
		}
		if got := string(s.Properties["p"].JSON()); got != test.want || !slices.Equal(s.Unfollowed, strings.Fields(test.unfollowed)) {
			t.Errorf("%s: got %s without %q, want %s without %q", test.property, got, s.Unfollowed, test.want, test.unfollowed)
		}
	}
}

func TestParseBoundsWhatReferencesStandFor(t *testing.T) {
	t.Parallel()
	defs := `"d30":true`
	for i := range 30 { // a billion leaves
		defs += fmt.Sprintf(`,"d%d":{"properties":{"a":{"$ref":"#/$defs/d%d"},"b":{"$ref":"#/$defs/d%[2]d"}}}`, i, i+1)
	}
	s, err := schema.Parse([]byte(`{"$ref":"#/$defs/d0","$defs":{` + defs + `}}`))
	if err != nil || len(s.Unfollowed) == 0 {
		t.Errorf("got the error %v, or a schema that is whole", err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`{"properties":{"a":{"anyOf":[{"$ref":"#/$defs/a"},{"type":"null"}]}},"$defs":{"a":{"items":{"$ref":"#/properties/a"}}}}`)
	f.Fuzz(func(t *testing.T, text string) {
		s, err := schema.Parse([]byte(text))
		if err != nil {
			return
		}
		if again, err := schema.Parse(s.JSON()); err == nil && len(again.Unfollowed) > 0 {
			t.Errorf("%s still has references: %s", text, s.JSON())
		}
	})
}
