package manifest

import (
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/input/source"
	"github.com/capigen/capigen/sdk/unstable/text"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// Masked returns two versions of an object as YAML that is safe to show. Either
// may be nil. A field that is sensitive in one is masked in both, and the masks
// differ where the values do.
func Masked(before, after *Object) (beforeYAML, afterYAML string) {
	var roots [2]*tree.Node
	var paths []string
	for i, o := range []*Object{before, after} {
		if o == nil {
			continue
		}
		roots[i], paths = o.Root.Clone(), append(paths, o.Sensitive...)
		if o.Kind == KindSecret {
			// kubectl's last-applied annotation repeats the data.
			paths = append(paths, "data", "stringData", "metadata.annotations")
		}
	}
	slices.Sort(paths)
	for _, path := range slices.Compact(paths) {
		mask(roots[0].At(path), roots[1].At(path))
	}
	var texts [2]string
	for i, root := range roots {
		if root != nil {
			texts[i] = MaskLogins(string(root.AppendYAML(nil)))
		}
	}
	return texts[0], texts[1]
}

// mask hides two versions of a value. A mapping keeps its keys.
func mask(before, after *tree.Node) {
	isMap := func(n *tree.Node) bool { return n == nil || n.Kind == tree.Map }
	if isMap(before) && isMap(after) {
		for _, child := range before.Items() {
			mask(child, after.Get(child.Key))
		}
		for _, child := range after.Items() {
			if before.Get(child.Key) == nil {
				mask(nil, child)
			}
		}
		return
	}
	suffixes := [2]string{}
	if before != nil && after != nil && !slices.Equal(before.AppendJSON(nil), after.AppendJSON(nil)) {
		suffixes = [2]string{" (before)", " (after)"}
	}
	for i, n := range []*tree.Node{before, after} {
		if n != nil {
			*n = tree.Node{Kind: tree.String, Key: n.Key, Text: source.Mask + suffixes[i]}
		}
	}
}

var urlLogin = text.Pattern(`://[^\s"]*@`)

// MaskLogins hides the user and password of any URL in the text.
func MaskLogins(text string) string {
	if !strings.Contains(text, "://") {
		return text
	}
	return urlLogin().ReplaceAllString(text, "://"+source.Mask+"@")
}
