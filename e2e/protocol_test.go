package e2e

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/capigen/capigen/e2e/internal/sandbox"
)

// matches returns the first group of each match.
func matches(pattern, text string) (groups []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		groups = append(groups, match[1])
	}
	return slices.Compact(slices.Sorted(slices.Values(groups)))
}

func TestProtocolPageNamesEveryCall(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	var calls []string
	for _, service := range matches(`(?ms)^service (.*?)^}`, s.Read(sandbox.Repo("proto/capigen/provider/v1/provider.proto"))) {
		for _, call := range matches(`rpc (\w+)`, service) {
			calls = append(calls, strings.Fields(service)[0]+"."+call)
		}
	}
	slices.Sort(calls)
	wantEqual(t, "the calls", matches("(?m)^\\| `(\\w+Service\\.\\w+)` \\|", s.Read(sandbox.Repo("docs/protocol.md"))), calls)
}

// An author in another language has only that page to build the installer's objects from.
func TestProtocolPageHasTheObjectsContract(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	page := s.Read(sandbox.Repo("docs/protocol.md"))
	objects := s.Capigen(0, "generate", sandbox.Repo("examples/aws"), "--infra-id", "test-abcde").Stdout

	general := strings.NewReplacer("test-abcde-bootstrap.yaml", "NAME.yaml", "test-abcde-master-N.yaml", "NAME.yaml", "test-abcde", "ID")
	objects = general.Replace(regexp.MustCompile(`-\d+\.yaml`).ReplaceAllString(objects, "-N.yaml"))
	paths := slices.DeleteFunc(matches(`# Source: (.*)`, objects), func(path string) bool { return strings.Contains(path, "identity") })
	wantEqual(t, "the paths", matches("(?m)^\\| `(\\S+\\.yaml)` \\|", page), paths)

	for _, pattern := range []string{
		`(?m)^ +([a-z.-]+\.io/[a-z-]+): `, `namespace: (.*)`, `dataSecretName: (.*)`, `name: (\w+-user-data)`,
		`(?m)^apiVersion: ((?:cluster|machine)\..*)`, `machineType: (.*)`,
	} {
		names := matches(pattern, objects)
		wantEqual(t, "there is a match of "+pattern, len(names) > 0, true)
		for _, name := range names {
			wantEqual(t, "the page has "+name, strings.Contains(page, "`"+name+"`"), true)
		}
	}
}
