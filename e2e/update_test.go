package e2e

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/capigen/capigen/e2e/internal/object"
	"github.com/capigen/capigen/e2e/internal/sandbox"
)

// A liveCluster is the example of a running cluster, which a test changes by hand.
type liveCluster struct {
	*sandbox.Sandbox
	objects []object.Object
}

// newLiveCluster imports the example into prod.
func newLiveCluster(t *testing.T) *liveCluster {
	t.Helper()
	c := &liveCluster{Sandbox: sandbox.New(t)}
	c.objects = exampleObjects(c.Sandbox)
	c.importIt(0)
	return c
}

func (c *liveCluster) importIt(status int, flags ...string) sandbox.Output {
	c.T.Helper()
	c.Write("live.yaml", stream(c.objects))
	return c.Capigen(status, append([]string{"import", "live.yaml", "prod"}, flags...)...)
}

func (c *liveCluster) set(name string) object.Object {
	return where(ofKind(c.objects, "MachineSet"), "metadata.name", runningID+"-"+name)
}

// copySet adds a set that is like another, with the words replaced.
func (c *liveCluster) copySet(name string, oldNew ...string) {
	twin := c.Parse(strings.NewReplacer(oldNew...).Replace(object.YAML(c.set(name))))
	c.objects = append(c.objects, twin)
}

func (c *liveCluster) eachWorker(path string, value any) {
	for _, zone := range []string{"a", "b", "c"} {
		c.set("worker-us-east-2"+zone).Set(path, value)
	}
}

func (c *liveCluster) pools() string {
	_, pools, _ := strings.Cut(c.Read(settingsIn("prod")), "\npools:\n")
	return pools
}

// handWritten gives the example's sets in other words than an import would.
const handWritten = `- name: worker # ours
  protect: true
  sets:
    us-east-2a: {replicas: 2} # the busy one
    us-east-2b: {replicas: &few 1}
    us-east-2c: {replicas: *few}
  platform: {aws: {type: 'm6i.xlarge'}, azure: {type: other}}
- {name: next, replicas: 3} # not applied yet
`

func TestUpdateWritesWhereAPersonWould(t *testing.T) {
	t.Parallel()
	for name, tt := range map[string]struct {
		change   func(c *liveCluster)
		old, new string
	}{
		"nothing": {func(*liveCluster) {}, "", ""},
		"a setting": {
			func(c *liveCluster) { c.eachWorker(setProviderSpec+".instanceType", "m7i.xlarge") },
			"'m6i.xlarge'", "'m7i.xlarge'",
		},
		"a set's replicas": {
			func(c *liveCluster) { c.set("worker-us-east-2a").Set("spec.replicas", 5) },
			"{replicas: 2}", "{replicas: 5}",
		},
		"a taint": {
			func(c *liveCluster) {
				c.eachWorker(machineSpec+".taints", []any{map[string]any{"key": "a", "effect": "NoSchedule"}})
			},
			"azure: {type: other}}\n", "azure: {type: other}}\n  taints:\n  - key: a\n    effect: NoSchedule\n",
		},
		"a range": {
			func(c *liveCluster) {
				ofKind(c.objects, "MachineAutoscaler")[0].Set("spec.maxReplicas", 9)
				annotate(c.set("batch-us-east-2b"), maxSizeAnnotation, "9")
			},
			"maxReplicas: 6", "maxReplicas: 9",
		},
		"a new pool": {
			func(c *liveCluster) { c.copySet("worker-us-east-2c", "worker-us-east-2c", "db-us-east-2c") },
			"# not applied yet\n", "# not applied yet\n- name: db\n  role: worker\n  zones:\n  - us-east-2c\n  replicas: 1\n",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := newLiveCluster(t)
			_, batch, _ := strings.Cut(c.pools(), "- name: batch")
			head, _, _ := strings.Cut(c.Read(settingsIn("prod")), "\npools:\n")
			c.Write(settingsIn("prod"), head+"\npools:\n- name: batch"+batch+handWritten)
			before := c.Files("prod")
			tt.change(c)

			preview := c.importIt(0, "--update", "--dry-run").Stdout
			wantEqual(t, "the files after a dry run", c.Files("prod"), before)
			wantEqual(t, "the diff", c.importIt(0, "--update").Stdout, preview)
			before["capigen.yaml"] = strings.Replace(before["capigen.yaml"], tt.old, tt.new, 1)
			wantEqual(t, "the files", c.Files("prod"), before)
			wantEqual(t, "whether there is a diff", preview != "", tt.old != "")
		})
	}
}

func TestUpdateOfSomePools(t *testing.T) {
	t.Parallel()
	c := newLiveCluster(t)
	c.eachWorker("spec.replicas", 3)
	c.set("batch-us-east-2b").Set(setProviderSpec+".instanceType", "c7i.large")
	wantText(t, c.importIt(1, "--update", "--pool", "wroker").Stderr, `a pool named "wroker"`)
	c.importIt(0, "--update", "--pool", "worker")
	wantText(t, c.pools(), "replicas: 9", "type: c6i.2xlarge")
}

func TestUpdateAddsASetToItsPool(t *testing.T) {
	t.Parallel()
	c := newLiveCluster(t)
	c.copySet("worker-us-east-2c", "us-east-2c", "us-east-2d")
	c.objects = slices.DeleteFunc(c.objects, func(o object.Object) bool { return o.Name() == runningID+"-worker-us-east-2b" })
	c.importIt(0, "--update")
	wantText(t, c.pools(), "- name: worker\n  replicas: 4\n  zones:\n  - us-east-2a\n  - us-east-2c\n  - us-east-2d\n")
	c.Capigen(0, "diff", "prod", "--live", "live.yaml")
}

const defaults = `options: {strict: false}
healthChecks: [{name: all, pools: [worker]}]
pools:
- name: worker
  replicas: 4
  protect: true
  labels: {team: core}
  platform:
    aws:
      type: m6i.xlarge
      rootVolume: {size: 200}
      providerSpec: {credentialsSecret: {name: other}}
- {name: infra, replicas: 3}
`

func TestImportWritesOnlyWhatDiffersFromTheDefaults(t *testing.T) {
	t.Parallel()
	for _, flag := range []string{"--force", "--update"} {
		c := newLiveCluster(t)
		c.Write("defaults.yaml", defaults)
		notes := c.importIt(0, flag, "--extends", "defaults.yaml").Stderr
		wantText(t, notes, "pools[worker].labels.team", "pools[worker].platform.aws.rootVolume.size", "pools[infra]", "healthChecks[all]")
		wantNoText(t, notes, "aws.type")
		wantText(t, c.Read(settingsIn("prod")), "version: 1\nextends:\n- \"../defaults.yaml\"\n", "- name: infra\n  enabled: false\n",
			"team: null")
		wantNoText(t, c.pools(), "replicas: 4")
		c.Capigen(0, "diff", "prod", "--live", "live.yaml")
		wantText(t, c.Capigen(0, "config", "prod").Stdout, "  replicas: 4 # defaults.yaml:5\n", "type: m6i.xlarge # defaults.yaml:10\n",
			"type: c6i.2xlarge\n")

		// A new default reaches the cluster, and a change by hand overrides it in the cluster's own file.
		c.Write("defaults.yaml", strings.Replace(defaults, "m6i", "m7i", 1))
		wantText(t, c.Capigen(1, "diff", "prod", "--live", "live.yaml").Stdout, "m7i.xlarge")
		c.eachWorker("spec.replicas", 2)
		c.importIt(0, "--update")
		c.Capigen(0, "diff", "prod", "--live", "live.yaml")
		wantText(t, c.pools(), "replicas: 6")
		wantText(t, c.Read("defaults.yaml"), "replicas: 4")
	}
}

func TestImportExtendsIntoANewDirectory(t *testing.T) {
	t.Parallel()
	c := newLiveCluster(t)
	wantText(t, c.Capigen(1, "import", "live.yaml", "fleet/new", "--extends", "defaults.yaml").Stderr, "defaults.yaml", "[unreadable-file]")
	c.Shell(0, "test ! -e fleet/new")
	c.Write("defaults.yaml", defaults)
	c.Capigen(0, "import", "live.yaml", "fleet/new", "--extends", "defaults.yaml")
	wantText(t, c.Read(settingsIn("fleet/new")), `- "../../defaults.yaml"`)
}

func TestUpdateBesideAnInstallConfig(t *testing.T) {
	t.Parallel()
	c := &liveCluster{Sandbox: sandbox.New(t)}
	aws.copyExample(c.Sandbox, "prod")
	settings := "release: \"4.20\" # it installed the cluster\ninfraID: " + runningID + "\n"
	c.Write(settingsIn("prod"), settings)
	c.objects = c.Stream(c.Capigen(0, "generate", "prod", "--only", "workers").Stdout)

	c.eachWorker(machineSpec+".metadata.labels", map[string]any{"team": "core"})
	c.importIt(0, "--update")
	wantEqual(t, "capigen.yaml", c.Read(settingsIn("prod")), settings+"pools:\n- name: worker\n  labels:\n    team: core\n")

	c.set("worker-us-east-2a").Set("spec.replicas", 7)
	wantText(t, c.importIt(1, "--update").Stderr, "only compute[0].replicas of the install-config")
}

func TestRefreshTakesOnlyTheImagesThatTheClusterOwns(t *testing.T) {
	t.Parallel()
	const ownImage = "ami-0000000000000000f"
	c := newLiveCluster(t)
	base := c.Read("prod/base.yaml") + "# gr\xfc\xdfe\n"
	c.Write("prod/base.yaml", base)

	// One pool's image is not the base's.
	c.set("batch-us-east-2b").Set(amiField, ownImage)
	all := c.objects
	c.objects = slices.DeleteFunc(slices.Clone(all), func(o object.Object) bool { return strings.Contains(o.Name(), "-worker-") })
	c.importIt(0, "--refresh")
	wantEqual(t, "the base", c.Read("prod/base.yaml"), base)
	wantText(t, c.pools(), "amiID: "+ownImage)

	// The key is read as generate reads it. Nobody has said who owns the image that it names.
	settings := strings.NewReplacer("amiID", "amiid", "  bootImages: cluster\n", "").Replace(c.Read(settingsIn("prod")))
	c.Write(settingsIn("prod"), settings)
	c.objects = all
	c.eachWorker(amiField, newImage)
	c.set("batch-us-east-2b").Set(amiField, ownImage+"f")
	wantText(t, c.importIt(1, "--refresh").Stderr, "bootImages: cluster")
	wantEqual(t, "the files", c.Files("prod"), map[string]string{"capigen.yaml": settings,
		"base.yaml": strings.ReplaceAll(base, oldImage, newImage)})

	c.set("batch-us-east-2b").Set(amiField, "ami-0000000000000000e")
	c.Write(settingsIn("prod"), settings+"  bootImages: git\n")
	c.importIt(0, "--refresh")
	wantText(t, c.pools(), "amiid: "+ownImage)
	c.Write(settingsIn("prod"), settings+"  bootImages: cluster\n")
	c.importIt(0, "--refresh")
	wantText(t, c.pools(), "amiid: ami-0000000000000000e")
}

// Import a random cluster, add comments and a pool, change the cluster as people do, and update.
func TestUpdateIsExact(t *testing.T) {
	t.Parallel()
	comments := regexp.MustCompile(`# mine \d+\.`)
	each(t, everyPlatform, func(s *sandbox.Sandbox, c cloud) {
		logIn(s, markers{})
		for i, name := range slices.Sorted(maps.Keys(c.writeRandomPools(s, "clusters", "plain", 1+*clusters/20))) {
			generated := s.Capigen(0, "generate", filepath.Join("clusters", name), "--only", "workers").Stdout
			running := &runningCluster{Rand: rand.New(rand.NewPCG(*seed, uint64(i))), cloud: c, objects: s.Stream(generated)}
			writeDump(s, "live.yaml", running.objects)
			s.Capigen(0, "import", "live.yaml", name, "--platform", c.name)

			var edited strings.Builder
			for n, line := range strings.Split(strings.TrimSpace(s.Read(settingsIn(name))), "\n") {
				fmt.Fprintf(&edited, "%s # mine %d.\n", line, n)
			}
			s.Write(settingsIn(name), edited.String()+"- {name: unapplied, replicas: 1}\n")
			running.age()
			writeDump(s, "live.yaml", running.objects)

			s.Capigen(0, "import", "live.yaml", name, "--update")
			updated := s.Files(name)
			what := fmt.Sprintf("%s, seed %d:\n%s\n", name, *seed, updated["capigen.yaml"])
			kept := comments.FindAllString(updated["capigen.yaml"], -1)
			wantEqual(s.T, what+"the comments", slices.Sorted(slices.Values(kept)),
				slices.Sorted(slices.Values(comments.FindAllString(edited.String(), -1))))
			wantEqual(s.T, what+"a second update", s.Capigen(0, "import", "live.yaml", name, "--update").Stdout, "")
			wantEqual(s.T, what+"the files after it", s.Files(name), updated)

			running.wantOnlyAbsentPools(s, name, what)
		}
	})
}

// wantOnlyAbsentPools checks that nothing drifts once the pools that only Git has are applied.
func (c *runningCluster) wantOnlyAbsentPools(s *sandbox.Sandbox, dir, what string) {
	s.T.Helper()
	applied := slices.Clone(c.objects)
	var added []string
	for _, o := range s.Stream(s.Capigen(0, "generate", dir, "--accept", "cannot-work").Stdout) {
		if !slices.ContainsFunc(c.objects, func(running object.Object) bool { return running.String() == o.String() }) {
			applied = append(applied, o)
			added = append(added, o.Name())
		}
	}
	wantText(s.T, strings.Join(added, " "), "-unapplied")
	writeDump(s, "applied.yaml", applied)
	out := s.Capigen(sandbox.AnyStatus, "diff", dir, "--live", "applied.yaml", "--accept", "cannot-work")
	if out.Status != 0 {
		s.T.Errorf("%shas drifted:\n%s%s", what, out.Stdout, out.Stderr)
	}
}
