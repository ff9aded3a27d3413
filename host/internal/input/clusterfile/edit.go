package clusterfile

import (
	"github.com/capigen/capigen/host/internal/input/conform"
	"github.com/capigen/capigen/host/internal/input/source"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// Edit changes the text of one capigen.yaml. change gets the file's own content, with its keys as the schema spells them.
func (p Platform) Edit(data []byte, change func(content *tree.Node)) ([]byte, error) {
	read := func(root *source.Node) *tree.Node {
		r := &conform.Reader{Lenient: true, Release: p.Release, NotForInstaller: true}
		p.readSectionsWith(r)
		return r.Value(root, commonSchema(), "")
	}
	return source.Edit(data, source.SmallFile, read, change)
}
