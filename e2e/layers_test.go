package e2e

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/capigen/capigen/e2e/internal/sandbox"
)

var (
	cloudWord    = regexp.MustCompile(`(?i:azure|nutanix|"baremetal"|openstack|vsphere|vcenter|vmware|amazon)|GCP[^e]|\bgcp|AWS|Aws|(\b|_)aws`)
	cloudPackage = regexp.MustCompile(`k8s\.io/|openshift|gophercloud|/capigen/(plugins|sdk/kube)|` + cloudWord.String())
)

// goList returns the lines that `go list` prints in one of the repository's modules.
func goList(t *testing.T, module string, args ...string) []string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), "go", append([]string{"list"}, args...)...)
	cmd.Dir, cmd.Stderr = sandbox.Repo(module), &stderr
	out, err := cmd.Output()
	if err != nil || len(out) == 0 {
		t.Fatalf("%s in %s listed nothing: %v\n%s", cmd, module, err, &stderr)
	}
	return strings.Split(strings.TrimSpace(string(out)), "\n")
}

func TestOnlyProvidersDependOnKubernetesOrACloud(t *testing.T) {
	t.Parallel()
	for module, want := range map[string]bool{".": false, "sdk": false, "sdk/kube": true} {
		var found []string
		for _, pkg := range goList(t, module, "-deps", "./...") {
			if cloudPackage.MatchString(pkg) {
				found = append(found, pkg)
			}
		}
		if len(found) > 0 != want {
			t.Errorf("module %s depends on %q", module, found)
		}
	}
}

func TestHostNamesNoCloud(t *testing.T) {
	t.Parallel()
	const sources = `{{range .GoFiles}}{{$.Dir}}/{{println .}}{{end}}{{range .EmbedFiles}}{{$.Dir}}/{{println .}}{{end}}`
	for _, file := range goList(t, ".", "-f", sources, "./host/...") {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		if words := cloudWord.FindAll(text, -1); words != nil {
			t.Errorf("%s names %q", file, words)
		}
	}
}
