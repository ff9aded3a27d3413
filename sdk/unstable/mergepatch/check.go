package mergepatch

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/capigen/capigen/sdk/unstable/fieldpath"
	"github.com/capigen/capigen/sdk/unstable/schema"
	"github.com/capigen/capigen/sdk/unstable/text"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// A Misfit is a part of a patch that a Go type has no place for.
type Misfit struct {
	// Unknown is set for a key that the type lacks; otherwise the value is of the wrong type.
	Unknown       bool
	Summary, Hint string
	// Steps lead to it from the top of the patch.
	Steps []fieldpath.Step
}

// Code returns the code of the misfit's diagnostic. A key that is nearly a known one is a slip, which leaves the known one as it was.
func (m Misfit) Code() string {
	switch {
	case !m.Unknown:
		return "wrong-type"
	case m.Hint != "":
		return "not-as-written"
	}
	return "unknown-field"
}

// Check compares a patch with the type of its target. The target, which may be nil,
// excuses a null that removes an unknown key.
func Check(patch, target *tree.Node, t reflect.Type) []Misfit {
	var c checker
	c.check(patch, target, t)
	return c.misfits
}

type checker struct {
	steps   []fieldpath.Step
	misfits []Misfit
}

func (c *checker) check(n, target *tree.Node, t reflect.Type) {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	opaque := reflect.PointerTo(t).Implements(reflect.TypeFor[json.Unmarshaler]())
	if opaque || !hasParts(n, t) {
		if json.Unmarshal(n.AppendJSON(nil), reflect.New(t).Interface()) != nil {
			c.wrongType(n, t, opaque)
		}
		return
	}
	var fields map[string]reflect.StructField
	if t.Kind() == reflect.Struct {
		fields = maps.Collect(schema.Fields(t))
	}
	targets := target.Index()
	for i, child := range n.Children {
		step := n.StepTo(i)
		c.steps = append(c.steps, step)
		twin := targets.Step(step)
		switch field, isKnown := fields[child.Key]; {
		case t.Kind() != reflect.Struct:
			c.check(child, twin, t.Elem())
		case isKnown:
			c.check(child, twin, field.Type)
		case child.Kind != tree.Null || twin == nil:
			c.unknown(child.Key, slices.Sorted(maps.Keys(fields)))
		}
		c.steps = c.steps[:len(c.steps)-1]
	}
}

func hasParts(n *tree.Node, t reflect.Type) bool {
	if n.Kind == tree.List {
		return t.Kind() == reflect.Slice
	}
	return n.Kind == tree.Map && (t.Kind() == reflect.Struct || t.Kind() == reflect.Map)
}

func (c *checker) unknown(key string, known []string) {
	m := Misfit{Steps: slices.Clone(c.steps), Unknown: true, Summary: "unknown field, which is kept as written"}
	if closest := text.Closest(key, known); closest != "" {
		m.Hint = fmt.Sprintf("did you mean %q?", closest)
	}
	c.misfits = append(c.misfits, m)
}

func (c *checker) wrongType(n *tree.Node, t reflect.Type, opaque bool) {
	m := Misfit{Steps: slices.Clone(c.steps), Summary: "is not a valid " + t.Name()}
	switch zero := reflect.Zero(t); {
	case opaque:
		m.Hint = "see the API's documentation of that type"
	case t.Kind() == reflect.Struct || t.Kind() == reflect.Map:
		m.Summary = "must be a mapping"
	case t.Kind() == reflect.Slice:
		m.Summary = "must be a list"
	case t.Kind() == reflect.Bool:
		m.Summary = "must be true or false"
	case zero.CanInt() || zero.CanUint():
		m.Summary = fmt.Sprintf("must be a whole number that fits %s", t.Kind())
	case t.Kind() == reflect.String:
		m.Summary = "must be text"
		if n.Kind == tree.Number || n.Kind == tree.Bool {
			m.Hint = "put quotes around it"
		}
	}
	c.misfits = append(c.misfits, m)
}
