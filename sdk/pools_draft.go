package sdk

import (
	"encoding/json"

	"github.com/capigen/capigen/sdk/unstable/mergepatch"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// A draft is a provider spec on its way from a base to a pool's set. Its data never
// changes. It keeps the forms that are costly to make again.
type draft[Spec any] struct {
	data *tree.Node
	// text is data as JSON, or nil.
	text []byte
	// encoded is the typed form as data, or nil.
	encoded *tree.Node
	// typed is a typed form that has all the values of data, and that nobody holds, or nil.
	typed *Spec
}

func newDraft[Spec any](text []byte) (*draft[Spec], error) {
	data, err := tree.ParseJSON(text)
	return &draft[Spec]{data: data, text: text}, err
}

// takeTyped returns a typed form for the caller to keep, and reports whether every value fits the type.
func (d *draft[Spec]) takeTyped() (spec *Spec, whole bool) {
	if spec, d.typed = d.typed, nil; spec != nil {
		return spec, true
	}
	if d.text == nil {
		d.text = d.data.AppendJSON(nil)
	}
	return decodeSpec[Spec](d.text)
}

// change returns the draft with what edit does to its typed form.
func (d *draft[Spec]) change(edit func(*Spec)) (next *draft[Spec], err error) {
	spec, whole := d.takeTyped()
	if d.encoded == nil {
		if d.encoded, err = toTree(spec); err != nil {
			return nil, err
		}
	}
	edit(spec)
	after, err := toTree(spec)
	if err != nil {
		return nil, err
	}
	next = &draft[Spec]{data: mergepatch.Carry(d.data, d.encoded, after), encoded: after}
	if whole {
		next.typed = spec
	}
	return next, nil
}

// patch returns the draft with a merge patch applied.
func (d *draft[Spec]) patch(patch *tree.Node) (*draft[Spec], error) {
	data, err := mergepatch.Apply(d.data, patch)
	return &draft[Spec]{data: data}, err
}

// decodeSpec decodes as much as fits the type, and reports whether all did. An imported
// spec may hold anything, and a patch's misfits have been reported.
func decodeSpec[Spec any](data []byte) (spec *Spec, whole bool) {
	spec = new(Spec)
	return spec, json.Unmarshal(data, spec) == nil
}

func toTree(value any) (*tree.Node, error) {
	data, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	return tree.ParseJSON(data)
}
