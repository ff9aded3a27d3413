package driver_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"google.golang.org/grpc"

	"github.com/capigen/capigen/sdk/driver"
	"github.com/capigen/capigen/sdk/providerv1"
)

// recorder is a provider with one MachineSet, which holds the config's password. It lists its calls, and can fail one.
type recorder struct {
	providerv1.Client
	fails  string
	events []string
}

func (r *recorder) record(event string) error {
	if r.events = append(r.events, event); event == r.fails {
		return errors.New("failed")
	}
	return nil
}

func (r *recorder) Describe(context.Context, *providerv1.DescribeRequest, ...grpc.CallOption) (*providerv1.DescribeResponse, error) {
	return &providerv1.DescribeResponse{
		Name: "echo", Version: "1.0.0", Capabilities: []providerv1.Capability{providerv1.Capability_CAPABILITY_POOLS},
		PlatformSchema: []byte(`{"type":"object","properties":{"region":{"type":"string"},"password":{"type":"string","writeOnly":true}}}`),
		Pools:          &providerv1.PoolSupport{SettingsSchema: []byte(`{"type":"object","properties":{"size":{"type":"string"}}}`)},
	}, nil
}

func (r *recorder) Generate(context.Context, *providerv1.GenerateRequest, ...grpc.CallOption) (*providerv1.GenerateResponse, error) {
	const set = `{"apiVersion":"machine.openshift.io/v1beta1","kind":"MachineSet","metadata":{"name":"demo-worker-a"},"spec":{"template":{
		"metadata":{"labels":{"machine.openshift.io/cluster-api-machine-role":"worker"}},"spec":{"providerSpec":{"value":{"key":"s3cr3t"}}}}}}`
	return &providerv1.GenerateResponse{Objects: []*providerv1.Object{{Path: "openshift/set.yaml", Json: []byte(set)}}}, r.record("Generate")
}

func (r *recorder) ApplyPools(_ context.Context, req *providerv1.ApplyPoolsRequest, _ ...grpc.CallOption) (
	*providerv1.ApplyPoolsResponse, error,
) {
	specs := &providerv1.PoolSpecs{ProviderSpecs: req.GetPools()[0].GetProviderSpecs()}
	return &providerv1.ApplyPoolsResponse{Pools: []*providerv1.PoolSpecs{specs}}, r.record("ApplyPools")
}

func TestAfterLastCall(t *testing.T) {
	t.Parallel()
	const plain, sized = "pools: [{name: a, replicas: 1}]", "pools: [{name: a, replicas: 1, platform: {echo: {size: l}}}]"
	for _, tt := range []struct{ config, settings, fails, want string }{
		{base, "{}", "", "Generate AfterLastCall"},
		{base, plain, "", "Generate AfterLastCall"},
		{base, sized, "", "Generate ApplyPools AfterLastCall"},
		{base + "    password: s3cr3t", sized, "", "Generate Generate ApplyPools AfterLastCall"},
		{base, sized, "Generate", "Generate"},
		{base, sized, "ApplyPools", "Generate ApplyPools"},
	} {
		client := &recorder{fails: tt.fails}
		p, err := driver.Describe(t.Context(), client, "")
		if err != nil {
			t.Fatal(err)
		}
		cluster := driver.ReadFiles(driver.Files{
			Config:   driver.File{Data: []byte(tt.config)},
			Settings: driver.ReadSettings(driver.File{Name: "capigen.yaml", Data: []byte(tt.settings)}, nil),
		})
		result, err := p.Generate(t.Context(), cluster, driver.Options{InfraID: "demo", AfterLastCall: func() {
			client.events = append(client.events, "AfterLastCall")
		}})
		if result.Refused() || (err != nil) != (tt.fails != "") {
			t.Errorf("%+v: got %v and %v", tt, err, result.Diagnostics)
		}
		if got := strings.Join(client.events, " "); got != tt.want {
			t.Errorf("%+v: got %s", tt, got)
		}
	}
}
