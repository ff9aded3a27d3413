package engine_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/sdktest"
)

func atRelease(t *testing.T, release, config string) sdktest.Input {
	t.Helper()
	in := sdktest.Input{Config: config}
	in.Release = sdktest.Release(t, release)
	return in
}

func TestCommonChecksByRelease(t *testing.T) {
	t.Parallel()
	const (
		key      = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"
		preview  = "\nfeatureSet: TechPreviewNoUpgrade"
		joinPath = "networking.ovnKubernetesConfig.ipv4.internalJoinSubnet"
		inJoin   = "machineNetwork: [{cidr: 100.64.0.0/24}]"
		prefixes = "networking: {clusterNetwork: [{cidr: 10.128.0.0/14, hostPrefix: 23}, {cidr: 10.132.0.0/14, hostPrefix: 24}]}"
		policy   = "imageDigestSources: [{source: a.io, sourcePolicy: NeverContactSource"
		mirrors  = `pullSecret: '{"auths": {"b.io": {"auth": "x"}}}'` +
			"\nimageDigestSources: [{source: a.io, mirrors: [b.io/a, c.io/a, c.io/b]}]"
		swap = "controlPlane: {diskSetup: [{type: swap, swap: {}, etcd: {}}]}\n" +
			"featureSet: CustomNoUpgrade\nfeatureGates: [MultiDiskSetup=true]"
	)
	join := func(cidr, more string) string {
		return "networking: {ovnKubernetesConfig: {ipv4: {internalJoinSubnet: '" + cidr + "'}}, " + more + "}"
	}
	disks := func(entries string) string { return "controlPlane: {diskSetup: [" + entries + "]}" + preview }
	h := newEcho(t)
	for _, row := range [][]string{
		{"4.17", "capabilities: {baselineCapabilitySet: v4.18}", "error capabilities.baselineCapabilitySet not-supported"},
		{"4.18", "capabilities: {baselineCapabilitySet: v4.18, additionalEnabledCapabilities: [OperatorLifecycleManagerV1]}"},
		{"4.22", "capabilities: {baselineCapabilitySet: v4.19}", "error capabilities.baselineCapabilitySet invalid-value"},

		{"4.17", join("10.0.0.1/23", "")},
		{"4.18", join("100.65.0.0/22", "")},
		{"4.18", join("100.65.0.0/23", ""), "error " + joinPath + " invalid-value"},
		{"4.18", join("100.65.0.1/16", ""), "error " + joinPath + " invalid-value"},
		{"4.18", join("fd00::/32", ""), "error " + joinPath + " invalid-value"},
		{"4.18", join("10.0.0.0/16", ""), "error " + joinPath + " conflict"},
		{"4.18", join("100.65.0.0/16", "") + "\nproxy: {httpProxy: 'http://100.65.0.9'}", "error proxy.httpProxy conflict"},
		{"4.18", "networking: {ovnKubernetesConfig: {}, networkType: Calico}", "error networking.networkType conflict"},
		{"4.18", "networking: {ovnKubernetesConfig: {}, networkType: Kuryr}", "warning networking.networkType risky-setting"},
		{"4.18", "networking: {ovnKubernetesConfig: {}, networkType: ovnkubernetes}", "warning networking.networkType risky-setting"},
		{"4.19", "networking: {networkType: ovnkubernetes}"},

		{"4.18", "networking: {" + inJoin + "}", "warning networking.machineNetwork[0].cidr cannot-work"},
		{"4.19", "networking: {" + inJoin + "}", "error networking.machineNetwork[0].cidr conflict"},
		{"4.19", join("100.65.0.0/16", inJoin)},
		{"4.19", join("100.65.0.0/16", "serviceNetwork: [100.88.0.0/16]"), "error networking.serviceNetwork[0] conflict"},
		{"4.19", "networking: {networkType: Calico, " + inJoin + "}", "warning networking.networkType risky-setting"},
		{"4.17", "networking: {clusterNetwork: [{cidr: 10.128.0.0/21, hostPrefix: 23}]}", "warning networking.clusterNetwork cannot-work"},
		{"4.17", "networking: {clusterNetwork: [{cidr: 10.128.0.0/20, hostPrefix: 23}]}"},
		{"4.18", prefixes, "warning networking.clusterNetwork[1].hostPrefix cannot-work"},
		{"4.19", prefixes, "error networking.clusterNetwork[1].hostPrefix conflict"},

		{"4.18", "compute: [{name: worker, fencing: {}}]\narbiter: {}", "error arbiter not-supported"},
		{"4.19", "compute: [{name: worker, fencing: {}}]", "error compute[0].fencing not-supported"},

		{"4.19", `sshKey: "# mine\n` + key + `"`},
		{"4.19", `sshKey: "ssh-rsa AAAA\n` + key + `"`, "warning sshKey risky-setting"},
		{"4.20", `sshKey: "# mine\n` + key + `"`, "error sshKey invalid-value"},
		{"4.20", `sshKey: "` + key + `\n\n` + key + `\n"`},

		{"4.19", disks(""), "error controlPlane.diskSetup not-supported"},
		{"4.20", disks("{type: etcd, etcd: {}}, {type: user-defined, userDefined: {platformDiskID: twelve-bytes}}")},
		{"4.20", "controlPlane: {diskSetup: [{type: etcd, etcd: {}}]}", "error controlPlane.diskSetup conflict"},
		{"4.20", disks("{etcd: {}}"), "error controlPlane.diskSetup[0].type missing-field"},
		{"4.20", disks("{type: etcd, swap: {}}"), "error controlPlane.diskSetup[0].etcd missing-field"},
		{"4.20", disks("{type: etcd, etcd: {}}, {type: etcd, etcd: {}}"), "error controlPlane.diskSetup[1].etcd duplicate-value"},
		{"4.20", disks("{type: swap, swap: {}}"), "warning controlPlane.diskSetup[0].swap risky-setting"},
		{"4.20", disks("{type: user-defined, userDefined: {platformDiskID: thirteen-byte}}"),
			"error controlPlane.diskSetup[0].userDefined.platformDiskID invalid-value"},
		{"4.20", "compute: [{name: worker, diskSetup: [{type: etcd, etcd: {}}]}]" + preview, "error compute[0].diskSetup[0].etcd not-supported"},
		{"4.20", swap, "error controlPlane.diskSetup conflict"},
		{"4.21", swap},

		{"4.20", policy + ", mirrors: [b.io]}]", "error imageDigestSources[0].sourcePolicy not-supported"},
		{"4.21", policy + ", mirrors: [b.io]}]"},
		{"4.21", policy + "}]", "error imageDigestSources[0].sourcePolicy conflict"},
		{"4.21", mirrors},
		{"4.22", mirrors, "warning imageDigestSources[0].mirrors[1] risky-setting"},

		{"4.21", "osImageStream: rhel-9" + preview, "error osImageStream not-supported"},
		{"4.22", "osImageStream: rhel-9", "error osImageStream conflict"},
		{"4.22", "controlPlane: {management: MachineAPI}"},
		{"4.22", "controlPlane: {management: ClusterAPI}" + preview, "error controlPlane.management conflict"},
		{"4.22", "compute: [{name: worker, management: ClusterAPI}]\nfeatureSet: DevPreviewNoUpgrade"},
	} {
		t.Run(row[0]+" "+row[1][:min(len(row[1]), 60)], func(t *testing.T) {
			t.Parallel()
			h.Generate(t, atRelease(t, row[0], base+row[1])).WantFindings(t, row[2:]...)
		})
	}
}

func TestAnUnknownNumberGetsNoSuggestion(t *testing.T) {
	t.Parallel()
	if got := run(t, base+"capabilities: {baselineCapabilitySet: v4.19}").Stderr(); strings.Contains(got, "did you mean") ||
		strings.Contains(got, "v4.18") {
		t.Errorf("got:\n%s", got)
	}
}

func TestAStreamOfAnotherReleaseOrSystem(t *testing.T) {
	t.Parallel()
	h := sdktest.New(t, sdk.Provider[platform, pool, facts]{
		Name: "echo", Version: "1.0.0", Releases: sdk.Releases(), Generate: echo,
		Discover: func(context.Context, *sdk.DiscoverRequest[platform, pool, facts], *sdk.DiscoverResponse[facts]) {},
	})
	const rhel10 = "osImageStream: rhel-10\nfeatureSet: TechPreviewNoUpgrade"
	for _, tt := range []struct {
		release, config, stream, build string
		fits                           bool
	}{
		{"4.17", "", "rhcos-4.16", "417.94.1", true},
		{"4.17", "", "rhcos-4.16", "416.94.1", false},
		{"4.17", "", "stable", "41.20250105.3.0", false},
		{"4.18", "", "rhcos-4.18", "418.94.1", true},
		{"4.20", "", "rhcos-4.20", "9.6.1", true},
		{"4.20", "", "rhcos-4.19", "9.6.1", false},
		{"4.21", "", "rhcos-4.21", "9.8.1", false},
		{"4.22", "", "rhcos-4.21", "9.8.1", true},
		{"4.22", "", "rhcos-4.22", "10.2.1", false},
		{"4.22", rhel10, "rhcos-4.22", "10.2.1", true},
		{"4.22", rhel10, "c10s", "10.0.1", false},
	} {
		in := atRelease(t, tt.release, base+tt.config)
		in.Stream = fmt.Sprintf(`{"stream": %q, "architectures": {"x86_64": {"artifacts": {"metal": {"release": %q}}}}}`, tt.stream, tt.build)
		if result := h.Discover(t, in); tt.fits {
			result.WantFindings(t)
		} else {
			result.WantFindings(t, "warning  wrong-stream")
		}
	}
}
