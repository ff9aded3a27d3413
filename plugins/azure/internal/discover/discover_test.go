package discover_test

import (
	"context"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/capigen/capigen/plugins/azure/internal/discover"
	"github.com/capigen/capigen/plugins/azure/internal/provider"
	"github.com/capigen/capigen/sdk/sdktest"
)

func TestFacts(t *testing.T) {
	t.Parallel()
	c := everything()
	c.Worker = "type: standard_d4S_v3"
	c.Facts = "vmSizes: {Gone: {}, Standard_D8s_v3: {zones: ['7']}}, virtualNetwork: {id: ''}, account: {identity: Stale}, " +
		"marketplaceImages: [{sku: old}]"
	server := azure(t, routes{skusPath: skus(sku{zones: "null",
		capabilities: map[string]string{"HyperVGenerations": "V2", "AcceleratedNetworkingEnabled": "False"}})})
	result := check(t, server, c)

	want := `azure:
  account:
    clientID: ` + clientID + `
    identity: ServicePrincipal
    subscriptionID: ` + subscription + `
    tenantID: ` + tenant + `
  marketplaceImages:
  - offer: os
    planPublisher: Acme
    publisher: acme
    sku: gen2
  virtualNetwork:
    id: /the/id
    internalLoadBalancerIP: 10.0.0.100
  vmSizes:
    Standard_D4s_v3:
      acceleratedNetworking: false
      hyperVGenerations:
      - V2
    Standard_D8s_v3:
      acceleratedNetworking: true
      hyperVGenerations:
      - V1
      - V2
      zones:
      - "1"
      - "2"
      - "3"
`
	if diff := cmp.Diff(want, string(result.NewFacts)); diff != "" {
		t.Errorf("the facts differ (-want +got):\n%s", diff)
	}
	for path, want := range map[string]int{tokenPath: 1, skusPath: 2, versionsPath: 1, imagePath: 1, keySetPath: 1} {
		if got := len(server.Requests(path)); got != want {
			t.Errorf("got %d requests for %s, want %d", got, path, want)
		}
	}
	sdktest.WantText(t, server.Requests(skusPath)[0].Query, url.QueryEscape("location eq 'eastus'"))
}

func TestFactsThatAreNotNeededGo(t *testing.T) {
	t.Parallel()
	result := check(t, azure(t, nil), cluster{Facts: "virtualNetwork: {id: old}, marketplaceImages: [{sku: old}]"})
	if facts := string(result.NewFacts); strings.Contains(facts, "old") || !strings.Contains(facts, "vmSizes") {
		t.Errorf("want the sizes and nothing old, got:\n%s%s", facts, result.Stderr())
	}
}

func TestTypedGenerationsAreKept(t *testing.T) {
	t.Parallel()
	server := azure(t, routes{skusPath: skus(sku{capabilities: map[string]string{"HyperVGenerations": ""}})})
	check(t, server, cluster{}, "warning $worker.type missing-fact")

	result := check(t, server, cluster{Facts: "vmSizes: {standard_d4s_v3: {hyperVGenerations: [V1]}}"})
	sdktest.WantText(t, string(result.NewFacts), "- V1\n      zones:")
}

func TestLoadBalancerAddress(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ subnet, reply, asked, want string }{
		"the usual one, in a later range": {
			`"addressPrefixes": ["10.0.9.0/24", "10.0.0.0/24"]`, `{"available": true}`, "10.0.0.100", "10.0.0.100"},
		"the fifth of the subnet": {`"addressPrefix": "10.0.3.64/26"`, `{"available": true}`, "10.0.3.68", "10.0.3.68"},
		"the first suggestion that fits": {
			`"addressPrefix": "10.0.0.0/24"`,
			`{"available": false, "availableIPAddresses": ["10.0.128.4", null, "10.0.0.9", "10.0.0.5"]}`, "10.0.0.100", "10.0.0.9"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := azure(t, routes{networkPath: network(c.subnet), addressPath: ok(c.reply)})
			result := check(t, server, everything())
			sdktest.WantText(t, string(result.NewFacts), "internalLoadBalancerIP: "+c.want+"\n")
			sdktest.WantText(t, server.Requests(addressPath)[0].Query, "ipAddress="+c.asked)
		})
	}
}

func TestCloudChecks(t *testing.T) {
	t.Parallel()
	worker := func(capability, value string) routes {
		return routes{skusPath: skus(sku{capabilities: map[string]string{capability: value}})}
	}
	const (
		unfit        = "warning $worker.type cannot-work"
		trusted      = "settings: {securityType: TrustedLaunch, trustedLaunch: {uefiSettings: {}}}"
		confidential = "settings: {securityType: ConfidentialVM, confidentialVM: {uefiSettings: {virtualizedTrustedPlatformModule: Enabled}}}, " +
			"osDisk: {securityProfile: {securityEncryptionType: VMGuestStateOnly, " + keySet + "}}"
		wrongSecurity = "warning $worker.settings.securityType cannot-work"
		ultra         = "ultraSSDCapability: Enabled"
		noUltra       = "warning $worker.ultraSSDCapability cannot-work"
	)
	barredInZone3 := routes{skusPath: skus(sku{restrictions: `{"type": "Zone", "values": ["eastus"], "restrictionInfo": {"zones": ["3"]}}`})}
	ultraInZone1 := routes{skusPath: skus(sku{
		zoneDetails: `{"name": ["1"], "capabilities": [{"name": "UltraSSDAvailable", "value": "True"}]}`,
	})}
	missing := refuse(http.StatusNotFound, "NotFound")
	networked := cluster{Platform: existingNetwork}

	for name, c := range map[string]struct {
		cluster    cluster
		routes     routes
		want, text string
	}{
		"no such size": {
			cluster{Worker: "type: Standard_D4s_v33"}, nil, "error $worker.type not-found", `did you mean "Standard_D4s_v3"?`},
		"no such region": {
			cluster{Defaults: "type: a"}, routes{skusPath: ok(`{"value": []}`)}, "error $defaults.type not-found",
			"platform.azure.region"},

		"no such network": {networked, routes{networkPath: missing}, "error $platform.virtualNetwork not-found", "net-rg"},
		"no such subnet": {
			cluster{Platform: strings.Replace(existingNetwork, "workers", "worker", 1)}, nil,
			"error $platform.computeSubnet not-found", `did you mean "workers"?`},
		"subnet elsewhere": {
			networked, routes{networkPath: network(`"addressPrefix": "10.9.0.0/24"`)},
			"error $platform.controlPlaneSubnet does-not-fit", "10.9.0.0/24"},
		"subnet of no range": {
			networked, routes{networkPath: network("")}, "error $platform.controlPlaneSubnet does-not-fit", "no IPv4"},
		"subnet is full": {
			networked, routes{addressPath: ok(`{"availableIPAddresses": ["10.0.128.4"]}`)},
			"error $platform.controlPlaneSubnet does-not-fit", "no free address"},

		"no such version": {
			cluster{Worker: strings.Replace(image, "latest", "1.0.0", 1)}, nil, "error $worker.osImage not-found", "acme:os:gen2:1.0.0"},
		"no versions": {cluster{Defaults: image}, routes{versionsPath: ok("[]")}, "error $defaults.osImage not-found", ""},
		"wrong generation": {
			cluster{Worker: image}, worker("HyperVGenerations", "V1"), "warning $worker.osImage cannot-work", "boots only V1"},
		"has a plan": {
			cluster{Worker: strings.Replace(image, "}", ", plan: NoPurchasePlan}", 1)}, nil,
			"warning $worker.osImage.plan cannot-work", "use WithPurchasePlan"},
		"has no plan": {
			cluster{Worker: image}, routes{imagePath: ok(`{"properties": {}}`)}, "warning $worker.osImage.plan cannot-work",
			"use NoPurchasePlan"},

		"enough for a worker only": {
			cluster{Master: "type: Standard_D4s_v3"}, worker("vCPUsAvailable", "2"), "warning $master.type does-not-fit", "needs 4"},
		"too little memory": {cluster{}, worker("MemoryGB", "7.5"), "warning $worker.type does-not-fit", "7.5 GB"},
		"other processors":  {cluster{}, worker("CpuArchitectureType", "Arm64"), unfit, "Arm64"},
		"no premium disks":  {cluster{}, worker("PremiumIO", "False"), "warning $worker.osDisk.diskType cannot-work", ""},
		"barred from the region": {
			cluster{}, routes{skusPath: skus(sku{restrictions: `{"type": "Location", "values": ["eastus"]}`})}, unfit, "in eastus"},
		"barred from a zone":       {cluster{}, barredInZone3, unfit, "zone 3 of eastus"},
		"barred from another zone": {cluster{Worker: "zones: [1, 2]"}, barredInZone3, "", ""},

		"trusted launch":                    {cluster{Worker: trusted}, nil, "", ""},
		"trusted launch disabled":           {cluster{Worker: trusted}, worker("TrustedLaunchDisabled", "True"), wrongSecurity, ""},
		"trusted launch, confidential size": {cluster{Worker: trusted}, worker("ConfidentialComputingType", "SNP"), wrongSecurity, ""},
		"confidential with a plain key": {
			cluster{Worker: confidential}, worker("ConfidentialComputingType", "SNP"),
			"warning $worker.osDisk.securityProfile.diskEncryptionSet cannot-work", ""},
		"confidential on a plain size": {
			cluster{Worker: confidential}, routes{keySetPath: ok(`{"properties": {"encryptionType": "ConfidentialVmEncryptedWithCustomerKey"}}`)},
			wrongSecurity, ""},
		"no such key set": {everything(), routes{keySetPath: missing}, "error $defaults.osDisk.diskEncryptionSet not-found", ""},

		"ultra disks everywhere":    {cluster{Worker: ultra}, worker("UltraSSDAvailable", "True"), "", ""},
		"ultra disks in the zone":   {cluster{Worker: ultra + ", zones: [1]"}, ultraInZone1, "", ""},
		"ultra disks in some zones": {cluster{Worker: ultra}, ultraInZone1, noUltra, `["2" "3"]`},
		"ultra disks without zones": {
			cluster{Worker: ultra}, routes{skusPath: skus(sku{zones: "[]"})}, noUltra, "need availability zones"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			result := check(t, azure(t, c.routes), c.cluster, c.want)
			sdktest.WantText(t, result.Stderr(), c.text)
			if hasFacts := result.NewFacts != nil; hasFacts == result.Refused() {
				t.Errorf("facts were returned: %t, want them exactly when there is no error", hasFacts)
			}
		})
	}
}

func TestFailedCalls(t *testing.T) {
	t.Parallel()
	const imagePermission = "Microsoft.Compute/locations/publishers/artifacttypes/offers/skus/versions/read"
	for path, call := range map[string]struct{ diagnostic, permission string }{
		skusPath:     {"error $platform.region", "Microsoft.Compute/skus/read"},
		versionsPath: {"error $defaults.osImage", imagePermission},
		imagePath:    {"error $defaults.osImage", imagePermission},
		networkPath:  {"error $platform.virtualNetwork", "Microsoft.Network/virtualNetworks/read"},
		addressPath:  {"error $platform.controlPlaneSubnet", "Microsoft.Network/virtualNetworks/checkIpAddressAvailability/read"},
		keySetPath:   {"error $defaults.osDisk.diskEncryptionSet", "Microsoft.Compute/diskEncryptionSets/read"},
	} {
		for name, c := range map[string]struct {
			reply      http.HandlerFunc
			code, text string
		}{
			"denied":       {refuse(http.StatusForbidden, "AuthorizationFailed"), "permission-denied", call.permission},
			"throttled":    {refuse(http.StatusTooManyRequests, "TooManyRequests"), "cloud-failure", "throttling"},
			"down":         {reply(http.StatusBadGateway, "<html>"), "cloud-failure", "HTTP 502"},
			"malformed":    {ok(`{"value": [`), "cloud-failure", "could not "},
			"unregistered": {refuse(http.StatusConflict, "MissingSubscriptionRegistration"), "cloud-failure", "The test says no."},
		} {
			t.Run(name+path, func(t *testing.T) {
				t.Parallel()
				want := call.diagnostic + " " + c.code
				if path == keySetPath && name == "denied" { // only a check depends on it
					want = strings.Replace(want, "error", "warning", 1)
				}
				result := check(t, azure(t, routes{path: c.reply}), everything(), want)
				sdktest.WantText(t, result.Stderr(), c.text)
			})
		}
	}
}

func TestSenselessReplies(t *testing.T) {
	t.Parallel()
	server := azure(t, routes{
		skusPath:    ok(`{"value": [], "nextLink": "https://management.azure.com` + skusPath + `"}`),
		imagePath:   ok("{}"),
		networkPath: ok("{}"),
		keySetPath:  ok("{}"),
	})
	check(t, server, everything(),
		"error $platform.region cloud-failure", "error $defaults.osImage cloud-failure", "error $platform.virtualNetwork cloud-failure")
}

func TestThrottlingIsRetried(t *testing.T) {
	t.Parallel()
	var calls atomic.Int32
	server := azure(t, routes{skusPath: func(w http.ResponseWriter, r *http.Request) {
		if calls.Add(1)%3 == 0 {
			skus(sku{})(w, r)
			return
		}
		w.Header().Set("Retry-After-Ms", "5")
		refuse(http.StatusTooManyRequests, "TooManyRequests")(w, r)
	}})
	check(t, server, cluster{})
	if got := calls.Load(); got != 6 {
		t.Errorf("got %d requests, want 3 for each of 2 pages", got)
	}
}

func TestCallsRunInParallel(t *testing.T) {
	t.Parallel()
	// No call is answered until all have arrived.
	paths := []string{skusPath, versionsPath, networkPath, keySetPath}
	var arrived sync.WaitGroup
	arrived.Add(len(paths))
	all := make(chan struct{})
	go func() { arrived.Wait(); close(all) }()
	changes := routes{}
	for _, path := range paths {
		changes[path] = func(w http.ResponseWriter, r *http.Request) {
			arrived.Done()
			select {
			case <-all:
			case <-time.After(30 * time.Second):
				t.Errorf("%s waited for the other calls in vain", path)
			}
			refuse(http.StatusNotFound, "NotFound")(w, r)
		}
	}
	h := against(t, azure(t, changes))
	if result := h.Discover(t, h.Input(t, everything())); len(result.Diagnostics) != len(paths) {
		t.Errorf("want a diagnostic for each call, got:\n%s", result.Stderr())
	}
}

func TestDeadline(t *testing.T) {
	t.Parallel()
	for path, at := range map[string]string{tokenPath: "platform.azure", skusPath: "platform.azure.region"} {
		server := azure(t, routes{path: func(_ http.ResponseWriter, r *http.Request) {
			_ = r.ParseForm() // a server notices that the client has gone only once it has read the body
			<-r.Context().Done()
		}})
		p := provider.New()
		p.Discover = func(ctx context.Context, req *discover.Request, out *discover.Response) {
			ctx, cancel := context.WithTimeout(ctx, time.Second)
			defer cancel()
			online(server)(ctx, req, out)
		}
		result := sdktest.New(t, p).Discover(t, against(t, server).Input(t, cluster{}))
		result.WantFindings(t, "error "+at+" cloud-failure")
		sdktest.WantText(t, result.Stderr(), "timed out")
	}
}

func TestNoConnectionAfterAnError(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		cluster cluster
		want    string
	}{
		{cluster{Worker: "zones: [1, 1]"}, "error $worker.zones[1] duplicate-value"},
		{cluster{Platform: stack}, "error $platform.cloudName not-supported"},
		{cluster{Platform: "cloudName: AzureGermanCloud"}, "error $platform.cloudName not-supported"},
		{cluster{Options: withLogin(t, "[]")}, "error $platform missing-credentials"},
		{cluster{Options: withLogin(t, strings.Replace(servicePrincipal, tenant, "not a tenant", 1))}, "error $platform missing-credentials"},
		{cluster{Options: withLogin(t, `{`+ids+`, "clientCertificate": "absent.pem"}`)}, "error $platform missing-credentials"},
		{cluster{Options: withLogin(t, `{`+ids+`, "clientCertificate": "login.json"}`)}, "error $platform missing-credentials"},
	} {
		server := azure(t, nil)
		check(t, server, c.cluster, c.want)
		if requests := server.Requests(""); len(requests) > 0 {
			t.Errorf("%+v led to the requests %v, want none", c.cluster, requests)
		}
	}
}
