package e2e

import (
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/capigen/capigen/e2e/internal/sandbox"
)

// Without a provider every difference is a patch, and with one some are settings. Both give the cluster's objects.
func TestAnImportWithoutAProviderWorksWithOne(t *testing.T) {
	t.Parallel()
	eachPlatform(t, wantImportsExact)
}

func wantImportsExact(s *sandbox.Sandbox, c cloud) {
	logIn(s, markers{})
	for i, name := range slices.Sorted(maps.Keys(c.writeRandomPools(s, "clusters", "plain", 1+*clusters/20))) {
		generated := s.Capigen(0, "generate", filepath.Join("clusters", name), "--only", "workers").Stdout
		running := &runningCluster{rand.New(rand.NewPCG(*seed, uint64(i))), c, s.Stream(generated)}
		running.age()
		writeDump(s, "live.yaml", running.objects)

		for _, platform := range []string{c.name, "elsewhere"} {
			dir := filepath.Join(platform, name)
			s.Capigen(0, "import", "live.yaml", dir, "--platform", platform)
			for _, file := range []string{settingsIn(dir), filepath.Join(dir, "base.yaml")} {
				s.Write(file, strings.ReplaceAll(s.Read(file), "elsewhere", c.name))
			}
			wantImported(s, dir, running.objects)
			wantEqual(s.T, "the drift of "+dir, s.Capigen(0, "diff", dir, "--live", "live.yaml").Stdout, "")
		}
	}
}
