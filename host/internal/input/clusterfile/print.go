package clusterfile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/input/source"
	"github.com/capigen/capigen/host/internal/yamltext"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// Print writes content, which is a copy of Tree or of a part of it. A comment gives the file and line of each inherited value.
func (s *Settings) Print(content *tree.Node) []byte {
	text := yamltext.Of(content)
	printed, err := source.Parse(text, source.LargeFile)
	if err != nil {
		return text // only the merging of many of the largest files comes to so much
	}
	lines := strings.Split(string(text), "\n")
	var annotate func(n *tree.Node, at *source.Node)
	annotate = func(n *tree.Node, at *source.Node) {
		for i, child := range n.Children {
			annotate(child, at.Children[i])
		}
		if from := s.inheritedFrom(n); from != "" && len(n.Children) == 0 {
			lines[at.Position().Line-1] += " # " + from
		}
	}
	annotate(content, printed.Root)
	return []byte(strings.Join(lines, "\n"))
}

// inheritedFrom returns the file and line of a value, or "" if it is from the cluster's own file.
func (s *Settings) inheritedFrom(n *tree.Node) string {
	if n.Origin == nil {
		return ""
	}
	lower := s.layers[:len(s.layers)-1]
	i := slices.IndexFunc(lower, func(l *Layer) bool { return l.Root == written(n).Root() })
	if i < 0 {
		return ""
	}
	name := strings.Trim(fmt.Sprintf("%q", lower[i].Name), `"`) // a line break would end the comment
	return fmt.Sprintf("%s:%d", name, written(n).Position().Line)
}
