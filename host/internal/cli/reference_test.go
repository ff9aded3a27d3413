package cli_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/capigen/capigen/host/internal/clitest"
)

// withPools returns a sandbox whose provider acme serves every release, and has pool settings.
func withPools(t *testing.T) *clitest.Sandbox {
	t.Helper()
	s := clitest.New(t)
	s.Script("acme", "exec "+s.Program("pools"))
	return s
}

func TestInit(t *testing.T) {
	t.Parallel()
	s := clitest.New(t)
	s.Run(0, "init", "acme", "new")
	s.Run(0, "generate", "new")
	s.Write("new/install-config.yaml", "mine")
	wantUnchanged(s, func() {
		s.Run(1, "init", "acme", "new").Stderr.Has("already exists")
		s.Run(1, "init", "nope").Stderr.Has("there are providers for acme")
	})
}

func TestExplain(t *testing.T) {
	t.Parallel()
	s := clitest.New(t)
	s.Run(0, "explain", "Compute[0].platform.acme.SIZE").Stdout.Is(
		"Field:    compute[].platform.acme.size\nType:     string\nDefault:  \"medium\"\nValues:   small, medium, large\n\n" +
			"Size of each machine.\n")
	s.Run(0, "explain", "platform.acme").Stdout.Has("region                  string, required", "string, secret")
	s.Run(0, "explain", "facts.acme.zones").Stdout.Has("list of string")
	s.Run(0, "explain").Stdout.Has("  baseDomain ", "  facts ")
	s.Run(1, "explain", "networking.mtu").Stderr.Has("there is no field networking.mtu", "clusterNetworkMTU")
}

func TestInitWritesTheRelease(t *testing.T) {
	t.Parallel()
	s := withPools(t)
	for dir, args := range map[string]string{"5.0": "", "4.20": "--release v4.20.3"} {
		s.Run(0, append([]string{"init", "acme", dir}, strings.Fields(args)...)...)
		if got := s.Read(dir + "/capigen.yaml"); !strings.HasSuffix(got, "\nrelease: \""+dir+"\"\n") {
			t.Errorf("init %s wrote:\n%s", args, got)
		}
		s.Run(0, "validate", dir, "--strict").Stderr.Lacks("the default")
	}
	s.Write("mine/capigen.yaml", "pools: []")
	wantUnchanged(s, func() { s.Run(1, "init", "acme", "mine").Stderr.Has("capigen.yaml already exists") })
}

func TestAProviderThatLacksTheRelease(t *testing.T) {
	t.Parallel()
	s := clitest.New(t)
	wantUnchanged(s, func() {
		for _, command := range []string{"init acme", "schema acme", "explain platform.acme"} {
			s.Run(1, strings.Fields(command+" --release 4.21")...).Stderr.Has("provider acme 1.2.3 does not serve OpenShift 4.21")
		}
	})
	out := s.Run(0, "schema", "--release", "4.21")
	out.Stdout.Lacks("acme")
	out.Stderr.Has("its fields are left out")
	s.Run(0, "init", "acme")
	s.Run(0, "generate")
}

func TestExplainByRelease(t *testing.T) {
	t.Parallel()
	s := withPools(t)
	s.Run(0, "explain", "compute.platform.acme").Stdout.Has("integer, from 4.20")
	s.Run(0, "explain", "compute.platform.acme", "--release", "4.19").Stdout.Has("size").Lacks("disk")
	s.Run(0, "explain", "compute.platform.acme.disk", "--release", "4.20").Stdout.Has("Limits:  at least 1\n")
	s.Run(1, "explain", "compute.platform.acme.disk", "--release", "4.19").Stderr.Has("OpenShift 4.19 has no field", "from 4.20")
	s.Run(0, "__complete", "explain", "--release", "4.19", "compute.platform.acme.").Stdout.Has(".size").Lacks("disk")
}

func TestExplainSettings(t *testing.T) {
	t.Parallel()
	s := withPools(t)
	for _, path := range []string{"capigen.pools.autoscaling", "capigen.yaml.pools[0].autoscaling", "pools.autoscaling"} {
		s.Run(0, "explain", path).Stdout.Has("Field:  capigen.pools[].autoscaling\n", "  minReplicas ")
	}
	s.Run(0, "explain").Stdout.Has("  capigen ")
	s.Run(0, "explain", "capigen.yaml").Stdout.Has("  extends ", "  release ", "  pools ")
	s.Run(0, "explain", "pools.platform").Stdout.Has("  acme ")
	s.Run(0, "explain", "pools.sets.*.platform.acme").Stdout.Has("  providerSpec ", "  size ")
	s.Run(0, "explain", "pools.platform.acme.size").Stdout.Has("large, huge (from 4.21)")
	s.Run(0, "explain", "pools.platform.acme.size", "--release", "4.20").Stdout.Has("large\n")
	s.Run(0, "explain", "pools.platform.acme.label").Stdout.Has("at most 8 characters, matching ^[a-z]+$")
	s.Run(1, "explain", "pools.taint").Stderr.Has("there is no field pools.taint", "taints")
	s.Run(0, "__complete", "explain", "capigen.po").Stdout.Has("capigen.pools\n")
	s.Run(0, "__complete", "explain", "pools.platform.acme.").Stdout.Has("pools.platform.acme.size\n")
	s.Run(0, "__complete", "schema", "--file", "").Stdout.Has("capigen.yaml\n")
}

func TestSchemaByRelease(t *testing.T) {
	t.Parallel()
	s := withPools(t)
	out := s.Run(0, "schema", "acme")
	out.Stdout.Has(`"disk"`)
	out.Stderr.Has("the newest")
	s.Write("capigen.yaml", "release: 4.19")
	s.Run(0, "schema", "acme").Stdout.Lacks(`"disk"`)
	s.Run(0, "schema", "acme", "--release", "4.20").Stdout.Has(`"disk"`)

	// An imported cluster is read at the nearest release.
	s.Write("capigen.yaml", "{base: base.yaml, release: '9.1'}")
	s.Run(0, "schema", "acme").Stdout.Has(`"disk"`)
	s.Write("capigen.yaml", "{base: base.yaml, release: '4.12'}")
	s.Run(0, "schema", "acme").Stdout.Lacks(`"disk"`)
}

func TestSettingsSchemaAgreesWithTheReader(t *testing.T) {
	t.Parallel()
	s := withPools(t)
	s.Write("install-config.yaml", clitest.AcmeConfig)
	var schema jsonschema.Schema
	s.Must(json.Unmarshal([]byte(s.Run(0, "schema", "--file", "capigen.yaml", "--release", "4.20").Stdout.String()), &schema))
	resolved, err := schema.Resolve(nil)
	s.Must(err)
	for keys, status := range map[string]int{
		`"healthCheck":{"maxUnhealthy":2},"labels":{"a":""}`:           0,
		`"platform":{"acme":{"size":"large","providerSpec":{"x":[]}}}`: 0,
		`"platform":{"other":{"type":"any"}}`:                          0,
		`"platform":{"acme":{"size":"huge"}}`:                          1,
		`"platform":{"acme":{"label":"A"}}`:                            1,
		`"sets":{"a":{"platform":{"acme":{"sise":"large"}}}}`:          1,
		`"taints":[{"key":"a"}]`:                                       1,
	} {
		text := `{"release":"4.20","pools":[{"name":"p","replicas":3,` + keys + `}]}`
		s.Write("capigen.yaml", text)
		s.Run(status, "validate")
		var value any
		s.Must(json.Unmarshal([]byte(text), &value))
		if err := resolved.Validate(value); (err == nil) != (status == 0) {
			t.Errorf("%s: validate exits with %d, and the schema says %v", keys, status, err)
		}
	}
}

func TestPluginDocs(t *testing.T) {
	t.Parallel()
	s := withPools(t)
	s.Run(0, "plugin", "docs", s.Plugins+"/capigen-provider-acme").Stdout.Has(
		"# Fields of platform acme\n", "| `region` | string, required |  | Region that holds the cluster. |\n",
		"## Pool settings\n", "`huge` (from 4.21)", "## Facts\n", "| 4.20 | `controlPlane.platform.acme.disk` |  |\n")
	s.Run(1, "plugin", "docs", "absent").Stderr.Has("no such file")
	s.Run(1, "plugin", "docs", s.Program("pools")).Stderr.Has("is not named capigen-provider-NAME")
	s.Run(3, "plugin", "docs", s.Script("broken", "exit 1"))
}
