package provider_test

import (
	"testing"

	"github.com/capigen/capigen/plugins/baremetal/internal/provider"
	"github.com/capigen/capigen/sdk/sdktest"
)

func TestGolden(t *testing.T) {
	t.Parallel()
	sdktest.New(t, provider.New()).Golden(t, "testdata")
}

func FuzzGenerate(f *testing.F) {
	sdktest.New(f, provider.New()).Fuzz(f, "testdata")
}

func TestStarter(t *testing.T) {
	t.Parallel()
	h := sdktest.New(t, provider.New())
	for _, release := range provider.New().Releases {
		in := sdktest.Input{Config: provider.New().StarterConfig}
		in.Release, in.OmitSecrets = release, true
		result := h.Generate(t, in)
		result.WantFindings(t)
		if result.OmittedSecrets != 3 {
			t.Errorf("%s: %d Secrets were left out, want 3", release, result.OmittedSecrets)
		}
	}
}

func TestWorkersLeaveHostsOut(t *testing.T) {
	t.Parallel()
	h := harness(t)
	in := h.Input(t, cluster{Platform: roles("master", "master", "master", "worker")})
	in.Only, in.Environ = sdktest.Workers, nil
	result := h.Generate(t, in)
	if len(result.Objects) != 1 || result.Objects[0].Kind != "MachineSet" {
		t.Errorf("got %v, want the MachineSet alone\n%s", result.Objects, result.Stderr())
	}
}

func TestNoObjects(t *testing.T) {
	t.Parallel()
	h := harness(t)
	const machineAPIOff = "capabilities: {baselineCapabilitySet: None, additionalEnabledCapabilities: [baremetal, Ingress]}"
	const agentBased = "warning $platform.hosts no-effect"
	for name, c := range map[string]sdktest.Case{
		"no hosts":        {cluster{Platform: hosts()}, agentBased},
		"no BMC":          {cluster{Platform: hosts(host(0, "bmc: null, name: null"))}, agentBased},
		"Machine API off": {cluster{Top: machineAPIOff, Platform: roles("master")}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			in := h.Input(t, c.Cluster)
			in.Environ = nil
			result := h.Generate(t, in)
			h.Want(t, result, c.Want)
			if len(result.Objects) > 0 {
				t.Errorf("got %v, want no object", result.Objects)
			}

			in.Settings = "pools: [{name: infra, replicas: 1}]"
			if result = h.Generate(t, in); !result.Refused() {
				t.Error("a pool with no base is not refused")
			}
			sdktest.WantText(t, result.Stderr(), "capigen import")
		})
	}
}
