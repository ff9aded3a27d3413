package discover_test

import (
	"context"
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"github.com/capigen/capigen/plugins/aws/internal/discover"
	"github.com/capigen/capigen/plugins/aws/internal/provider"
	"github.com/capigen/capigen/sdk/sdktest"
)

const (
	inVPC = "subnets: [subnet-public, subnet-private]"
	// everything needs each call that Discover can make, but for the image's.
	everything = inVPC + ", publicIpv4Pool: pool-10, " +
		"defaultMachinePlatform: {amiID: a, type: m7i.xlarge, iamProfile: nodes, additionalSecurityGroupIDs: [sg-1]}"
	defaults = "platform.aws.defaultMachinePlatform"
	knownAMI = "aws: {amis: {amd64: ami-typed}}"

	stream = `{"architectures": {
		"x86_64": {"images": {"aws": {"regions": {"us-east-1": {"image": "ami-x86"}, "us-west-2": {"image": "ami-west"}}}}},
		"aarch64": {"images": {"aws": {"regions": {"us-east-1": {"image": "ami-arm"}}}}}}}`
)

// installConfig takes the inside of platform.aws, and more lines.
func installConfig(platform string, lines ...string) string {
	return "apiVersion: v1\nmetadata: {name: test}\nbaseDomain: example.com\n" +
		"platform: {aws: {region: us-east-1, " + platform + "}}\n" + strings.Join(lines, "\n")
}

// ask runs Discover against the fake. The input's variables override the fake's.
func ask(t *testing.T, f *fakeAWS, in sdktest.Input) sdktest.Result {
	t.Helper()
	in.Environ = append(f.environ(t), in.Environ...)
	return sdktest.New(t, provider.New()).Discover(t, in)
}

func wantFacts(t *testing.T, result sdktest.Result, key, want string) {
	t.Helper()
	var got struct{ AWS map[string]any }
	var wanted any
	must(t, yaml.Unmarshal(result.NewFacts, &got))
	must(t, yaml.Unmarshal([]byte(want), &wanted))
	if diff := cmp.Diff(wanted, got.AWS[key]); diff != "" {
		t.Errorf("aws.%s (-want +got):\n%s%s", key, diff, result.Stderr())
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestFacts(t *testing.T) {
	t.Parallel()
	result := ask(t, newFake(t, httptest.NewServer, nil), sdktest.Input{
		Config: installConfig("subnets: [subnet-public, subnet-private, subnet-edge]", "controlPlane: {platform: {aws: {type: m7i.xlarge}}}"),
	})
	result.WantFindings(t, "warning platform.aws.region risky-setting")
	wantFacts(t, result, "amis", "amd64: ami-new")
	wantFacts(t, result, "zones", `
- {name: us-east-1-wl1-bos-wlz-1, type: wavelength-zone, group: us-east-1-wl1, parent: us-east-1a, instanceTypes: [r5.2xlarge]}
- {name: us-east-1a, type: availability-zone, group: us-east-1-zg-1, instanceTypes: [m5.xlarge, m7i.xlarge]}
- {name: us-east-1b, type: availability-zone, group: us-east-1-zg-1, instanceTypes: [m5.xlarge]}
- {name: us-east-1e, type: availability-zone, group: us-east-1-zg-1, instanceTypes: []}`)
	wantFacts(t, result, "subnets", `
- {id: subnet-edge, vpc: vpc-1, zone: us-east-1-wl1-bos-wlz-1, cidr: 10.0.2.0/24, public: true}
- {id: subnet-private, vpc: vpc-1, zone: us-east-1a, cidr: 10.0.0.0/24, public: false}
- {id: subnet-public, vpc: vpc-1, zone: us-east-1a, cidr: 10.0.1.0/24, public: true}`)
}

func TestStaleFactsAreReplacedButImagesKept(t *testing.T) {
	t.Parallel()
	f := newFake(t, httptest.NewServer, nil)
	result := ask(t, f, sdktest.Input{Config: installConfig(""), Facts: `aws:
  amis: {amd64: ami-typed, arm64: ami-unused}
  zones: [{name: us-west-2a}, {name: us-west-2a}]
  subnets: [{id: gone, vpc: v, zone: us-west-2a, cidr: 10.0.0.0/24}]`})
	result.WantFindings(t, "warning aws.amis.amd64 risky-setting")
	wantFacts(t, result, "amis", "{amd64: ami-typed, arm64: ami-unused}")
	wantFacts(t, result, "subnets", "")
	if n := f.count("DescribeImages") + f.count("DescribeSubnets"); n > 0 {
		t.Errorf("made %d calls that the config does not need", n)
	}
}

func TestImages(t *testing.T) {
	t.Parallel()
	const (
		arm      = "controlPlane: {architecture: arm64}"
		ownAMIs  = "controlPlane: {platform: {aws: {amiID: a}}}\ncompute: [{name: worker, platform: {aws: {amiID: a}}}]"
		notFound = "warning platform.aws.region not-found"
	)
	for name, test := range map[string]struct {
		in                sdktest.Input
		amis, diagnostics string
	}{
		"from the stream": {
			sdktest.Input{Config: installConfig("", arm), Facts: knownAMI, Stream: stream},
			"{amd64: ami-x86, arm64: ami-arm}",
			"",
		},
		"offline": {sdktest.Input{Config: installConfig(""), Stream: stream, Offline: true}, "amd64: ami-x86", ""},
		"not in the stream": {
			sdktest.Input{Config: installConfig(""), Facts: knownAMI, Stream: `{"architectures": {"s390x": {}}}`},
			"amd64: ami-typed",
			notFound,
		},
		"not a stream": {sdktest.Input{Config: installConfig(""), Stream: `{"kind": "Pod"}`}, "", "error platform.aws invalid-value"},
		"none found":   {sdktest.Input{Config: installConfig("", arm), Facts: knownAMI}, "amd64: ami-typed", notFound},
		"none needed":  {sdktest.Input{Config: installConfig(inVPC, ownAMIs), Stream: stream}, "", ""},
		"for an implied pool's": {
			sdktest.Input{Config: installConfig("subnets: [subnet-edge]", ownAMIs), Stream: stream},
			"amd64: ami-x86",
			"",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			result := ask(t, newFake(t, httptest.NewServer, nil), test.in)
			result.WantFindings(t, diagnostics(test.diagnostics)...)
			wantFacts(t, result, "amis", test.amis)
		})
	}
}

func diagnostics(list string) []string {
	return strings.FieldsFunc(list, func(r rune) bool { return r == ';' })
}

func TestNoCallOfflineOrAfterAMistake(t *testing.T) {
	t.Parallel()
	f := newFake(t, httptest.NewServer, nil)
	ask(t, f, sdktest.Input{Config: installConfig("hostedZone: Z")}).WantFindings(t, "error platform.aws.hostedZone conflict")
	result := ask(t, f, sdktest.Input{Config: installConfig(""), Facts: "aws: {zones: [{name: us-east-1a}]}", Stream: stream, Offline: true})
	wantFacts(t, result, "zones", "[{name: us-east-1a}]")
	if n := f.count(""); n > 0 {
		t.Errorf("made %d calls", n)
	}
}

func TestLiveChecks(t *testing.T) {
	t.Parallel()
	all := func(section string) string {
		return installConfig(inVPC + ", defaultMachinePlatform: {" + section + "}")
	}
	for name, test := range map[string]struct{ config, want string }{
		"all is well": {installConfig(everything), ""},
		"unknown subnet": {
			installConfig("subnets: [subnet-z, subnet-private, subnet-a]"),
			"error platform.aws.subnets[0] not-found;error platform.aws.subnets[2] not-found",
		},
		"no route table": {installConfig("subnets: [subnet-unrouted]"), "error platform.aws.subnets not-found"},
		"no IPv4 range":  {installConfig("subnets: [subnet-ipv6]"), "error platform.aws.subnets[0] does-not-fit"},
		"unknown zone":   {all("zones: [us-east-1z]"), "error " + defaults + ".zones not-found"},
		"not opted in": {
			installConfig("", "compute: [{name: edge, platform: {aws: {zones: [us-east-1-nyc-1a]}}}]"),
			"error compute[0].platform.aws.zones does-not-fit",
		},
		"unknown type": {all("type: m0.huge"), "error " + defaults + ".type not-found"},
		"architecture": {
			installConfig("", "controlPlane: {platform: {aws: {type: m6g.xlarge}}}"),
			"error controlPlane.platform.aws.type does-not-fit",
		},
		// These two are enough for the workers, or there would be a second diagnostic.
		"little memory": {all("type: c5.xlarge"), "error " + defaults + ".type does-not-fit"},
		"few vCPUs":     {all("type: r5.large"), "error " + defaults + ".type does-not-fit"},
		"unknown group": {
			all("additionalSecurityGroupIDs: [sg-1, sg-9]"),
			"error " + defaults + ".additionalSecurityGroupIDs[1] not-found",
		},
		"group elsewhere": {
			all("additionalSecurityGroupIDs: [sg-2]"),
			"error " + defaults + ".additionalSecurityGroupIDs[0] does-not-fit",
		},
		"unknown pool":    {installConfig("publicIpv4Pool: nope"), "error platform.aws.publicIpv4Pool not-found"},
		"small pool":      {installConfig("publicIpv4Pool: pool-9"), "error platform.aws.publicIpv4Pool does-not-fit"},
		"unknown profile": {all("iamProfile: nope"), "error " + defaults + ".iamProfile not-found"},
		"empty profile":   {all("iamProfile: empty"), "error " + defaults + ".iamProfile does-not-fit"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			in := sdktest.Input{Config: test.config, Facts: knownAMI}
			ask(t, newFake(t, httptest.NewServer, nil), in).WantFindings(t, diagnostics(test.want)...)
		})
	}
}

// failing rejects the first calls of an action.
func failing(calls, status int, code string) fault {
	return func(w http.ResponseWriter, r *http.Request, call int) bool {
		if call <= calls {
			reject(w, r.FormValue("Action"), status, code)
		}
		return call <= calls
	}
}

func replying(body string) fault {
	return func(w http.ResponseWriter, _ *http.Request, _ int) bool {
		fmt.Fprint(w, body)
		return true
	}
}

func TestDeniedCallsNameThePermission(t *testing.T) {
	t.Parallel()
	for permission, want := range map[string]string{
		"ec2:DescribeAvailabilityZones":     "error platform.aws.region",
		"ec2:DescribeInstanceTypeOfferings": "error platform.aws.region",
		"ec2:DescribeImages":                "error platform.aws.region",
		"ec2:DescribeSubnets":               "error platform.aws.subnets",
		"ec2:DescribeRouteTables":           "error platform.aws.subnets",
		"ec2:DescribeInstanceTypes":         "warning " + defaults + ".type",
		"ec2:DescribeSecurityGroups":        "warning " + defaults + ".additionalSecurityGroupIDs",
		"ec2:DescribePublicIpv4Pools":       "warning platform.aws.publicIpv4Pool",
		"iam:GetInstanceProfile":            "warning " + defaults + ".iamProfile",
	} {
		t.Run(permission, func(t *testing.T) {
			t.Parallel()
			service, action, _ := strings.Cut(permission, ":")
			code := map[string]string{"ec2": "UnauthorizedOperation", "iam": "AccessDenied"}[service]
			in := sdktest.Input{Config: installConfig(everything)}
			if action == "DescribeImages" {
				in.Config = installConfig("")
			}
			result := ask(t, newFake(t, httptest.NewServer, map[string]fault{action: failing(99, http.StatusForbidden, code)}), in)
			result.WantFindings(t, want+" permission-denied")
			sdktest.WantText(t, result.Stderr(), "needs the permission "+permission)
		})
	}
}

func TestOddReplies(t *testing.T) {
	t.Parallel()
	const failure = "error platform.aws.region cloud-failure"
	for name, test := range map[string]struct {
		action string
		fault  fault
		want   string
	}{
		"no zones":     {"DescribeAvailabilityZones", replying("<R><availabilityZoneInfo/></R>"), "error platform.aws.region not-found"},
		"no offerings": {"DescribeInstanceTypeOfferings", replying("<R><instanceTypeOfferingSet/></R>"), ""},
		"no body":      {"DescribeInstanceTypeOfferings", replying(""), failure},
		"cut short":    {"DescribeAvailabilityZones", replying("<R><availabilityZoneInfo><item><zoneName>us"), failure},
		"same token":   {"DescribeInstanceTypeOfferings", replying("<R><instanceTypeOfferingSet/><nextToken>1</nextToken></R>"), ""},
		"bare instance type": {
			"DescribeInstanceTypes", replying("<R><instanceTypeSet><item><instanceType>m7i.xlarge</instanceType></item></instanceTypeSet></R>"),
			"error " + defaults + ".type cloud-failure",
		},
		"bare subnet": {
			"DescribeSubnets", replying("<R><subnetSet><item/><item><subnetId>subnet-public</subnetId></item></subnetSet></R>"),
			"error platform.aws.subnets[0] cloud-failure;error platform.aws.subnets[1] not-found",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			in := sdktest.Input{Config: installConfig(everything)}
			ask(t, newFake(t, httptest.NewServer, map[string]fault{test.action: test.fault}), in).WantFindings(t, diagnostics(test.want)...)
		})
	}
}

func TestThrottling(t *testing.T) {
	t.Parallel()
	const action = "DescribeAvailabilityZones"
	for name, test := range map[string]struct {
		environ []string
		calls   int
		want    string
	}{
		"is waited out":     {nil, 4, ""},
		"as far as allowed": {[]string{"AWS_MAX_ATTEMPTS=2"}, 2, "error platform.aws.region cloud-failure"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newFake(t, httptest.NewServer, map[string]fault{action: failing(3, http.StatusServiceUnavailable, "RequestLimitExceeded")})
			in := sdktest.Input{Config: installConfig(""), Facts: knownAMI}
			in.Environ = test.environ
			ask(t, f, in).WantFindings(t, diagnostics(test.want)...)
			if got := f.count(action); got != test.calls {
				t.Errorf("made %d calls, want %d", got, test.calls)
			}
		})
	}
}

func TestTimeout(t *testing.T) {
	t.Parallel()
	stall := func(_ http.ResponseWriter, r *http.Request, _ int) bool {
		<-r.Context().Done()
		return true
	}
	f := newFake(t, httptest.NewServer, map[string]fault{"DescribeAvailabilityZones": stall})
	p := provider.New()
	p.Discover = func(ctx context.Context, req *discover.Request, out *discover.Response) {
		ctx, cancel := context.WithTimeout(ctx, 500*time.Millisecond)
		defer cancel()
		discover.Online(ctx, req, out)
	}
	in := sdktest.Input{Config: installConfig("")}
	in.Environ = f.environ(t)
	sdktest.WantText(t, sdktest.New(t, p).Discover(t, in).Stderr(), "timed out")
}

func TestCredentials(t *testing.T) {
	t.Parallel()
	profiles := filepath.Join(t.TempDir(), "config")
	must(t, os.WriteFile(profiles, []byte(`
[profile good]
aws_access_key_id = AKIDMADEUP
aws_secret_access_key = made-up
[profile garbled]
credential_process = echo hush-hush
`), 0o600))
	profile := func(name string) []string {
		return []string{"AWS_ACCESS_KEY_ID=", "AWS_SECRET_ACCESS_KEY=", "AWS_CONFIG_FILE=" + profiles, "AWS_PROFILE=" + name}
	}
	const missing = "error platform.aws missing-credentials"
	for name, test := range map[string]struct {
		environ []string
		want    string
	}{
		"profile":         {profile("good"), ""},
		"none":            {profile(""), missing},
		"unknown profile": {profile("nope"), missing},
		"garbled process": {profile("garbled"), missing},
		"wrong key":       {[]string{"AWS_ACCESS_KEY_ID=AKIDWRONG"}, "error platform.aws permission-denied"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			in := sdktest.Input{Config: installConfig(everything)}
			in.Environ = test.environ
			result := ask(t, newFake(t, httptest.NewServer, nil), in)
			result.WantFindings(t, diagnostics(test.want)...)
			if strings.Contains(result.Stderr(), "hush-hush") {
				t.Errorf("the process's output is shown:\n%s", result.Stderr())
			}
		})
	}
}

func TestServiceEndpointsWin(t *testing.T) {
	t.Parallel()
	general, ec2, iam := newFake(t, httptest.NewServer, nil), newFake(t, httptest.NewTLSServer, nil), newFake(t, httptest.NewTLSServer, nil)
	bundle := filepath.Join(t.TempDir(), "ca.pem") // all of httptest's servers have one certificate
	must(t, os.WriteFile(bundle, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: ec2.Certificate().Raw}), 0o600))

	endpoints := fmt.Sprintf(", serviceEndpoints: [{name: ec2, url: '%s'}, {name: iam, url: '%s'}]", ec2.Listener.Addr(), iam.URL)
	in := sdktest.Input{Config: installConfig(everything + endpoints)}
	in.Environ = []string{"AWS_CA_BUNDLE=" + bundle}
	ask(t, general, in).WantFindings(t)
	if stray := []int{general.count(""), ec2.count("Get"), iam.count("Describe")}; slices.Max(stray) > 0 {
		t.Errorf("stray calls to the general, EC2 and IAM endpoints: %v", stray)
	}
}
