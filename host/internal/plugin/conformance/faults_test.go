package conformance_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"google.golang.org/grpc"

	"github.com/capigen/capigen/host/internal/clitest"
	"github.com/capigen/capigen/host/internal/engine"
	"github.com/capigen/capigen/host/internal/plugin/conformance"
	pb "github.com/capigen/capigen/sdk/providerv1"
)

// A fault is a provider built to fail a check, with the words that it must get.
type fault struct {
	check, want string
	variant
}

type (
	description = pb.DescribeResponse
	request     = pb.GenerateRequest
	reply       = pb.GenerateResponse
)

func describing(change func(*description)) variant { return variant{describe: change} }

// stamping adds an object that holds whatever value returns.
func stamping(value func(*request) any) variant {
	return variant{generate: func(in *request, out *reply) error {
		out.Objects = append(out.Objects, &pb.Object{
			Path: "cluster-api/stamp.yaml",
			Json: fmt.Appendf(nil, `{"apiVersion":"v1","kind":"Cluster","metadata":{"name":"stamp"},"spec":%q}`, fmt.Sprint(value(in))),
		})
		return nil
	}}
}

func replying(change func(*reply)) variant {
	return variant{generate: func(_ *request, out *reply) error {
		change(out)
		return nil
	}}
}

// failingIf answers some requests with a gRPC error.
func failingIf(condition func(*request) bool) variant {
	return variant{generate: func(in *request, _ *reply) error {
		if condition(in) {
			return errors.New("cannot cope")
		}
		return nil
	}}
}

// pooling gives the provider pools, and changes its replies of one type.
func pooling[Reply any](change func(*Reply) error) variant {
	return variant{pools: func(reply any) error {
		if r, ok := reply.(*Reply); ok {
			return change(r)
		}
		return nil
	}}
}

func soundPools(v variant) variant {
	v.pools = func(any) error { return nil }
	return v
}

// announcing gives the provider three releases.
func announcing(v variant) variant {
	v.describe = func(d *description) { d.Releases = []string{"4.17", "4.20", "4.21"} }
	return v
}

func atRelease(in *request) bool { return in.GetInput().GetRelease() == "4.20" }

func faults() map[string]fault {
	const differs = "cluster-api/stamp.yaml differs"
	var (
		calls, inFlight atomic.Int32
		first           sync.Once
		firstID         string
	)
	return map[string]fault{
		"no-handshake": {"handshake", "with no handshake", variant{silent: true}},

		"bad-name":      {"describe", "not a platform's name", describing(func(d *description) { d.Name = "Acme" })},
		"short-version": {"describe", "not a semantic version", describing(func(d *description) { d.Version = "1.2" })},

		"capigen-provider-other": {"describe", "must be named capigen-provider-acme", variant{}},

		"bad-type": {"schemas", "pool_schema is not valid", describing(func(d *description) {
			d.PoolSchema = []byte(`{"properties":{"size":{"type":"text"}}}`)
		})},
		"old-draft": {"schemas", "facts_schema is not valid", describing(func(d *description) {
			d.FactsSchema = []byte(`{"additionalProperties":{"minimum":1,"exclusiveMinimum":true}}`)
		})},

		"far-ref": {"schemas", "pool_schema", describing(func(d *description) { d.PoolSchema = []byte(`{"$ref":"pool.json"}`) })},
		"any-of": {"schemas", "would ignore pool_schema/properties/size/anyOf", describing(func(d *description) {
			d.PoolSchema = []byte(`{"properties":{"size":{"anyOf":[{"type":"string"},{"type":"integer"}]}}}`)
		})},
		"bad-settings": {"schemas", "settings_schema is not valid", soundPools(describing(func(d *description) {
			d.Pools.SettingsSchema = []byte(`{"type":"text"}`)
		}))},

		"bad-starter": {"starter", "unknown field", describing(func(d *description) { d.StarterConfig += "    regio: south\n" })},
		"no-objects":  {"starter", "gave no objects", replying(func(out *reply) { out.Objects = nil })},

		"no-config":       {"objects", "no config to try", describing(func(d *description) { d.StarterConfig = "" })},
		"undeclared-kind": {"objects", "AcmeCluster, which Describe does not list", describing(func(d *description) { d.ClusterApiKinds = nil })},
		"escaping-path":   {"objects", "leaves the output directory", replying(func(out *reply) { out.Objects[0].Path = "../a.yaml" })},
		"nameless": {"objects", "metadata.name",
			replying(func(out *reply) { out.Objects[0].Json = []byte(`{"apiVersion":"v1","kind":"Secret"}`) })},
		"twins": {"objects", "are both", replying(func(out *reply) { out.Objects[0].Json = out.Objects[1].Json })},

		"untyped-spec": {"objects", "has no spec.template.spec.providerSpec.value.kind", soundPools(replying(func(out *reply) {
			out.Objects[0].Json = bytes.Replace(out.Objects[0].GetJson(), []byte("AcmeSpec"), nil, 1)
		}))},
		"reports-a-bug": {"objects", "config: has no Bootstrap", replying(func(out *reply) {
			out.Diagnostics = []*pb.Diagnostic{{Severity: pb.Severity_SEVERITY_WARNING, Code: "provider-bug", Summary: "has no Bootstrap"}}
		})},

		"drops-keys": {"pools", "must get its base's provider spec", pooling(func(out *pb.ApplyPoolsResponse) error {
			out.Pools[0].ProviderSpecs[0] = []byte(`{"apiVersion":"acme.example.com/v1","kind":"AcmeSpec","size":"medium","zone":"a"}`)
			return nil
		})},
		"other-spec-kind": {"pools", "provider_spec_kinds", soundPools(describing(func(d *description) { d.Pools.ProviderSpecKinds = nil }))},
		"errs-on-settings": {"pools", `pools[].platform.acme.size set to "large"`, pooling(func(out *pb.ApplyPoolsResponse) error {
			if bytes.Contains(out.GetPools()[0].GetProviderSpecs()[0], []byte("large")) {
				return errors.New("cannot cope")
			}
			return nil
		})},
		"inspects-some": {"pools", "InspectSpecs: gave 1 reports", pooling(func(out *pb.InspectSpecsResponse) error {
			out.Specs = out.GetSpecs()[:1]
			return nil
		})},

		"unknown-releases": {"describe", "this capigen knows only", describing(func(d *description) { d.Releases = []string{"v4.21"} })},
		"false-release":    {"starter", "starter_config at 4.20: ", announcing(failingIf(atRelease))},
		"fails-at-release": {"releases", "config at 4.20: ", announcing(failingIf(atRelease))},
		"drifts-at-release": {"releases", "at 4.20: " + differs, announcing(stamping(func(in *request) any {
			return atRelease(in) && calls.Add(1)%2 == 0
		}))},
		"refuses-release": {"releases", "no config is accepted at 4.20", announcing(variant{generate: func(in *request, out *reply) error {
			if atRelease(in) {
				*out = reply{Diagnostics: []*pb.Diagnostic{{Severity: pb.Severity_SEVERITY_ERROR, Code: "no", Summary: "not yet"}}}
			}
			return nil
		}})},

		"heeds-family": {"options", "--only cluster-api: " + differs, stamping(func(in *request) any { return in.GetOptions().GetFamily() })},

		"counts-calls": {"repeated", differs, stamping(func(*request) any { return calls.Add(1) })},
		"counts-in-warning": {"repeated", "the diagnostics differ", replying(func(out *reply) {
			out.Diagnostics = []*pb.Diagnostic{{Severity: pb.Severity_SEVERITY_WARNING, Code: "count", Summary: fmt.Sprint(calls.Add(1))}}
		})},
		"caches-first": {"interleaved", differs, stamping(func(in *request) any {
			first.Do(func() { firstID = in.GetInput().GetInfraId() })
			return firstID
		})},
		"shares-state": {"concurrent", differs, stamping(func(*request) any {
			inFlight.Add(1)
			defer inFlight.Add(-1)
			time.Sleep(100 * time.Millisecond)
			return inFlight.Load()
		})},
		"reads-clock": {"restarted", differs, stamping(func(*request) any { return time.Now().Unix() })},
		"reads-pid":   {"restarted", differs, stamping(func(*request) any { return os.Getpid() })},

		"errs-on-gaps": {"bad-input", "gRPC status Unknown",
			failingIf(func(in *request) bool { return len(in.GetInput().GetInvalidConfigPaths()) > 0 })},
		"errs-on-facts": {"bad-input", "starter_facts with acme.zones set to []", failingIf(func(in *request) bool {
			return bytes.Contains(in.GetInput().GetFacts(), []byte(`"zones":[]`))
		})},
		"crashes": {"bad-input", "starter_config with platform.acme set to {}: ", failingIf(func(in *request) bool {
			if slices.Contains(in.GetInput().GetInvalidConfigPaths(), "platform.acme.region") {
				panic("no region")
			}
			return false
		})},

		"strict-proto": {"newer-host", "cannot cope",
			failingIf(func(in *request) bool { return len(in.GetInput().ProtoReflect().GetUnknown()) > 0 })},
		"strict-enum": {"newer-host", "cannot cope",
			failingIf(func(in *request) bool { return pb.Family_name[int32(in.GetOptions().GetFamily())] == "" })},

		"default-limit":  {"large-request", "larger than max", variant{server: []grpc.ServerOption{}}},
		"false-discover": {"discover", "Unimplemented", variant{noDiscover: true}},
		"no-shutdown":    {"shutdown", "still running", variant{noShutdown: true}},
		"ignores-stdin":  {"host-death", "still running", variant{ignoresStdin: true}},
	}
}

func TestEachFaultFailsItsCheck(t *testing.T) {
	t.Parallel()
	for name, fault := range faults() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := clitest.New(t)
			suite := conformance.Suite{Binary: s.Program(name), Timeout: time.Minute, WorkingDir: s.Dir}
			if (fault.check == "objects" || fault.check == "releases") && name != "no-config" { // a starter that fails is not tried again
				suite.Configs = make([]conformance.Config, 1)
				suite.Configs[0].InstallConfig = engine.File{Name: "config", Data: []byte(clitest.AcmeConfig)}
			}
			got := suite.RunOne(t.Context(), fault.check)
			if got.Verdict != conformance.Failed || !strings.Contains(got.Summary+got.Detail, fault.want) {
				t.Errorf("got %+v, want a failure with %q", got, fault.want)
			}
		})
	}
}

func TestEachCheckHasAFault(t *testing.T) {
	unproven := conformance.Checks()
	for _, fault := range faults() {
		unproven = slices.DeleteFunc(unproven, func(check string) bool { return check == fault.check })
	}
	if len(unproven) > 0 {
		t.Errorf("no provider is built to fail %q", unproven)
	}
}
