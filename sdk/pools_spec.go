package sdk

import (
	"encoding/json"

	"github.com/capigen/capigen/sdk/unstable/mergepatch"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// decodeSpec decodes as much as fits the type, and reports whether all did. An imported
// spec may hold anything, and a patch's misfits have been reported.
func decodeSpec[Spec any](data []byte) (spec *Spec, whole bool) {
	spec = new(Spec)
	return spec, json.Unmarshal(data, spec) == nil
}

// editSpec returns a copy of a provider spec with what edit does to its typed form. Keys that Spec lacks are kept.
func editSpec[Spec any](data *tree.Node, edit func(*Spec)) (*tree.Node, error) {
	spec, _ := decodeSpec[Spec](data.AppendJSON(nil))
	before, err := toTree(spec)
	if err != nil {
		return nil, err
	}
	edit(spec)
	after, err := toTree(spec)
	if err != nil {
		return nil, err
	}
	return mergepatch.Carry(data, before, after), nil
}

func toTree(value any) (*tree.Node, error) {
	data, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	return tree.ParseJSON(data)
}
