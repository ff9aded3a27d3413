//go:build apiserver

package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/capigen/capigen/e2e/internal/randomconfig"
	"github.com/capigen/capigen/e2e/internal/sandbox"
)

// program returns the path of a program that `make test` does without.
func program(t *testing.T, name string) string {
	t.Helper()
	candidates := []string{sandbox.Repo(".tools/conda/bin/" + name), name}
	if assets := os.Getenv("KUBEBUILDER_ASSETS"); assets != "" {
		if !filepath.IsAbs(assets) {
			assets = sandbox.Repo(assets) // as `make e2e` was given it
		}
		candidates = append([]string{filepath.Join(assets, name)}, candidates...)
	}
	for _, candidate := range candidates {
		if path, err := exec.LookPath(candidate); err == nil {
			return path
		}
	}
	t.Fatalf("%s is not in $KUBEBUILDER_ASSETS, .tools/conda/bin or PATH. To install it:\n"+
		"micromamba create -y -p %s -c conda-forge kubernetes-server=1.34.3 kubernetes-client=1.34.3 etcd kustomize actionlint shellcheck",
		name, sandbox.Repo(".tools/conda"))
	return ""
}

// logInFor is [logIn], with the OpenStack cloud and the Azure identity that the cluster in dir asks for.
func logInFor(s *sandbox.Sandbox, dir string) {
	logIn(s, markers{})
	if name := s.ReadYAML(configIn(dir)).Text("platform.openstack.cloud"); name != "" {
		s.Edit(cloudsFile, "clouds."+name, s.ReadYAML(cloudsFile).At("clouds.openstack"))
	}
	if strings.Contains(s.Files(dir)["facts.yaml"], "identity: ManagedIdentity") {
		file := s.ReadYAML(azureFile)
		delete(file, "clientSecret")
		s.WriteJSON(azureFile, file)
	}
}

// showWarnings takes acceptWarnings, which hides them, out of the random clusters under dir.
func showWarnings(s *sandbox.Sandbox, dir string, random map[string]randomconfig.Cluster) {
	for name := range random {
		s.Edit(settingsIn(filepath.Join(dir, name)), "acceptWarnings", nil)
	}
}

// saidToBeRefused returns where capigen says that an object will be refused, by the name of each cluster under dir.
func saidToBeRefused(s *sandbox.Sandbox, status int, dir string) map[string][]string {
	var report struct {
		Diagnostics []struct{ Code, Path, File string }
	}
	s.Must(json.Unmarshal([]byte(s.Capigen(status, "validate", "-R", dir, "--format", "json", acceptAll).Stdout), &report))
	paths := map[string][]string{}
	for _, d := range report.Diagnostics {
		if name := filepath.Base(filepath.Dir(d.File)); d.Code == "refused-by-api-server" {
			paths[name] = append(paths[name], d.Path)
		}
	}
	return paths
}
