package clusterfile

import (
	"cmp"

	"github.com/capigen/capigen/host/internal/input/conform"
	"github.com/capigen/capigen/host/internal/input/source"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// Content returns what one capigen.yaml says by itself, with its keys as the schema spells them and with
// its nulls. It leaves out the sections of other platforms, and all that has a mistake.
func (p Platform) Content(data []byte) *tree.Node {
	file, err := source.Parse(data, source.SmallFile)
	if err != nil {
		return tree.NewMap()
	}
	return cmp.Or(p.content(file.Root), tree.NewMap())
}

// Edit changes the text of one capigen.yaml. change gets its [Platform.Content].
func (p Platform) Edit(data []byte, change func(content *tree.Node)) ([]byte, error) {
	return source.Edit(data, source.SmallFile, p.content, change)
}

func (p Platform) content(root *source.Node) *tree.Node {
	r := &conform.Reader{Lenient: true, Release: p.Release, NotForInstaller: true}
	p.readSectionsWith(r)
	content := r.Value(root, commonSchema(), "")
	restoreNulls(content)
	return content
}

// restoreNulls puts back each written null, which the reader leaves out or takes for its type's zero.
func restoreNulls(n *tree.Node) {
	for _, child := range n.Items() {
		restoreNulls(child)
	}
	if n == nil || n.Kind != tree.Map || n.Origin == nil {
		return
	}
	for _, child := range written(n).Children {
		if !child.SaysNull() {
			continue
		}
		if old := n.Get(child.Key); old == nil || old.Origin == tree.Origin(child) {
			n.Set(child.Key, &tree.Node{Kind: tree.Null, Origin: child})
		}
	}
}
