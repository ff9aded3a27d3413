package clusterfile

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/capigen/capigen/host/internal/input/source"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/providerv1"
	"github.com/capigen/capigen/sdk/unstable/fieldpath"
	"github.com/capigen/capigen/sdk/unstable/text"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// AnyPath covers every field, and the warnings about no field.
const AnyPath = "*"

// AcceptedPath returns the path of an entry of acceptWarnings.
func AcceptedPath(code string, i int) sdk.Path { return sdk.Field("acceptWarnings", code).Index(i) }

// Covers reports whether path is an entry of acceptWarnings or lies inside it. Keys match in any letter case, and [*] any index.
func Covers(entry, path string) bool {
	if entry == AnyPath {
		return true
	}
	pattern := strings.ReplaceAll(regexp.QuoteMeta(entry), `\[\*\]`, `\[\d+\]`)
	covers, err := regexp.MatchString(`(?i)^`+pattern+`($|[.\[])`, path)
	return err == nil && covers && entry != ""
}

// addAccepted puts the entries of lower's acceptWarnings before upper's own, so that merging adds the lists up.
func addAccepted(lower, upper *tree.Node) {
	for _, entries := range upper.Get("acceptWarnings").Items() {
		entries.Children = slices.Concat(lower.Get("acceptWarnings", entries.Key).Items(), entries.Children)
	}
}

var firstIndex = text.Pattern(`^(\w+)\[(\d+)\]`)

// NamedPath returns a path in a file with the name of an item, such as a pool, in place of its index.
// It returns "" if the path leads to no item that has a name.
func NamedPath(root *source.Node, path string) string {
	match := firstIndex().FindStringSubmatch(path)
	if match == nil {
		return ""
	}
	i, _ := strconv.Atoi(match[2])
	list := root.Find(match[1])
	if list == nil || i >= len(list.Children) {
		return ""
	}
	name := list.Children[i].Find("name")
	if name == nil || !sdk.IsDNSName(name.Text) {
		return ""
	}
	return match[1] + "[" + name.Text + "]" + path[len(match[0]):]
}

// anyItem matches what an entry may have in place of an index.
var anyItem = text.Pattern(`\[(\*|[-.a-z0-9]+)\]`)

func (s *Settings) checkAccepted() {
	for code, entries := range s.AcceptWarnings {
		if !providerv1.IsName(code) {
			s.Checks.Error(sdk.Field("acceptWarnings", code), sdk.CodeInvalid, "is not a warning's code").
				Hint("a code is in brackets at the end of its warning, such as %s", sdk.CodeRisky)
		}
		for i, entry := range entries {
			if steps, _ := fieldpath.Parse(anyItem().ReplaceAllString(entry, "[0]")); len(steps) == 0 && entry != AnyPath {
				s.Checks.Error(AcceptedPath(code, i), sdk.CodeInvalid, "is not a field path").
					Hint(`write it as the warning does, such as compute[0].replicas or pools[batch].platform; [*] is any index, and "*" any field or none`)
			}
		}
	}
}
