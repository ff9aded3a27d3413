package workdir

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/capigen/capigen/host/internal/manifest"
)

type mapping = map[string]any

// A difference is a field with two values. An absent one is nil.
type difference struct {
	path          string
	before, after any
}

// differences compares an object with the one that it replaces, as the API types
// would read them. It describes each field that differs, and shows no secret.
func differences(before, after *manifest.Object) (lines []string) {
	a, b := decode(before), decode(after)
	if b["status"] == nil {
		delete(a, "status")
	}
	// The installer sets this only when it applies its Cluster API objects.
	if before.Namespace == "" && strings.HasPrefix(after.Path, "cluster-api/") {
		delete(b["metadata"].(mapping), "namespace")
	}
	for _, d := range compare("", "", a, b) {
		lines = append(lines, d.describe(before.HasSecrets() || after.HasSecrets()))
	}
	return lines
}

func decode(o *manifest.Object) (fields mapping) {
	_ = json.Unmarshal([]byte(o.Field("")), &fields) // it was just encoded
	data, _ := fields["data"].(mapping)
	if o.Kind != "Secret" {
		return fields
	}
	// A Secret may hold a file of settings, in which layout is no difference.
	for key, value := range data {
		text, err := base64.StdEncoding.DecodeString(fmt.Sprint(value))
		var settings mapping
		if err == nil && strings.Contains(string(text), ":\n") && yaml.Unmarshal(text, &settings) == nil {
			data[key] = secretFile(settings)
		}
	}
	return fields
}

// A secretFile is compared as a whole, since even its keys are secret.
type secretFile mapping

// compare returns the differences at path and below it. key is the path's last key.
func compare(path, key string, a, b any) (found []difference) {
	mapA, isMapA := a.(mapping)
	mapB, isMapB := b.(mapping)
	if isMapA && isMapB || (isMapA && b == nil || isMapB && a == nil) && !presenceMatters(key) {
		keys := slices.AppendSeq(slices.Collect(maps.Keys(mapA)), maps.Keys(mapB))
		slices.Sort(keys)
		for _, child := range slices.Compact(keys) {
			x, y := mapA[child], mapB[child]
			if holdsUsersKeys(key) && (x == nil) != (y == nil) {
				found = append(found, difference{childPath(path, child), x, y})
			} else {
				found = append(found, compare(childPath(path, child), child, x, y)...)
			}
		}
		return found
	}
	listA, _ := a.([]any)
	listB, _ := b.([]any)
	if len(listA) > 0 && len(listB) > 0 {
		for i := range max(len(listA), len(listB)) {
			found = append(found, compare(fmt.Sprintf("%s[%d]", path, i), "", item(listA, i), item(listB, i))...)
		}
		return found
	}
	if equal(key, a, b) {
		return nil
	}
	return []difference{{path, a, b}}
}

func equal(key string, a, b any) bool {
	fileA, isFileA := a.(secretFile)
	if fileB, isFileB := b.(secretFile); isFileA && isFileB {
		return len(compare("", "", mapping(fileA), mapping(fileB))) == 0
	}
	return reflect.DeepEqual(a, b) || (a == nil || b == nil) && isZero(a) && isZero(b) && !presenceMatters(key)
}

// isZero leaves out false, which the API types write to turn off what is on by default.
func isZero(v any) bool {
	list, isList := v.([]any)
	return v == nil || v == "" || v == 0.0 || isList && len(list) == 0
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

func item(list []any, i int) any {
	if i < len(list) {
		return list[i]
	}
	return nil
}

func childPath(parent, key string) string {
	if strings.ContainsAny(key, `./[] `) {
		return fmt.Sprintf("%s[%q]", parent, key)
	}
	return strings.TrimPrefix(parent+"."+key, ".")
}

// describe hides what may be secret. The installer's copy of the config can have
// passwords that capigen's lacks, and nothing marks those. So its text is shown only
// where capigen has text too, and never if it could be a URL with a login.
func (d difference) describe(hasSecrets bool) string {
	if hasSecrets {
		return d.path
	}
	before := show(d.before)
	if text, ok := d.before.(string); ok && text != "" && (isZero(d.after) || strings.Contains(text, "@")) {
		before = "set"
	}
	return fmt.Sprintf("%s: was %s, is now %s", d.path, before, show(d.after))
}

func show(v any) string {
	switch v := v.(type) {
	case nil:
		return "absent"
	case string:
		return fmt.Sprintf("%.120q", v)
	case mapping:
		return "a mapping"
	case []any:
		return fmt.Sprintf("a list of %d", len(v))
	}
	text, _ := json.Marshal(v) // a number or a Boolean
	return string(text)
}
