package manifest

import (
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/input/source"
	"github.com/capigen/capigen/sdk/unstable/text"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// Masked returns copies of two versions of an object's content that are safe to show. Either
// may be nil. A field that is sensitive in one is masked in both, and the masks
// differ where the values do.
func Masked(before, after *Object) (maskedBefore, maskedAfter *tree.Node) {
	var roots [2]*tree.Node
	var paths []string
	for i, o := range []*Object{before, after} {
		if o == nil {
			continue
		}
		roots[i] = o.Root.Clone()
		paths = append(paths, o.Sensitive...)
		if o.Kind == KindSecret {
			// kubectl's last-applied annotation repeats the data.
			paths = append(paths, "data", "stringData", "metadata.annotations")
		}
	}
	slices.Sort(paths)
	for _, path := range slices.Compact(paths) {
		mask(roots[0].At(path), roots[1].At(path))
	}
	maskLoginsIn(roots[0])
	maskLoginsIn(roots[1])
	return roots[0], roots[1]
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
	if before != nil && after != nil && !before.Equal(after) {
		suffixes = [2]string{" (before)", " (after)"}
	}
	for i, n := range []*tree.Node{before, after} {
		if n != nil {
			*n = tree.Node{Kind: tree.String, Key: n.Key, Text: source.Mask + suffixes[i]}
		}
	}
}

func maskLoginsIn(n *tree.Node) {
	if n == nil {
		return
	}
	n.Key = MaskLogins(n.Key)
	n.Text = MaskLogins(n.Text)
	for _, child := range n.Children {
		maskLoginsIn(child)
	}
}

// urlLogin matches a URL up to the end of its login. People type a "/" in a password
// without escaping it, so the match goes on past one, but only once a password may have begun.
var urlLogin = text.Pattern(`://[^\s"/]*([:@][^\s"]*)?@`)

// MaskLogins hides the user and password of any URL in the text.
func MaskLogins(text string) string {
	if !strings.Contains(text, "://") {
		return text
	}
	const digest = "@sha256:" // of an image, whose "@" ends no login
	parts := strings.Split(text, digest)
	for i, part := range parts {
		parts[i] = urlLogin().ReplaceAllString(part, "://"+source.Mask+"@")
	}
	return strings.Join(parts, digest)
}
