package workdir

import (
	"encoding/base64"
	"encoding/json"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/capigen/capigen/sdk/unstable/tree"
)

// normalize removes the fields that the API types read as they would their absence.
func normalize(n *tree.Node) {
	for _, child := range n.Children {
		normalize(child)
	}
	if n.Kind == tree.Map && !holdsUsersKeys(n.Key) {
		n.Children = slices.DeleteFunc(n.Children, func(child *tree.Node) bool {
			return child.Kind == tree.Null || isZero(child) && !presenceMatters(child.Key)
		})
	}
}

// isZero leaves out false, which the API types write to turn off what is on by default.
func isZero(n *tree.Node) bool {
	if n.Kind == tree.Number {
		return n.Text == "0"
	}
	return n.Text == "" && len(n.Children) == 0
}

// presenceMatters reports whether a field's zero value means something other than its absence.
func presenceMatters(key string) bool {
	return key == "replicas" || key == "allowedNamespaces" || key == "ipv6" || strings.HasPrefix(key, "spot")
}

// holdsUsersKeys reports whether a mapping's keys count even with empty values.
func holdsUsersKeys(key string) bool {
	key = strings.ToLower(key)
	return strings.HasSuffix(key, "labels") || strings.HasSuffix(key, "tags") || key == "annotations"
}

// normalizeFiles takes the layout out of each file of settings in a Secret's data.
// A file stays one value, since even its keys are secret.
func normalizeFiles(data *tree.Node) {
	for _, value := range data.Items() {
		text, err := base64.StdEncoding.DecodeString(value.Str())
		var settings map[string]any
		if err != nil || !strings.Contains(string(text), ":\n") || yaml.Unmarshal(text, &settings) != nil {
			continue
		}
		sorted, _ := json.Marshal(settings) // what JSON cannot hold fails to parse, and is compared as it is
		if file, err := tree.ParseJSON(sorted); err == nil {
			normalize(file)
			value.Text = string(file.AppendJSON(nil))
		}
	}
}
