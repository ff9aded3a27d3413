package e2e

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/capigen/capigen/e2e/internal/object"
	"github.com/capigen/capigen/e2e/internal/randomconfig"
	"github.com/capigen/capigen/e2e/internal/sandbox"
)

var (
	seed     = flag.Uint64("seed", 1, "seed of the random configs")
	clusters = flag.Int("clusters", 120, "how many random configs to make for each cloud, over all releases")
)

// A cloud is a first-party provider.
type cloud struct {
	name   string
	random randomconfig.Generator
	// example spreads its workers over the zones.
	example string
	zones   []string
	// numbered says that MachineSets are named by their position, not by their zone.
	numbered bool
}

var (
	aws       = cloud{"aws", randomconfig.AWS, "aws", []string{"us-east-2a", "us-east-2b", "us-east-2c"}, false}
	azure     = cloud{"azure", randomconfig.Azure, "azure", []string{"1", "2", "3"}, false}
	openstack = cloud{"openstack", randomconfig.OpenStack, "openstack", []string{"nova-a", "nova-b", "nova-c"}, true}
	vsphere   = cloud{"vsphere", randomconfig.VSphere, "vsphere-zones", []string{"north-a", "north-b", "south"}, true}
	gcp       = cloud{"gcp", randomconfig.GCP, "gcp", []string{"us-central1-a", "us-central1-b", "us-central1-c"}, false}
	nutanix   = cloud{name: "nutanix", random: randomconfig.Nutanix, example: "nutanix-failure-domains"}
	bareMetal = cloud{name: "baremetal", random: randomconfig.BareMetal, example: "baremetal"}

	// clouds can follow the guides. Nutanix cannot: its pools have no zones key, and a failure domain may have no set.
	clouds = []cloud{aws, azure, openstack, vsphere, gcp}
	// virtual make machines, and so have both API families. Bare metal has no zone, size, boot image, Cluster API or webhook.
	virtual = append(slices.Clone(clouds), nutanix)
	// everyPlatform has all that have machines.
	everyPlatform = append(slices.Clone(virtual), bareMetal)
)

// each runs a subtest for each of the platforms, in a sandbox of its own.
func each(t *testing.T, platforms []cloud, test func(*sandbox.Sandbox, cloud)) {
	t.Helper()
	for _, c := range platforms {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			test(sandbox.New(t), c)
		})
	}
}

// releases returns those that the cloud's provider serves.
func (c cloud) releases() []randomconfig.Release {
	if slices.Contains([]string{"baremetal", "gcp", "nutanix"}, c.name) {
		return randomconfig.Releases[1:]
	}
	return randomconfig.Releases
}

// examples returns the directories of the cloud's examples.
func (c cloud) examples(t *testing.T) []string {
	t.Helper()
	return slices.DeleteFunc(allExamples(t), func(dir string) bool { return !strings.HasPrefix(filepath.Base(dir), c.name) })
}

func allExamples(t *testing.T) (dirs []string) {
	t.Helper()
	configs, _ := filepath.Glob(configIn(sandbox.Repo("examples/*")))
	if len(configs) < len(clouds) {
		t.Fatalf("found only these examples: %q", configs)
	}
	for _, config := range configs {
		dirs = append(dirs, filepath.Dir(config))
	}
	return dirs
}

func configIn(dir string) string { return filepath.Join(dir, "install-config.yaml") }

func settingsIn(dir string) string { return filepath.Join(dir, "capigen.yaml") }

// copyExample puts the cloud's example in a directory, with its workers in all three zones.
func (c cloud) copyExample(s *sandbox.Sandbox, dir string) {
	s.Copy(sandbox.Repo("examples/"+c.example), dir)
	c.setWorkerZones(s, dir, c.zones)
}

func (c cloud) setWorkerZones(s *sandbox.Sandbox, dir string, zones []string) {
	s.Edit(configIn(dir), "compute.0.platform."+c.name+".zones", zones)
}

// acceptAll gives the objects that capigen warns of, and still shows the warnings.
const acceptAll = "--accept=refused-by-api-server,cannot-work,not-as-written"

// acceptedAtRandom lets random configs join what does not go together, such as a type and a zone that lacks it.
var acceptedAtRandom = map[string][]string{
	"cannot-work": {"*"}, "not-as-written": {"*"}, "refused-by-api-server": {"*"}, "resets-replicas": {"pools"},
}

// writeRandom writes n random clusters under a directory, and returns them by their names there.
// They take the releases in turn. A cluster depends only on the seed and its number.
func (c cloud) writeRandom(s *sandbox.Sandbox, dir string, n int) map[string]randomconfig.Cluster {
	written := map[string]randomconfig.Cluster{}
	for i := range n {
		release := c.releases()[i%len(c.releases())]
		name := fmt.Sprintf("%s-%04d-at-%s", c.name, i, release)
		cluster := c.random.New(rand.New(rand.NewPCG(*seed, uint64(i))), release)
		s.WriteYAML(configIn(filepath.Join(dir, name)), cluster.Config)
		s.WriteYAML(settingsIn(filepath.Join(dir, name)), map[string]any{"release": release.String(), "acceptWarnings": acceptedAtRandom})
		if cluster.Facts != nil {
			s.WriteYAML(filepath.Join(dir, name, "facts.yaml"), cluster.Facts)
		}
		written[name] = cluster
	}
	return written
}

const (
	azureFile  = "~/.azure/osServicePrincipal.json"
	cloudsFile = "~/.config/openstack/clouds.yaml"
)

// logIn gives the sandbox made-up credentials that fit every example and random
// config. Each secret in them is a marker.
func logIn(s *sandbox.Sandbox, m markers) {
	s.Env = append(s.Env, "VSPHERE_USERNAME="+m.of("vcenter-user-variable"), "VSPHERE_PASSWORD="+m.of("vcenter-password-variable"))
	s.Env = append(s.Env, "NUTANIX_USER="+m.of("prism-user-variable"), "NUTANIX_PASSWORD="+m.of("prism-password-variable"))
	s.Env = append(s.Env, "BMC_USERNAME="+m.of("bmc-user-variable"), "BMC_PASSWORD="+m.of("bmc-password-variable"))
	s.Write(azureFile, m.fill(`{
  "subscriptionId": "11111111-1111-1111-1111-111111111111",
  "tenantId": "22222222-2222-2222-2222-222222222222",
  "clientSecret": "<azure-secret>",
  "clientId": "33333333-3333-3333-3333-333333333333"
}
`))
	s.Write(cloudsFile, m.fill(`clouds:
  production: &login
    auth:
      auth_url: `+s.Nowhere+`
      username: capigen
      password: <openstack-password>
      application_credential_secret: <openstack-application-secret>
      token: <openstack-token>
      project_name: clusters
      user_domain_name: Default
  openstack: *login
`))
}

// followHint runs the command that a pattern finds in capigen's output, and returns what it prints.
// The command is the pattern's last group, or else its whole match.
func followHint(s *sandbox.Sandbox, output, pattern string) string {
	s.T.Helper()
	match := regexp.MustCompile(pattern).FindStringSubmatch(output)
	if match == nil {
		s.T.Fatalf("no command matches %s in:\n%s", pattern, output)
	}
	return s.Shell(0, match[len(match)-1]).Stdout
}

func ofKind(objects []object.Object, kind string) []object.Object {
	return slices.DeleteFunc(slices.Clone(objects), func(o object.Object) bool { return o.Kind() != kind })
}

// poolSets returns the sets that a directory gives whose names have the pool's.
func poolSets(s *sandbox.Sandbox, dir, pool string) []object.Object {
	s.T.Helper()
	sets := ofKind(s.Stream(s.Capigen(0, "generate", dir, "--only", "workers").Stdout), "MachineSet")
	return slices.DeleteFunc(sets, func(set object.Object) bool { return !strings.Contains(set.Name()+"-", "-"+pool+"-") })
}

func textsOf(sets []object.Object, paths ...string) string {
	var texts []string
	for _, set := range sets {
		texts = append(texts, set.Text(paths...))
	}
	return strings.Join(texts, ", ")
}

func isPrivate(s *sandbox.Sandbox, name string) bool {
	info, err := os.Stat(s.Path(name))
	s.Must(err)
	return info.Mode().Perm() == 0o600
}

func wantEqual[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	missing := slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return strings.Contains(text, part) })
	if len(missing) > 0 {
		t.Errorf("%q should be in:\n%.4000s", missing, text)
	}
}

func wantNoText(t *testing.T, text, part string) {
	t.Helper()
	if strings.Contains(text, part) {
		t.Errorf("%q should not be in:\n%s", part, text)
	}
}
