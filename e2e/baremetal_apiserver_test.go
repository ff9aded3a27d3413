//go:build apiserver

package e2e

import (
	"path/filepath"
	"testing"

	"github.com/capigen/capigen/e2e/internal/sandbox"
)

// operatorModule ships the CRD of BareMetalHost. The provider imports only its types, which are a module of their own.
const (
	operatorModule = "github.com/metal3-io/baremetal-operator@v0.12.2"
	operatorSum    = "h1:qpEIxfMT62jtPDmy2L1+U/OW2M+cZxlhU7skIAEbKXQ="
)

func TestAPIServerTakesBareMetal(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	logIn(s, markers{})
	m := startAPIServer(s, aws) // for the CRDs of the Machine API
	m.Install(s.ReadYAML(filepath.Join(download(t, operatorModule, operatorSum), "config/base/crds/bases/metal3.io_baremetalhosts.yaml")))

	dirs := bareMetal.examples(t)
	for name := range bareMetal.writeRandomPools(s, "clusters", "plain", 1+*clusters/4) {
		dirs = append(dirs, filepath.Join("clusters", name))
	}
	for _, dir := range dirs {
		objects := s.Stream(s.Capigen(0, "generate", dir, "--secrets", "include").Stdout)
		wantEqual(t, "what is refused of "+dir, m.offer(objects), map[string]string{})
	}
	wantWrongFieldsRefused(t, m, s.Stream(s.Capigen(0, "generate", dirs[0]).Stdout))
}
