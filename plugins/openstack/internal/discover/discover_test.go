package discover_test

import (
	"context"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/capigen/capigen/plugins/openstack/internal/config"
	"github.com/capigen/capigen/plugins/openstack/internal/discover"
	"github.com/capigen/capigen/plugins/openstack/internal/provider"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/sdktest"
)

const (
	ipv4 = "networking: {machineNetwork: [{cidr: 192.0.2.0/24}]}"
	ipv6 = `networking:
  machineNetwork: [{cidr: "2001:db8::/64"}]
  clusterNetwork: [{cidr: "fd01::/48", hostPrefix: 64}]
  serviceNetwork: ["fd02::/112"]`
	dualStack = `networking:
  machineNetwork: [{cidr: 192.0.2.0/24}, {cidr: "2001:db8::/64"}]
  clusterNetwork: [{cidr: 10.128.0.0/14, hostPrefix: 23}, {cidr: "fd01::/48", hostPrefix: 64}]
  serviceNetwork: [172.30.0.0/16, "fd02::/112"]`

	oneSubnet  = "controlPlanePort: {fixedIPs: [{subnet: {name: four}}]}"
	twoSubnets = "controlPlanePort: {fixedIPs: [{subnet: {name: four}}, {subnet: {id: " + sixID + "}}]}"
	oldFacts   = "openstack: {subnets: [{name: four, networkID: " + publicID + "}]}"
)

// wantDiagnostics takes P, M and W for the paths of the platform and of the master's
// and worker's sections. No diagnostic may show a secret.
func wantDiagnostics(t *testing.T, result sdktest.Result, want ...string) {
	t.Helper()
	paths := strings.NewReplacer(
		" P.",
		" platform.openstack.",
		" M.",
		" controlPlane.platform.openstack.",
		" W.",
		" compute[0].platform.openstack.",
	)
	var full []string
	for _, diagnostic := range want {
		full = append(full, paths.Replace(diagnostic))
	}
	result.WantFindings(t, full...)
	if stderr := result.Stderr() + string(result.NewFacts); strings.Contains(stderr, password) || strings.Contains(stderr, token) {
		t.Errorf("a secret is in:\n%s", stderr)
	}
}

func wantStderr(t *testing.T, result sdktest.Result, text string) {
	t.Helper()
	if !strings.Contains(result.Stderr(), text) {
		t.Errorf("want %q in:\n%s", text, result.Stderr())
	}
}

// ask starts the fake and runs discovery against it.
func ask(t *testing.T, f *fake, c cluster) sdktest.Result {
	t.Helper()
	f.Start()
	return sdktest.New(t, provider.New()).Discover(t, f.input(t, c))
}

func TestEverythingFits(t *testing.T) {
	t.Parallel()
	f := newFake(t)
	result := ask(t, f, cluster{
		top: dualStack, facts: oldFacts,
		platform: twoSubnets + ", externalNetwork: public, apiFloatingIP: 203.0.113.1, clusterOSImage: gold",
		master:   "type: diskless, zones: [az1], rootVolume: {size: 100, types: [ssd], zones: [disks]}",
		worker:   "type: worker, zones: [az1], additionalNetworkIDs: [" + publicID + "], additionalSecurityGroupIDs: [" + groupID + "]",
	})
	wantDiagnostics(t, result)
	want := "openstack:\n  subnets:\n" +
		"  - id: " + sixID + "\n    name: six\n    networkID: " + nodesID + "\n" +
		"  - id: " + fourID + "\n    name: four\n    networkID: " + nodesID + "\n"
	if got := strings.ReplaceAll(string(result.NewFacts), `"`, ""); got != want {
		t.Errorf("got the facts\n%s\nwant\n%s", got, want)
	}
	if logins, zones := f.count(tokensPath), f.count(zonesPath); logins != 1 || zones != 1 {
		t.Errorf("got %d logins and %d calls for zones, want one of each", logins, zones)
	}
}

func TestNoPortNeedsNoFactsAndOnlyNova(t *testing.T) {
	t.Parallel()
	f := newFake(t)
	result := ask(t, f, cluster{facts: oldFacts, platform: `clusterOSImage: "https://example.com/rhcos"`, worker: `zones: [""]`})
	wantDiagnostics(t, result)
	if got := string(result.NewFacts); got != "openstack: {}\n" {
		t.Errorf("got the facts %q, want none", got)
	}
	if others := f.count("/") - f.count(tokensPath) - f.count(flavorsPath); others != 0 {
		t.Errorf("got %d calls besides the login and the flavors", others)
	}
}

func TestFactMatchesTheConfigsSpelling(t *testing.T) {
	t.Parallel()
	id := strings.ToUpper(fourID)
	result := ask(t, newFake(t), cluster{top: ipv4, platform: "controlPlanePort: {fixedIPs: [{subnet: {id: " + id + "}}]}"})
	if !strings.Contains(string(result.NewFacts), id) {
		t.Errorf("want %s in the facts:\n%s%s", id, result.NewFacts, result.Stderr())
	}
}

func TestCloudChecks(t *testing.T) {
	t.Parallel()
	set := func(path string, i int, key string, value any) func(*fake) {
		return func(f *fake) { f.lists[path].items[i][key] = value }
	}
	onNetwork := func(network string) string {
		return "controlPlanePort: {network: {" + network + "}, fixedIPs: [{subnet: {name: four}}]}"
	}
	for name, c := range map[string]struct {
		in     cluster
		change func(*fake)
		want   []string
	}{
		"unknown flavor": {in: cluster{worker: "type: wroker"}, want: []string{"error W.type not-found"}},
		"no flavors at all": {
			change: func(f *fake) { f.lists[flavorsPath].items = nil },
			want:   []string{"error P.defaultMachinePlatform.type not-found"},
		},
		"a worker's flavor": {in: cluster{master: "type: worker"}, want: []string{"error M.type does-not-fit"}},
		"no disk":           {in: cluster{worker: "type: diskless"}, want: []string{"error W.type does-not-fit"}},
		"a small disk":      {in: cluster{worker: "type: thin"}, want: []string{"warning W.type risky-setting"}},
		"bare metal":        {in: cluster{master: "type: metal"}},
		"zones": {
			in:   cluster{worker: "zones: [az1, az-down, az9]"},
			want: []string{"error W.zones[1] does-not-fit", "error W.zones[2] not-found"},
		},
		"volumes": {
			in:   cluster{worker: "rootVolume: {size: 100, types: [ssd, tape], zones: [disks-down]}"},
			want: []string{"error W.rootVolume.types[1] not-found", "error W.rootVolume.zones[0] does-not-fit"},
		},
		"an old volume type": {
			in:   cluster{worker: "rootVolume: {size: 100, type: tape}"},
			want: []string{"warning W.rootVolume.type deprecated-field", "error W.rootVolume.type not-found"},
		},
		"IDs": {
			in:   cluster{worker: "additionalNetworkIDs: [" + groupID + "], additionalSecurityGroupIDs: [" + nodesID + "]"},
			want: []string{"error W.additionalNetworkIDs[0] not-found", "error W.additionalSecurityGroupIDs[0] not-found"},
		},
		"no external network": {in: cluster{platform: "externalNetwork: outside"}, want: []string{"error P.externalNetwork not-found"}},
		"two of that name": {
			cluster{platform: "externalNetwork: public"},
			set(networksPath, 0, "name", "public"),
			[]string{"error P.externalNetwork conflict"},
		},
		"floating IPs": {
			in:   cluster{platform: "externalNetwork: public, apiFloatingIP: 203.0.113.2, ingressFloatingIP: 203.0.113.3"},
			want: []string{"error P.apiFloatingIP does-not-fit", "error P.ingressFloatingIP not-found"},
		},
		"an image not ready": {in: cluster{platform: "clusterOSImage: new"}, want: []string{"error P.clusterOSImage does-not-fit"}},
		"two images": {
			cluster{platform: "clusterOSImage: gold"},
			set(imagesPath, 1, "name", "gold"),
			[]string{"error P.clusterOSImage conflict"},
		},

		"no such subnet": {
			in:   cluster{platform: "machinesSubnet: " + groupID},
			want: []string{"warning P.machinesSubnet deprecated-field", "error P.machinesSubnet not-found"},
		},
		"two such subnets": {
			cluster{top: ipv4, platform: oneSubnet},
			set(subnetsPath, 1, "name", "four"),
			[]string{"error P.controlPlanePort.fixedIPs[0] conflict"},
		},
		"not a machine network": {in: cluster{platform: oneSubnet}, want: []string{"error P.controlPlanePort.fixedIPs[0] does-not-fit"}},
		"on two networks": {
			cluster{top: dualStack, platform: twoSubnets},
			set(subnetsPath, 1, "network_id", publicID),
			[]string{"error P.controlPlanePort.fixedIPs does-not-fit"},
		},
		"of one family": {
			cluster{top: dualStack, platform: twoSubnets},
			set(subnetsPath, 1, "cidr", "192.0.2.0/24"),
			[]string{"error P.controlPlanePort.fixedIPs does-not-fit"},
		},
		"a low MTU": {
			cluster{top: dualStack, platform: twoSubnets},
			set(networksPath, 0, "mtu", 1379),
			[]string{"error P.controlPlanePort does-not-fit"},
		},
		"a low MTU, for IPv4": {cluster{top: ipv4, platform: onNetwork("name: nodes")}, set(networksPath, 0, "mtu", 1000), nil},
		"another network": {
			in:   cluster{top: ipv4, platform: onNetwork("name: public")},
			want: []string{"error P.controlPlanePort.network does-not-fit"},
		},
		"id and name at odds": {
			in:   cluster{top: ipv4, platform: onNetwork("name: public, id: " + nodesID)},
			want: []string{"error P.controlPlanePort.network not-found"},
		},
		"a VIP in the pool": {
			in:   cluster{top: ipv4, platform: oneSubnet + ", apiVIPs: [192.0.2.200], ingressVIPs: [192.0.2.201]"},
			want: []string{"error P.apiVIPs does-not-fit"},
		},
		"the user's own VIP": {
			in: cluster{top: ipv4, platform: oneSubnet + ", apiVIPs: &v [192.0.2.50], ingressVIPs: *v, loadBalancer: {type: UserManaged}"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newFake(t)
			if c.change != nil {
				c.change(f)
			}
			wantDiagnostics(t, ask(t, f, c.in), c.want...)
		})
	}
}

func TestVIPInAllocationPoolByRelease(t *testing.T) {
	t.Parallel()
	ipv4VIP := cluster{top: ipv4, platform: oneSubnet + ", apiVIPs: [192.0.2.200]"}
	ipv6VIP := cluster{
		top:      ipv6,
		platform: `controlPlanePort: {fixedIPs: [{subnet: {name: six}}]}, apiVIPs: ["2001:db8::20"]`,
	}
	f := newFake(t)
	f.lists[subnetsPath].items[1]["allocation_pools"] = []object{{"start": "2001:db8::10", "end": "2001:db8::ff"}}
	f.Start()
	h := sdktest.New(t, provider.New())
	at := func(release string, c cluster) sdktest.Result {
		in := f.input(t, c)
		in.Release = sdktest.Release(t, release)
		return h.Discover(t, in)
	}
	wantDiagnostics(t, at("4.17", ipv6VIP), "error P.apiVIPs does-not-fit", "warning networking.machineNetwork cannot-work")
	wantDiagnostics(t, at("4.18", ipv6VIP))
	wantDiagnostics(t, at("4.18", ipv4VIP), "error P.apiVIPs does-not-fit")
}

func TestBadReplies(t *testing.T) {
	t.Parallel()
	const failed = "error P.externalNetwork cloud-failure"
	for name, c := range map[string]struct {
		handler            http.HandlerFunc
		diagnostic, stderr string
	}{
		"forbidden":      {reply(http.StatusForbidden, "{}"), "warning P.externalNetwork permission-denied", "get_network"},
		"token refused":  {reply(http.StatusUnauthorized, "{}"), "error P.externalNetwork permission-denied", "Neutron"},
		"not found":      {http.NotFound, failed, "Neutron's GET /networks: HTTP 404"},
		"broken":         {reply(http.StatusInternalServerError, token), failed, "HTTP 500"},
		"ever throttled": {reply(http.StatusTooManyRequests, "{}"), failed, "HTTP 429"},
		"not JSON":       {reply(http.StatusOK, "<html>"), failed, "GET /networks"},
		"cut short":      {reply(http.StatusOK, `{"networks": [`), failed, "GET /networks"},
		"no list":        {reply(http.StatusOK, "{}"), failed, `no "networks"`},
		"wrong items":    {reply(http.StatusOK, `{"networks": [1]}`), failed, `no "networks"`},
		"wrong links":    {reply(http.StatusOK, `{"networks": [], "networks_links": 1}`), failed, `no "networks_links"`},
		"a loop": {func(w http.ResponseWriter, r *http.Request) {
			replyJSON(
				http.StatusOK,
				object{"networks": []object{}, "networks_links": []object{{"rel": "next", "href": "http://" + r.Host + r.URL.Path}}},
			)(w, r)
		}, failed, "pagination link repeated"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newFake(t)
			f.handlers[networksPath] = c.handler
			result := ask(t, f, cluster{platform: "externalNetwork: public"})
			wantDiagnostics(t, result, c.diagnostic)
			wantStderr(t, result, c.stderr)
		})
	}
}

func TestSubnetWithoutItsNetwork(t *testing.T) {
	t.Parallel()
	f := newFake(t)
	delete(f.lists[subnetsPath].items[0], "network_id")
	wantDiagnostics(t, ask(t, f, cluster{top: ipv4, platform: oneSubnet}), "error P.controlPlanePort.fixedIPs[0] cloud-failure")
}

func TestServiceNotInTheCatalog(t *testing.T) {
	t.Parallel()
	f := newFake(t)
	delete(f.catalog, "volumev3")
	result := ask(t, f, cluster{worker: "rootVolume: {size: 100, types: [tape]}"})
	wantDiagnostics(t, result, "warning W.rootVolume.types not-found")
	wantStderr(t, result, "Cinder")
}

func TestEndpointsNeedNoVersionDocument(t *testing.T) {
	t.Parallel()
	for name, catalog := range map[string]map[string]string{
		"without versions":     {"network": "/network", "image": "/image/", "block-storage": "/volume/v3/project"},
		"with versions":        {"network": "/network/v2.0", "image": "/image/v2/", "volumev3": "/volume/v3/project"},
		"with old Cinder APIs": {"network": "/network", "image": "/image", "volume": "/v1", "volumev2": "/v2", "volumev3": "/volume/v3/project"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newFake(t)
			f.catalog = catalog
			f.catalog["compute"] = "/compute/v2.1"
			result := ask(t, f, cluster{platform: "externalNetwork: public, clusterOSImage: gold", worker: "rootVolume: {size: 100, types: [ssd]}"})
			wantDiagnostics(t, result)
			for _, path := range f.requests {
				if f.lists[path] == nil && path != tokensPath {
					t.Errorf("got a request for %s, want only the login and lists", path)
				}
			}
		})
	}
}

func TestForbiddenSubnets(t *testing.T) {
	t.Parallel()
	run := func(facts string) sdktest.Result {
		f := newFake(t)
		f.handlers[subnetsPath] = reply(http.StatusForbidden, "{}")
		return ask(t, f, cluster{top: dualStack, platform: twoSubnets, facts: facts})
	}
	wantDiagnostics(
		t,
		run(""),
		"error P.controlPlanePort.fixedIPs[0] permission-denied",
		"error P.controlPlanePort.fixedIPs[1] permission-denied",
	)

	typed := run(oldFacts)
	wantDiagnostics(
		t,
		typed,
		"warning P.controlPlanePort.fixedIPs[0] permission-denied",
		"warning P.controlPlanePort.fixedIPs[1] permission-denied",
	)
	if !strings.Contains(string(typed.NewFacts), publicID) {
		t.Errorf("the fact that was typed by hand is gone from:\n%s", typed.NewFacts)
	}
}

func TestThrottlingIsRetried(t *testing.T) {
	t.Parallel()
	f := newFake(t)
	for path, status := range map[string]int{tokensPath: http.StatusServiceUnavailable, flavorsPath: http.StatusTooManyRequests} {
		var calls atomic.Int32
		f.handlers[path] = func(w http.ResponseWriter, r *http.Request) {
			switch calls.Add(1) {
			case 1:
				w.WriteHeader(status) // with no Retry-After
			case 2:
				reply(status, "{}")(w, r)
			default:
				f.serveUsual(w, r)
			}
		}
	}
	start := time.Now()
	wantDiagnostics(t, ask(t, f, cluster{}))
	if took := time.Since(start); took < 500*time.Millisecond {
		t.Errorf("took %v, want two backoffs of 250ms", took)
	}
}

func TestCallsRunInParallel(t *testing.T) {
	t.Parallel()
	f := newFake(t)
	imagesAsked := make(chan struct{})
	f.handlers[imagesPath] = func(w http.ResponseWriter, r *http.Request) {
		close(imagesAsked)
		reply(http.StatusOK, `{"images": [{"status": "active"}]}`)(w, r)
	}
	f.handlers[subnetsPath] = func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-imagesAsked:
			f.serveUsual(w, r)
		case <-time.After(10 * time.Second):
			http.Error(w, "the other call has not come", http.StatusInternalServerError)
		}
	}
	wantDiagnostics(t, ask(t, f, cluster{top: ipv4, platform: oneSubnet + ", clusterOSImage: gold"}))
}

func TestTimeout(t *testing.T) {
	t.Parallel()
	for _, path := range []string{tokensPath, networksPath} {
		t.Run(path, func(t *testing.T) {
			t.Parallel()
			f := newFake(t)
			f.handlers[path] = func(http.ResponseWriter, *http.Request) { <-t.Context().Done() }
			f.Start()
			p := provider.New()
			p.Discover = func(ctx context.Context, req *discover.Request, out *sdk.DiscoverResponse[config.Facts]) {
				ctx, cancel := context.WithTimeout(ctx, 300*time.Millisecond)
				defer cancel()
				discover.Online(ctx, req, out)
			}
			result := sdktest.New(t, p).Discover(t, f.input(t, cluster{platform: "externalNetwork: public"}))
			wantDiagnostics(t, result, "error P.cloud cloud-failure")
			wantStderr(t, result, "timed out")
		})
	}
}

func TestNoConnectionAfterAnError(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		in   cluster
		want string
	}{
		"in the config":    {cluster{platform: "externalDNS: [x]"}, "error P.externalDNS[0] invalid-value"},
		"no secret":        {cluster{auth: "username: me"}, "error P.cloud missing-credentials"},
		"no CA file":       {cluster{entry: "cacert: gone.pem"}, "error P.cloud missing-credentials"},
		"not a CA file":    {cluster{entry: "cacert: clouds.yaml"}, "error P.cloud missing-credentials"},
		"not a key":        {cluster{entry: "cert: clouds.yaml"}, "error P.cloud missing-credentials"},
		"no such endpoint": {cluster{entry: "interface: private"}, "error P.cloud missing-credentials"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newFake(t)
			wantDiagnostics(t, ask(t, f, c.in), c.want)
			if n := f.count("/"); n > 0 {
				t.Errorf("got %d requests, want none", n)
			}
		})
	}
}
