package sdk_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/providerv1"
	"github.com/capigen/capigen/sdk/sdktest"
)

func TestParseRelease(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{"4.17": "4.17", "4.20": "4.20", "4.21.7": "4.21", "v4.21": "4.21", "4.22.0-rc.1": "4.22"} {
		if got, err := sdk.ParseRelease(text); err != nil || got.String() != want {
			t.Errorf("%s: got %s, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "4", "4.2", "4.16", "4.99", "5.17", "4.21.x", "4.021", " 4.21"} {
		if _, err := sdk.ParseRelease(text); err == nil || !strings.Contains(err.Error(), "4.17, 4.18") {
			t.Errorf("%q: got %v, want the known releases", text, err)
		}
	}
	if sdktest.Release(t, "4.17") != (sdk.Release{}) {
		t.Error("4.17 is not the zero value")
	}
}

type laterPlatform struct {
	Disks []string `json:"disks" since:"4.19" allowEmpty:"true"`
	CPU   *struct {
		Mode string `json:"mode" required:"true"`
	} `json:"cpu" since:"4.20"`
	Note string `json:"note" since:"4.20" noEffect:"true"`
	Old  bool   `json:"old" until:"4.19" doc:"Use note."`
	Mode string `json:"mode" enum:"a,b" enumSince:"b=4.21"`
}

func laterProvider(got *laterPlatform) sdk.Provider[laterPlatform, laterPlatform, none] {
	p := provider(func(req *sdk.Request[laterPlatform, laterPlatform, none], _ *sdk.Response) { *got = req.Platform })
	p.Releases = sdk.Releases()
	return p
}

func TestFieldsOfOtherReleases(t *testing.T) {
	t.Parallel()
	const unsupported = " not-supported"
	var got laterPlatform
	h := sdktest.New(t, laterProvider(&got))
	for _, tt := range []struct {
		release, section string
		lenient          bool
		want, says       string
	}{
		{"4.18", "disks: [a]", false, "error platform.test.disks", "requires OpenShift 4.19; this cluster is 4.18"},
		{"4.18", "disks: [a]", true, "error platform.test.disks", "--release 4.19"},
		{"4.18", "disks: [], cpu: ~", false, "", ""},
		{"4.19", "disks: [a], old: true", false, "", ""},
		{"4.19", "cpu: {}", false, "error platform.test.cpu", "4.20"},
		{"4.19", "defaultMachinePlatform: {cpu: {mode: a}}", false, "error platform.test.defaultMachinePlatform.cpu", "4.20"},
		{"4.19", "note: a", false, "error platform.test.note", "4.20"},
		{"4.19", "note: [a]", true, "warning platform.test.note", "4.20"},
		{"4.20", "old: false", false, "error platform.test.old", "Use note."},
		{"4.20", "mode: b", true, "error platform.test.mode", "b requires OpenShift 4.21"},
		{"4.21", "mode: b, cpu: {mode: a}", false, "", ""},
	} {
		in := sdktest.Input{Config: config("{"+tt.section+"}", "")}
		in.Release, in.Lenient = sdktest.Release(t, tt.release), tt.lenient
		result := h.Generate(t, in)
		if tt.want == "" {
			result.WantFindings(t)
			continue
		}
		result.WantFindings(t, tt.want+unsupported)
		sdktest.WantText(t, result.Stderr(), tt.says)
		if got.Disks != nil || got.CPU != nil || got.Note != "" || got.Mode != "" {
			t.Errorf("at %s, the provider saw %+v", tt.release, got)
		}
	}
}

func TestAHostThatNamesNoReleaseIsToldToUpgrade(t *testing.T) {
	t.Parallel()
	server, err := sdk.NewServer(laterProvider(new(laterPlatform)))
	if err != nil {
		t.Fatal(err)
	}
	_, err = server.Generate(t.Context(), &providerv1.GenerateRequest{Input: &providerv1.Input{InstallConfig: []byte("{}")}})
	sdktest.WantText(t, fmt.Sprint(err), "upgrade capigen")
}

func TestFiveFollowsTheLastOfFour(t *testing.T) {
	t.Parallel()
	timeline := sdk.Timeline[int]{Changes: []sdk.Change[int]{
		{Since: "4.23", Apply: func(n *int) { *n = 4 }},
		{Since: "5.0", Apply: func(n *int) { *n = 5 }},
	}}
	var got []int
	for _, r := range timeline.Releases() {
		got = append(got, timeline.At(r))
	}
	if !slices.Equal(got, []int{0, 4, 5}) {
		t.Errorf("the values at 4.17, 4.23 and 5.0 are %v", got)
	}

	type platform struct {
		Old string `json:"old" until:"5.0"`
		New string `json:"new" since:"5.0"`
	}
	h := sdktest.New(t, sdk.Provider[platform, none, none]{
		Name: "test", Version: "1.0.0", Releases: sdk.Releases(), Generate: func(*sdk.Request[platform, none, none], *sdk.Response) {},
	})
	in := sdktest.Input{Config: config("{old: a, new: b}", "")}
	in.Release = sdktest.Release(t, "4.21")
	h.Generate(t, in).WantFindings(t, "error platform.test.new not-supported")
}

func TestAnUnannouncedReleaseIsNeverAskedFor(t *testing.T) {
	t.Parallel()
	in := sdktest.Input{Config: config("{newer: 1}", "")}
	in.Release = sdktest.Release(t, "4.18")
	result := sdktest.New(t, provider(func(*sdk.Request[none, none, none], *sdk.Response) { t.Error("it was called") })).Generate(t, in)
	result.WantFindings(t, "error platform.test not-supported")
	sdktest.WantText(t, result.Stderr(), "provider test 1.0.0 does not serve OpenShift 4.18", "it serves 4.17")
}

func TestRulesByRelease(t *testing.T) {
	t.Parallel()
	type platform struct {
		sdk.VIPFields
		sdk.DNSRecordsFields
	}
	const (
		preview  = "\nfeatureSet: TechPreviewNoUpgrade"
		disk     = "compute: [{name: worker, diskSetup: [{type: user-defined, userDefined: {}}]}]" + preview
		vips     = "apiVIPs: ['fd00::5', 10.0.0.5], ingressVIPs: [10.0.0.7]"
		external = "dnsRecordsType: External, loadBalancer: {type: UserManaged}"
	)
	onlyIPv4 := strings.Replace(dualStack, ", {cidr: 'fd00::/64'}", "", 1)
	for _, tt := range []struct {
		release       string
		rules         sdk.Rules
		section, more string
		want          []string
	}{
		{"4.18", sdk.Rules{}, "", "controlPlane: {replicas: 1}", nil},
		{"4.18", sdk.Rules{NoSingleNode: true}, "", "controlPlane: {replicas: 1}", []string{"error controlPlane.replicas not-supported"}},
		{"4.18", sdk.Rules{}, "", "controlPlane: {replicas: 2, fencing: {}}", nil},
		{"4.19", sdk.Rules{}, "", "controlPlane: {replicas: 2}", []string{"error controlPlane.replicas not-supported"}},
		{"4.19", sdk.Rules{}, "", "controlPlane: {fencing: {}}\narbiter: {}",
			[]string{"error controlPlane.fencing not-supported", "error arbiter not-supported"}},
		{"4.20", sdk.Rules{}, "", disk, []string{"error compute[0].diskSetup not-supported"}},
		{"4.20", sdk.Rules{DiskSetup: true}, "", disk, nil},
		{"4.20", sdk.Rules{AlwaysMixedArchitectures: true}, "", "controlPlane: {architecture: arm64}\nfeatureSet: CustomNoUpgrade", nil},
		{"4.19", sdk.Rules{}, vips, dualStack, nil},
		{"4.20", sdk.Rules{}, vips, dualStack, []string{"error platform.test.apiVIPs conflict"}},
		{"4.21", sdk.Rules{}, external, preview, nil},
		{"4.21", sdk.Rules{}, external, "", []string{"error platform.test.dnsRecordsType conflict"}},
		{"4.21", sdk.Rules{}, "dnsRecordsType: External", preview, []string{"error platform.test.dnsRecordsType conflict"}},
		{"4.21", sdk.Rules{AnyMachineFamilies: true}, "", onlyIPv4, []string{"error networking.machineNetwork conflict"}},
		{"4.22", sdk.Rules{}, "", onlyIPv4, []string{"error networking.machineNetwork conflict"}},
		{"4.22", sdk.Rules{AnyMachineFamilies: true}, "", onlyIPv4, nil},
	} {
		p := provider(func(req *sdk.Request[platform, none, none], out *sdk.Response) {
			tt.rules.IPv6 = true
			req.CheckRules(&out.Diagnostics, tt.rules)
			vips := req.FoldVIPs(&out.Diagnostics, req.Platform.VIPFields)
			req.CheckVIPs(&out.Diagnostics, vips, sdk.VIPRules{})
			req.CheckDNSRecords(&out.Diagnostics, req.Platform.DNSRecordsFields, vips)
		})
		p.Releases = sdk.Releases()
		in := sdktest.Input{Config: config("{"+tt.section+"}", tt.more)}
		in.Release = sdktest.Release(t, tt.release)
		sdktest.New(t, p).Generate(t, in).WantFindings(t, tt.want...)
	}
}

func TestOSStream(t *testing.T) {
	t.Parallel()
	var got string
	p := provider(func(req *sdk.Request[none, none, none], _ *sdk.Response) { got = req.OSStream() })
	p.Releases = sdk.Releases()
	h := sdktest.New(t, p)
	for _, tt := range []struct{ release, more, want string }{
		{"4.21", "featureSet: TechPreviewNoUpgrade", ""},
		{"4.21", "featureSet: CustomNoUpgrade\nfeatureGates: ['=true', OSStreams=true]", ""},
		{"4.22", "", ""},
		{"4.23", "", "rhel-9"},
		{"5.0", "", "rhel-10"},
		{"5.0", "featureSet: CustomNoUpgrade", ""},
		{"4.22", "featureSet: TechPreviewNoUpgrade", "rhel-9"},
		{"4.22", "featureSet: CustomNoUpgrade\nfeatureGates: [OSStreams=true]\nosImageStream: rhel-10", "rhel-10"},
	} {
		in := sdktest.Input{Config: config("{}", tt.more)}
		in.Release = sdktest.Release(t, tt.release)
		if h.Generate(t, in).WantFindings(t); got != tt.want {
			t.Errorf("%+v: got %q", tt, got)
		}
	}
}
