package diff

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// A Pool is what changes in the machines of one pool.
type Pool struct {
	Name   string `json:"name"`
	Action Action `json:"action"`
	// Replicas is a number, or a range such as 2-8 if the pool is autoscaled.
	Replicas Value `json:"replicas"`
	Size     Value `json:"size"`
	Image    Value `json:"image"`
	// Other has what else changes in the machines, by the field's short path.
	Other map[string]Value `json:"other,omitempty"`
}

// A Value is text for people, or "" for none. It lists all that a pool's sets have.
type Value struct {
	Before string `json:"before"`
	After  string `json:"after"`
}

func (v Value) changes() bool { return v.Before != v.After }

// inSpec returns a field's path from the spec of the cloud's machine on, if the field is in there.
func (p *pair) inSpec(path string) (short string, found bool) {
	if manifest.IsMachineTemplate(p.object().Kind) {
		return strings.CutPrefix(path, "spec.template.spec.")
	}
	_, short, found = strings.Cut(path, ".providerSpec.value.")
	return short, found
}

// changes returns the pools whose machines change, by name.
func (all clusterPools) changes() (changed []Pool) {
	isSize, isImage := matchers(all.size, all.image)
	for _, name := range slices.Sorted(maps.Keys(all.byName)) {
		p := all.byName[name]
		// An autoscaler alone may change the replicas.
		if p.before == p.after && !slices.ContainsFunc(p.specs, func(spec *pair) bool { return spec.action() != Unchanged }) {
			continue
		}
		if row := p.describe(isSize, isImage); row.Replicas.changes() || row.Size.changes() || row.Image.changes() || len(row.Other) > 0 {
			changed = append(changed, row)
		}
	}
	return changed
}

func (p *pool) describe(isSize, isImage matcher) Pool {
	row := Pool{
		Name: p.name, Action: Changed, Replicas: Value{p.before.String(), p.after.String()}, Size: p.value(isSize), Image: p.value(isImage),
		Other: p.others(func(path string) bool { return !isSize(path) && !isImage(path) }),
	}
	switch {
	case p.before.sets == 0:
		row.Action = Added
	case p.after.sets == 0:
		row.Action = Removed
	case p.before.sets != p.after.sets:
		row.Other["MachineSets"] = Value{strconv.Itoa(p.before.sets), strconv.Itoa(p.after.sets)}
	}
	return row
}

// A matcher chooses fields by their paths in a provider spec.
type matcher func(path string) bool

// matchers choose the fields that were announced as the size and the image. Where none
// were, they go by the usual words.
func matchers(size, image []string) (isSize, isImage matcher) {
	isSize = func(path string) bool {
		return path == lastKey(path) && (strings.HasSuffix(path, "Type") || strings.HasSuffix(path, "Size") || path == "profile")
	}
	isImage = func(path string) bool { return slices.Contains(strings.Split(path, "."), "image") }
	if len(size) > 0 {
		isSize = under(size)
	}
	if len(image) > 0 {
		isImage = under(image)
	}
	return isSize, isImage
}

func under(parents []string) matcher {
	return func(path string) bool {
		return slices.ContainsFunc(parents, func(parent string) bool {
			return strings.HasPrefix(path+".", parent+".") || strings.HasPrefix(path, parent+"[")
		})
	}
}

func (p *pool) value(matches matcher) Value {
	var all values
	for _, spec := range p.specs {
		before, after := spec.masked()
		all.add(spec.describe(before, matches), spec.describe(after, matches))
	}
	return all.join()
}

// describe returns, of one version's content, the value of the one field that matches, or else each as key=value.
func (p *pair) describe(root *tree.Node, matches matcher) string {
	var named []string
	last := ""
	for _, field := range manifest.Compare(nil, root) {
		short, inSpec := p.inSpec(field.Path)
		if inSpec && matches(short) && field.After.Kind != tree.Null && field.After.Text != "" {
			last = field.After.Text
			named = append(named, lastKey(short)+"="+last)
		}
	}
	if len(named) == 1 {
		return last
	}
	return strings.Join(named, " ")
}

// others returns the fields of the machines' templates that change and match.
func (p *pool) others(matches matcher) map[string]Value {
	byPath := map[string]*values{}
	for _, spec := range p.specs {
		for _, f := range spec.fields() {
			short, inTemplate := strings.CutPrefix(f.Path, "spec.template.")
			if rest, inSpec := spec.inSpec(f.Path); inSpec {
				short, inTemplate = rest, matches(rest)
			}
			if inTemplate {
				byPath[short] = cmp.Or(byPath[short], &values{})
				byPath[short].add(plain(string(f.Before)), plain(string(f.After)))
			}
		}
	}
	others := map[string]Value{}
	for path, all := range byPath {
		others[path] = all.join()
	}
	return others
}

// values gathers a Value from a pool's sets.
type values struct{ before, after []string }

func (v *values) add(before, after string) {
	v.before = append(v.before, before)
	v.after = append(v.after, after)
}

func (v *values) join() Value {
	join := func(texts []string) string {
		distinct := slices.Compact(slices.Sorted(slices.Values(texts)))
		return strings.Join(slices.DeleteFunc(distinct, func(text string) bool { return text == "" }), ", ")
	}
	return Value{join(v.before), join(v.after)}
}

// plain takes the quotes off JSON that is text, unless nothing would be left.
func plain(value string) string {
	var text string
	_ = json.Unmarshal([]byte(value), &text) // any other value leaves it empty
	return cmp.Or(text, value)
}

func lastKey(path string) string { return path[strings.LastIndexByte(path, '.')+1:] }
