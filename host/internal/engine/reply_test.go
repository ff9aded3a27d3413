package engine_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"google.golang.org/grpc"

	"github.com/capigen/capigen/host/internal/engine"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/sdk/providerv1"
)

// canned is a provider that says what no SDK would.
type canned struct {
	providerv1.Client
	description *providerv1.DescribeResponse
	reply       *providerv1.GenerateResponse
	got         *providerv1.GenerateRequest
}

func (c *canned) Describe(context.Context, *providerv1.DescribeRequest, ...grpc.CallOption) (*providerv1.DescribeResponse, error) {
	if c.description == nil {
		return &providerv1.DescribeResponse{Name: "echo", Version: "1.0.0"}, nil
	}
	return c.description, nil
}

func (c *canned) Generate(_ context.Context, req *providerv1.GenerateRequest, _ ...grpc.CallOption) (*providerv1.GenerateResponse, error) {
	c.got = req
	return c.reply, nil
}

func (c *canned) generate(t *testing.T, config string, opts engine.Options) (*engine.Generated, error) {
	t.Helper()
	p, err := engine.Describe(t.Context(), c, "")
	if err != nil {
		return nil, err
	}
	return p.Generate(t.Context(), engine.ReadFiles(engine.Files{Config: engine.File{Data: []byte(config)}}), opts)
}

func object(path, kind, name string) *providerv1.Object {
	return &providerv1.Object{Path: path, Json: fmt.Appendf(nil, `{"apiVersion":"g/v1","kind":%q,"metadata":{"name":%q}}`, kind, name)}
}

func replyOf(objects ...*providerv1.Object) *canned {
	return &canned{reply: &providerv1.GenerateResponse{Objects: objects}}
}

func TestBadReplies(t *testing.T) {
	t.Parallel()
	withJSON := func(text string) *canned { return replyOf(&providerv1.Object{Path: "a/b.yaml", Json: []byte(text)}) }
	withPath := func(path string) *canned { return replyOf(object(path, "K", "n")) }
	withDiagnostic := func(d *providerv1.Diagnostic) *canned {
		return &canned{reply: &providerv1.GenerateResponse{Diagnostics: []*providerv1.Diagnostic{d}}}
	}
	described := func(d *providerv1.DescribeResponse) *canned { return &canned{description: d} }
	misspelt := object("a/b.yaml", "K", "n")
	misspelt.SensitivePaths = []string{"spec.tokn"}

	for _, tt := range []struct {
		provider *canned
		want     string
	}{
		{withPath("/etc/a.yaml"), "is absolute"},
		{withPath("a/../../b.yaml"), "leaves the output directory"},
		{withPath("facts.yaml"), "not that of a .yaml file in a directory"},
		{withPath("a.yaml/b.yaml"), "not that of a .yaml file in a directory"},
		{withPath(".git/a.yaml"), "each part of a path"},
		{withPath("a/-b.yaml"), "each part of a path"},
		{withPath("a/é.yaml"), "each part of a path"},
		{withPath("a//b.yaml"), "each part of a path"},
		{withPath("a/b\n.yaml"), "each part of a path"},
		{withPath(`a/..\b.yaml`), "each part of a path"},
		{replyOf(object("a/b.yaml", "K", "1"), object("a/B.yaml", "K", "2")), "two objects have the path"},
		{replyOf(object("a/b.yaml", "K", "1"), object("a/c.yaml", "K", "1")), `are both "K/1"`},
		{replyOf(object("a/b.yaml", "", "n")), "apiVersion, kind and metadata.name"},
		{replyOf(misspelt), "marked as sensitive"},
		{withJSON(`[]`), "apiVersion, kind and metadata.name"},
		{withJSON(`{`), "not valid JSON"},
		{withJSON(`{"apiVersion":"v1","kind":"K","metadata":{"name":"n"},"kind":"L"}`), "is repeated"},
		{withDiagnostic(&providerv1.Diagnostic{Code: "a", Summary: "s", Path: "a..b"}), "not a field path"},
		{withDiagnostic(&providerv1.Diagnostic{Code: "a\x1b", Summary: "s"}), "needs a summary, and a code"},
		{described(&providerv1.DescribeResponse{Name: "../x", Version: "1"}), "not a platform's name"},
		{described(&providerv1.DescribeResponse{Name: "echo", Version: "1/../2"}), "not a version"},
		{described(&providerv1.DescribeResponse{Name: "echo", Version: "1", GenerateEnv: []string{"*"}}), "every environment variable"},
		{described(&providerv1.DescribeResponse{Name: "echo", Version: "1", PoolSchema: []byte(`{"items":3}`)}), "pool_schema"},
	} {
		if _, err := tt.provider.generate(t, base, engine.Options{}); !errors.Is(err, engine.ErrBadReply) ||
			!strings.Contains(err.Error(), tt.want) {
			t.Errorf("got %v, want a bad reply with %q", err, tt.want)
		}
	}
}

func TestTooManyObjectsIsTheUsersDoing(t *testing.T) {
	t.Parallel()
	provider := replyOf()
	for i := range 5001 {
		provider.reply.Objects = append(provider.reply.Objects, object(fmt.Sprintf("a/%d.yaml", i), "K", fmt.Sprint(i)))
	}
	if result, err := provider.generate(t, base, engine.Options{}); err != nil || !result.Refused() ||
		result.Diagnostics[0].Code != "limit-exceeded" {
		t.Errorf("got %v, %v", result.Diagnostics, err)
	}
	provider.reply.Objects = provider.reply.Objects[1:]
	if result, err := provider.generate(t, base, engine.Options{}); err != nil || len(result.Objects) != 5000 {
		t.Errorf("got %d objects, %v", len(result.Objects), err)
	}
}

func TestWhatTheProviderIsSent(t *testing.T) {
	t.Parallel()
	provider := replyOf()
	config := base + `    untyped: [1, 010, no, true, '2', ~]
pullSecret: '{"auths":{"a":{"auth":"XYZZY"}}}'
controlPlane: {replicas: many, fencing: {credentials: [{password: XYZZY}]}}
`
	if _, err := provider.generate(t, config, engine.Options{}); err != nil {
		t.Fatal(err)
	}
	in := provider.got.GetInput()
	if sent := string(in.GetInstallConfig()); strings.Contains(sent, "XYZZY") ||
		!strings.Contains(sent, `"untyped":[1,"010","no",true,"2",null]`) {
		t.Errorf("sent %s", sent)
	}
	if got := in.GetInvalidConfigPaths(); !slices.Equal(got, []string{"controlPlane.replicas"}) {
		t.Errorf("the invalid paths are %q", got)
	}
}

func TestDerivedInfraID(t *testing.T) {
	t.Parallel()
	for _, tt := range []struct {
		name, domain, want string
		warnings           int
	}{
		{"demo", "example.com", "demo-5rhhg", 0},
		{"demo", "example.com.", "demo-5rhhg", 0},
		{"prod.eu--west.payment.cluster", "example.com.", "prod-eu-west-payment-9mn7c", 1},
	} {
		result, err := replyOf().generate(t, strings.NewReplacer("demo", tt.name, "example.com", tt.domain).Replace(base), engine.Options{})
		if err != nil || result.InfraID != tt.want || len(result.Diagnostics) != tt.warnings {
			t.Errorf("%s: got %s, %v, %v; want %s", tt.name, result.InfraID, result.Diagnostics, err, tt.want)
		}
	}
}

func TestSelection(t *testing.T) {
	t.Parallel()
	const capi, mapi = providerv1.Family_FAMILY_CLUSTER_API, providerv1.Family_FAMILY_MACHINE_API
	for _, tt := range []struct {
		selection   manifest.Selection
		want        []string
		omitted     int
		family      providerv1.Family
		omitSecrets bool
	}{
		{manifest.Selection{}, []string{"z", "secret", "capi", "set"}, 0, 0, false},
		{manifest.Selection{OmitSecrets: true}, []string{"z", "capi", "set"}, 1, 0, true},
		{manifest.Selection{Only: manifest.ClusterAPI}, []string{"z", "secret", "capi"}, 0, capi, false},
		{manifest.Selection{Only: manifest.MachineAPI, OmitSecrets: true}, []string{"set"}, 0, mapi, true},
		{manifest.Selection{Kinds: []string{"machineset"}}, []string{"set"}, 0, mapi, true},
		{manifest.Selection{Kinds: []string{"MachineSet", "Machine"}}, []string{"capi", "set"}, 0, 0, true},
		{manifest.Selection{Kinds: []string{"Undeclared"}}, nil, 0, 0, true},
	} {
		provider := replyOf(object("openshift/a.yaml", "MachineSet", "set"), object("cluster-api/b.yaml", "Machine", "capi"),
			object("cluster-api/z.yaml", "Namespace", "z"), object("cluster-api/a.yaml", "Secret", "secret"))
		result, err := provider.generate(t, base, engine.Options{Selection: tt.selection})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, o := range result.Objects {
			got = append(got, o.Name)
		}
		sent := provider.got.GetOptions()
		if !slices.Equal(got, tt.want) || len(result.Omitted) != tt.omitted || sent.GetFamily() != tt.family ||
			sent.GetOmitSecrets() != tt.omitSecrets {
			t.Errorf("%+v: got %q, %d omitted, options %v", tt.selection, got, len(result.Omitted), sent)
		}
	}
}
