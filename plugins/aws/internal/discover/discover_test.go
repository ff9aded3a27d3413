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
	knownAMI = "amis: {amd64: ami-typed}"

	stream = `{"architectures": {
		"x86_64": {"images": {"aws": {"regions": {"us-east-1": {"image": "ami-x86"}, "us-west-2": {"image": "ami-west"}}}}},
		"aarch64": {"images": {"aws": {"regions": {"us-east-1": {"image": "ami-arm"}}}}}}}`
)

type cluster = sdktest.Cluster

func harness(t *testing.T) *sdktest.Harness {
	t.Helper()
	return sdktest.New(t, provider.New()).With(cluster{Platform: "region: us-east-1"})
}

// ask runs Discover against the fake, and wants these diagnostics. The cluster's variables override the fake's.
func (f *fakeAWS) ask(t *testing.T, c cluster, want string) sdktest.Result {
	t.Helper()
	return f.askWithStream(t, c, "", want)
}

func (f *fakeAWS) askWithStream(t *testing.T, c cluster, stream, want string) sdktest.Result {
	t.Helper()
	h := harness(t)
	in := h.Input(t, c)
	in.Environ, in.Stream = append(f.environ(t), in.Environ...), stream
	result := h.Discover(t, in)
	h.Want(t, result, want)
	return result
}

// checkLive runs each case against a fake of its own.
func checkLive(t *testing.T, cases map[string]sdktest.Case) {
	t.Helper()
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c.Cluster.Facts = knownAMI
			newFake(t, nil).ask(t, c.Cluster, c.Want)
		})
	}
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
	c := cluster{Platform: "subnets: [subnet-public, subnet-private, subnet-edge]", Master: "type: m7i.xlarge"}
	result := newFake(t, nil).ask(t, c, searched)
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
	f := newFake(t, nil)
	result := f.ask(t, cluster{Facts: `amis: {amd64: ami-typed, arm64: ami-unused},
  zones: [{name: us-west-2a}, {name: us-west-2a}],
  subnets: [{id: gone, vpc: v, zone: us-west-2a, cidr: 10.0.0.0/24}]`}, "warning aws.amis.amd64 risky-setting")
	wantFacts(t, result, "amis", "{amd64: ami-typed, arm64: ami-unused}")
	wantFacts(t, result, "subnets", "")
	if n := f.count("DescribeImages") + f.count("DescribeSubnets"); n > 0 {
		t.Errorf("made %d calls that the config does not need", n)
	}
}

func TestImages(t *testing.T) {
	t.Parallel()
	const ownAMI, notFound = "amiID: a", "warning $platform.region not-found"
	arm := cluster{MasterPool: "architecture: arm64", Facts: knownAMI}
	for name, test := range map[string]struct {
		cluster                   cluster
		stream, amis, diagnostics string
	}{
		"from the stream":       {arm, stream, "{amd64: ami-x86, arm64: ami-arm}", ""},
		"not in the stream":     {cluster{Facts: knownAMI}, `{"architectures": {"s390x": {}}}`, "amd64: ami-typed", notFound},
		"not a stream":          {cluster{}, `{"kind": "Pod"}`, "", "error $platform invalid-value"},
		"none found":            {arm, "", "amd64: ami-typed", notFound},
		"none needed":           {cluster{Platform: inVPC, Master: ownAMI, Worker: ownAMI}, stream, "", ""},
		"for an implied pool's": {cluster{Platform: "subnets: [subnet-edge]", Master: ownAMI, Worker: ownAMI}, stream, "amd64: ami-x86", ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			wantFacts(t, newFake(t, nil).askWithStream(t, test.cluster, test.stream, test.diagnostics), "amis", test.amis)
		})
	}
}

func TestNoCallOfflineOrAfterAMistake(t *testing.T) {
	t.Parallel()
	h, f := harness(t), newFake(t, nil)
	f.ask(t, cluster{Platform: "hostedZone: Z"}, "error $platform.hostedZone conflict")

	in := h.Input(t, cluster{Facts: "zones: [{name: us-east-1a}]"})
	in.Environ, in.Stream, in.Offline = f.environ(t), stream, true
	result := h.Discover(t, in)
	result.WantFindings(t)
	wantFacts(t, result, "amis", "amd64: ami-x86")
	wantFacts(t, result, "zones", "[{name: us-east-1a}]")
	if n := f.count(""); n > 0 {
		t.Errorf("made %d calls", n)
	}
}

func TestPoolsGetTheirFacts(t *testing.T) {
	t.Parallel()
	c := cluster{Settings: "pools: [{name: arm, replicas: 1, architecture: arm64, platform: {aws: {type: t3.nano}}}]"}
	result := newFake(t, nil).askWithStream(t, c, stream, "")
	wantFacts(t, result, "amis", "{amd64: ami-x86, arm64: ami-arm}")
	sdktest.WantText(t, string(result.NewFacts), "t3.nano")
}

func TestLiveChecks(t *testing.T) {
	t.Parallel()
	all := func(section string) cluster { return cluster{Platform: inVPC, Defaults: section} }
	checkLive(t, map[string]sdktest.Case{
		"all is well": {cluster{Platform: everything}, ""},
		"unknown subnet": {
			cluster{Platform: "subnets: [subnet-z, subnet-private, subnet-a]"},
			"error $platform.subnets[0] not-found; error $platform.subnets[2] not-found",
		},
		"no route table": {cluster{Platform: "subnets: [subnet-unrouted]"}, "error $platform.subnets not-found"},
		"no IPv4 range":  {cluster{Platform: "subnets: [subnet-ipv6]"}, "error $platform.subnets[0] does-not-fit"},
		"unknown zone":   {all("zones: [us-east-1z]"), "error $defaults.zones not-found"},
		"not opted in":   {cluster{Edge: "zones: [us-east-1-nyc-1a]"}, "error $edge.zones does-not-fit"},
		"unknown type":   {all("type: m0.huge"), "error $defaults.type not-found"},
		"architecture":   {cluster{Master: "type: m6g.xlarge"}, "error $master.type does-not-fit"},
		// These two are enough for the workers, or there would be a second diagnostic.
		"little memory":   {all("type: c5.xlarge"), "error $defaults.type does-not-fit"},
		"few vCPUs":       {all("type: r5.large"), "error $defaults.type does-not-fit"},
		"unknown group":   {all("additionalSecurityGroupIDs: [sg-1, sg-9]"), "error $defaults.additionalSecurityGroupIDs[1] not-found"},
		"group elsewhere": {all("additionalSecurityGroupIDs: [sg-2]"), "error $defaults.additionalSecurityGroupIDs[0] does-not-fit"},
		"unknown pool":    {cluster{Platform: "publicIpv4Pool: nope"}, "error $platform.publicIpv4Pool not-found"},
		"small pool":      {cluster{Platform: "publicIpv4Pool: pool-9"}, "error $platform.publicIpv4Pool does-not-fit"},
		"unknown profile": {all("iamProfile: nope"), "error $defaults.iamProfile not-found"},
		"empty profile":   {all("iamProfile: empty"), "error $defaults.iamProfile does-not-fit"},
		"what a pool names": {
			cluster{Settings: "pools: [{name: typo, replicas: 1, platform: {aws: {type: m5.xlarg, additionalSecurityGroupIDs: [sg-1, sg-9]}}}]"},
			"error $pool.type not-found; error $pool.additionalSecurityGroupIDs[1] not-found",
		},
	})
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
	all := cluster{Platform: everything}
	withVPC := cluster{Release: "4.22", Platform: inSubnets("private", "public"), Facts: knownAMI}
	for _, test := range []struct {
		permission string
		cluster    cluster
		want       string
	}{
		{"ec2:DescribeAvailabilityZones", all, "error $platform.region"},
		{"ec2:DescribeInstanceTypeOfferings", all, "error $platform.region"},
		{"ec2:DescribeImages", cluster{}, "error $platform.region"},
		{"ec2:DescribeImages", sevSNP("4.22", "type: m6a.xlarge, amiID: ami-98"), "warning $defaults.amiID"},
		{"ec2:DescribeSubnets", all, "error $platform.subnets"},
		{"ec2:DescribeRouteTables", all, "error $platform.subnets"},
		{"ec2:DescribeVpcs", withVPC, "warning " + subnets},
		{"ec2:DescribeHosts", onHosts("h-1"), "error " + hosts + "[0]"},
		{"ec2:DescribeInstanceTypes", all, "warning $defaults.type"},
		{"ec2:DescribeSecurityGroups", all, "warning $defaults.additionalSecurityGroupIDs"},
		{"ec2:DescribePublicIpv4Pools", all, "warning $platform.publicIpv4Pool"},
		{"iam:GetInstanceProfile", all, "warning $defaults.iamProfile"},
	} {
		t.Run(test.permission, func(t *testing.T) {
			t.Parallel()
			service, action, _ := strings.Cut(test.permission, ":")
			code := map[string]string{"ec2": "UnauthorizedOperation", "iam": "AccessDenied"}[service]
			f := newFake(t, map[string]fault{action: failing(99, http.StatusForbidden, code)})
			sdktest.WantText(t, f.ask(t, test.cluster, test.want+" permission-denied").Stderr(), "needs the permission "+test.permission)
		})
	}
}

func TestOddReplies(t *testing.T) {
	t.Parallel()
	const failure = "error $platform.region cloud-failure"
	for name, test := range map[string]struct {
		action string
		fault  fault
		want   string
	}{
		"no zones":     {"DescribeAvailabilityZones", replying("<R><availabilityZoneInfo/></R>"), "error $platform.region not-found"},
		"no offerings": {"DescribeInstanceTypeOfferings", replying("<R><instanceTypeOfferingSet/></R>"), ""},
		"no body":      {"DescribeInstanceTypeOfferings", replying(""), failure},
		"cut short":    {"DescribeAvailabilityZones", replying("<R><availabilityZoneInfo><item><zoneName>us"), failure},
		"same token":   {"DescribeInstanceTypeOfferings", replying("<R><instanceTypeOfferingSet/><nextToken>1</nextToken></R>"), ""},
		"bare instance type": {
			"DescribeInstanceTypes", replying("<R><instanceTypeSet><item><instanceType>m7i.xlarge</instanceType></item></instanceTypeSet></R>"),
			"error $defaults.type cloud-failure",
		},
		"bare subnet": {
			"DescribeSubnets", replying("<R><subnetSet><item/><item><subnetId>subnet-public</subnetId></item></subnetSet></R>"),
			"error $platform.subnets[0] cloud-failure; error $platform.subnets[1] not-found",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			newFake(t, map[string]fault{test.action: test.fault}).ask(t, cluster{Platform: everything}, test.want)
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
		"as far as allowed": {[]string{"AWS_MAX_ATTEMPTS=2"}, 2, "error $platform.region cloud-failure"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newFake(t, map[string]fault{action: failing(3, http.StatusServiceUnavailable, "RequestLimitExceeded")})
			f.ask(t, cluster{Facts: knownAMI, Options: sdktest.Options{Environ: test.environ}}, test.want)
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
	f := newFake(t, map[string]fault{"DescribeAvailabilityZones": stall})
	p := provider.New()
	p.Discover = func(ctx context.Context, req *discover.Request, out *discover.Response) {
		ctx, cancel := context.WithTimeout(ctx, 500*time.Millisecond)
		defer cancel()
		discover.Online(ctx, req, out)
	}
	in := harness(t).Input(t, cluster{Options: sdktest.Options{Environ: f.environ(t)}})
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
	const missing = "error $platform missing-credentials"
	for name, test := range map[string]struct {
		environ []string
		want    string
	}{
		"profile":         {profile("good"), ""},
		"none":            {profile(""), missing},
		"unknown profile": {profile("nope"), missing},
		"garbled process": {profile("garbled"), missing},
		"wrong key":       {[]string{"AWS_ACCESS_KEY_ID=AKIDWRONG"}, "error $platform permission-denied"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			result := newFake(t, nil).ask(t, cluster{Platform: everything, Options: sdktest.Options{Environ: test.environ}}, test.want)
			if strings.Contains(result.Stderr(), "hush-hush") {
				t.Errorf("the process's output is shown:\n%s", result.Stderr())
			}
		})
	}
}

func TestServiceEndpointsWin(t *testing.T) {
	t.Parallel()
	general, ec2, iam := newFake(t, nil), startFake(t, httptest.NewTLSServer, nil), startFake(t, httptest.NewTLSServer, nil)
	bundle := filepath.Join(t.TempDir(), "ca.pem") // all of httptest's servers have one certificate
	must(t, os.WriteFile(bundle, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: ec2.Certificate().Raw}), 0o600))

	endpoints := fmt.Sprintf(", serviceEndpoints: [{name: ec2, url: '%s'}, {name: iam, url: '%s'}]", ec2.Listener.Addr(), iam.URL)
	general.ask(t, cluster{Platform: everything + endpoints, Options: sdktest.Options{Environ: []string{"AWS_CA_BUNDLE=" + bundle}}}, "")
	if stray := []int{general.count(""), ec2.count("Get"), iam.count("Describe")}; slices.Max(stray) > 0 {
		t.Errorf("stray calls to the general, EC2 and IAM endpoints: %v", stray)
	}
}
