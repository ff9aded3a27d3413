package e2e

import (
	"encoding/base64"
	"strings"
	"testing"

	"github.com/capigen/capigen/e2e/internal/sandbox"
)

// withLogin puts a vSphere config in ~/prod. The password is YAML, as it follows its key.
func withLogin(s *sandbox.Sandbox, password string) {
	s.Copy(sandbox.Repo("examples/vsphere"), "~/prod")
	const next = "      datacenters:"
	s.Write(configIn("~/prod"), strings.Replace(s.Read(configIn("~/prod")), next, "      user: admin\n      password: "+password+"\n"+next, 1))
}

func TestAPasswordThatIsAWordIsNotGivenAway(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	withLogin(s, "needed")
	s.Edit(configIn("~/prod"), "platform.vsphere.ingressVIPs", nil)
	stderr := s.Shell(1, "capigen validate ~/prod").Stderr
	wantText(t, stderr, "is needed, since")
	wantNoText(t, stderr, "***")
}

func TestAPasswordKeepsItsNoBreakSpaces(t *testing.T) {
	t.Parallel()
	const password = "ab:\u00a0cdefgh\u00a0"
	s := sandbox.New(t)
	withLogin(s, "|-\n        "+password)
	s.Shell(0, generateProd)
	secrets := ofKind(s.Objects("out"), "Secret")
	wantEqual(t, "Secrets", len(secrets), 1)
	got, err := base64.StdEncoding.DecodeString(secrets[0].Text("data.password"))
	s.Must(err)
	wantEqual(t, "the password", string(got), password)
}

func TestASecretStaysIgnoredWhenATeammateDropsItsVCenter(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	s.Copy(sandbox.Repo("examples/vsphere"), "~/prod")
	s.Env = append(s.Env, "VSPHERE_USERNAME=admin", "VSPHERE_PASSWORD=made-up")
	s.Copy("~/prod", "~/one")
	first := s.ReadYAML(configIn("~/prod")).At("platform.vsphere.vcenters.0")
	second := map[string]any{"server": "b.example.com", "datacenters": []string{"b"}}
	s.Edit(configIn("~/prod"), "platform.vsphere.vcenters", []any{first, second})
	s.Edit(configIn("~/prod"), "featureSet", "TechPreviewNoUpgrade")
	s.Shell(0, "git init && "+generateProd+" && git add -A && git commit -m Generate && git clone . ~/teammate")
	wantEqual(t, "Secrets", len(ofKind(s.Objects("out"), "Secret")), 2)

	s.Shell(0, "(cd ~/teammate && capigen generate ~/one -o out && git add -A && git commit -m Drop)")
	s.Shell(0, "git pull ~/teammate main && git add -A")
	wantEqual(t, "what is staged", s.Git("diff", "--cached", "--name-only"), "")
	wantText(t, s.Shell(0, "capigen generate ~/one -o out").Stderr, "[stray-secret]")
}
