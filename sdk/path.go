package sdk

import (
	"github.com/capigen/capigen/sdk/providerv1"
	"github.com/capigen/capigen/sdk/unstable/fieldpath"
)

// A Path names a field of the install-config, or of the facts if it was made from
// [Request.FactsPath]. The field need not be present: the host shows the nearest
// line that the user wrote. Paths are comparable.
type Path struct {
	text string
	doc  providerv1.Document
}

// Field returns the path of a field of the install-config, from its top.
func Field(keys ...string) Path { return Path{}.Child(keys...) }

// Child returns the path that the keys lead to. Any text may be a key.
func (p Path) Child(keys ...string) Path {
	for _, key := range keys {
		p.text = fieldpath.Key(p.text, key)
	}
	return p
}

// Index returns the path of a list's item.
func (p Path) Index(i int) Path {
	p.text = fieldpath.Index(p.text, i)
	return p
}

func (p Path) follow(steps []fieldpath.Step) Path {
	p.text = fieldpath.Join(p.text, steps)
	return p
}

// String returns the path as users read it: compute[0].platform.acme.size.
func (p Path) String() string { return p.text }
