package conformance_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/capigen/capigen/host/internal/clitest"
	"github.com/capigen/capigen/host/internal/plugin/conformance"
)

// recorder leaves the install-config that it gets in the user's directory.
func recorder() variant {
	return variant{generate: func(in *request, _ *reply) error {
		return os.WriteFile(filepath.Join(in.GetInput().GetWorkingDir(), "sent.json"), in.GetInput().GetInstallConfig(), 0o600)
	}}
}

func TestProtocolPage(t *testing.T) {
	t.Parallel()
	s := clitest.New(t)
	data, err := os.ReadFile("../../../../docs/protocol.md")
	s.Must(err)
	page := strings.ReplaceAll(string(data), "\r\n", "\n")
	block := func(language string) string {
		_, rest, _ := strings.Cut(page, "```"+language+"\n")
		content, _, _ := strings.Cut(rest, "```")
		return content
	}

	s.Script("acme", "exec "+s.Program("recorder"))
	s.Write("install-config.yaml", block("yaml"))
	s.Run(1, "validate").Stderr.Has("compute[0].replicas")
	var sent, shown any
	s.Must(json.Unmarshal([]byte(s.Read("sent.json")), &sent))
	s.Must(json.Unmarshal([]byte(block("json")), &shown))
	if !reflect.DeepEqual(sent, shown) {
		t.Errorf("the page's JSON is not what a provider gets:\n%s", s.Read("sent.json"))
	}

	for _, check := range conformance.Checks() {
		if !strings.Contains(page, "\n| `"+check+"` |") {
			t.Errorf("the page does not list the check %s", check)
		}
	}
}
