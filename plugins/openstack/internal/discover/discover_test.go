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
	oldFacts   = "subnets: [{name: four, networkID: " + publicID + "}]"
)

type cluster = sdktest.Cluster

// base names a cloud that no secure.yaml of this machine has a say on.
var base = cluster{Platform: "cloud: capigen-loopback", Defaults: "type: big"}

// ask starts the fake, and calls [run] with the login of an ordinary user.
func (f *fake) ask(t *testing.T, c cluster, want string) sdktest.Result {
	t.Helper()
	return f.askAs(t, login{}, c, want)
}

func (f *fake) askAs(t *testing.T, l login, c cluster, want string) sdktest.Result {
	t.Helper()
	f.Start()
	c.Options = f.logIn(t, l)
	return run(t, sdktest.New(t, provider.New()), c, want)
}

// run discovers a cluster, and wants exactly these diagnostics, and no secret in them or the facts.
func run(t *testing.T, h *sdktest.Harness, c cluster, want string) sdktest.Result {
	t.Helper()
	result := h.Discover(t, h.With(base).Input(t, c))
	h.Want(t, result, want)
	if shown := result.Stderr() + string(result.NewFacts); strings.Contains(shown, password) || strings.Contains(shown, token) {
		t.Errorf("a secret is in:\n%s", shown)
	}
	return result
}

func TestEverythingFits(t *testing.T) {
	t.Parallel()
	f := newFake(t)
	result := f.ask(t, cluster{
		Top: dualStack, Facts: oldFacts,
		Platform: twoSubnets + ", externalNetwork: public, apiFloatingIP: 203.0.113.1, clusterOSImage: gold",
		Master:   "type: diskless, zones: [az1], rootVolume: {size: 100, types: [ssd], zones: [disks]}",
		Worker:   "type: worker, zones: [az1], additionalNetworkIDs: [" + publicID + "], additionalSecurityGroupIDs: [" + groupID + "]",
	}, "")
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
	result := f.ask(t, cluster{Facts: oldFacts, Platform: `clusterOSImage: "https://example.com/rhcos"`, Worker: `zones: [""]`}, "")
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
	result := newFake(t).ask(t, cluster{Top: ipv4, Platform: "controlPlanePort: {fixedIPs: [{subnet: {id: " + id + "}}]}"}, "")
	sdktest.WantText(t, string(result.NewFacts), id)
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
		want   string
	}{
		"unknown flavor": {in: cluster{Worker: "type: wroker"}, want: "error $worker.type not-found"},
		"no flavors at all": {
			change: func(f *fake) { f.lists[flavorsPath].items = nil },
			want:   "error $defaults.type not-found",
		},
		"a worker's flavor": {in: cluster{Master: "type: worker"}, want: "error $master.type does-not-fit"},
		"no disk":           {in: cluster{Worker: "type: diskless"}, want: "error $worker.type does-not-fit"},
		"a small disk":      {in: cluster{Worker: "type: thin"}, want: "warning $worker.type risky-setting"},
		"bare metal":        {in: cluster{Master: "type: metal"}},
		"zones": {
			in:   cluster{Worker: "zones: [az1, az-down, az9]"},
			want: "error $worker.zones[1] does-not-fit; error $worker.zones[2] not-found",
		},
		"volumes": {
			in:   cluster{Worker: "rootVolume: {size: 100, types: [ssd, tape], zones: [disks-down]}"},
			want: "error $worker.rootVolume.types[1] not-found; error $worker.rootVolume.zones[0] does-not-fit",
		},
		"an old volume type": {
			in:   cluster{Worker: "rootVolume: {size: 100, type: tape}"},
			want: "warning $worker.rootVolume.type deprecated-field; error $worker.rootVolume.type not-found",
		},
		"IDs": {
			in:   cluster{Worker: "additionalNetworkIDs: [" + groupID + "], additionalSecurityGroupIDs: [" + nodesID + "]"},
			want: "error $worker.additionalNetworkIDs[0] not-found; error $worker.additionalSecurityGroupIDs[0] not-found",
		},
		"no external network": {in: cluster{Platform: "externalNetwork: outside"}, want: "error $platform.externalNetwork not-found"},
		"two of that name": {
			cluster{Platform: "externalNetwork: public"},
			set(networksPath, 0, "name", "public"),
			"error $platform.externalNetwork conflict",
		},
		"floating IPs": {
			in:   cluster{Platform: "externalNetwork: public, apiFloatingIP: 203.0.113.2, ingressFloatingIP: 203.0.113.3"},
			want: "error $platform.apiFloatingIP does-not-fit; error $platform.ingressFloatingIP not-found",
		},
		"an image not ready": {in: cluster{Platform: "clusterOSImage: new"}, want: "error $platform.clusterOSImage does-not-fit"},
		"two images": {
			cluster{Platform: "clusterOSImage: gold"},
			set(imagesPath, 1, "name", "gold"),
			"error $platform.clusterOSImage conflict",
		},

		"no such subnet": {
			in:   cluster{Platform: "machinesSubnet: " + groupID},
			want: "warning $platform.machinesSubnet deprecated-field; error $platform.machinesSubnet not-found",
		},
		"two such subnets": {
			cluster{Top: ipv4, Platform: oneSubnet},
			set(subnetsPath, 1, "name", "four"),
			"error $platform.controlPlanePort.fixedIPs[0] conflict",
		},
		"a subnet without its network": {
			cluster{Top: ipv4, Platform: oneSubnet},
			func(f *fake) { delete(f.lists[subnetsPath].items[0], "network_id") },
			"error $platform.controlPlanePort.fixedIPs[0] cloud-failure",
		},
		"not a machine network": {in: cluster{Platform: oneSubnet}, want: "error $platform.controlPlanePort.fixedIPs[0] does-not-fit"},
		"on two networks": {
			cluster{Top: dualStack, Platform: twoSubnets},
			set(subnetsPath, 1, "network_id", publicID),
			"error $platform.controlPlanePort.fixedIPs does-not-fit",
		},
		"of one family": {
			cluster{Top: dualStack, Platform: twoSubnets},
			set(subnetsPath, 1, "cidr", "192.0.2.0/24"),
			"error $platform.controlPlanePort.fixedIPs does-not-fit",
		},
		"a low MTU": {
			cluster{Top: dualStack, Platform: twoSubnets},
			set(networksPath, 0, "mtu", 1379),
			"error $platform.controlPlanePort does-not-fit",
		},
		"a low MTU, for IPv4": {cluster{Top: ipv4, Platform: onNetwork("name: nodes")}, set(networksPath, 0, "mtu", 1000), ""},
		"another network": {
			in:   cluster{Top: ipv4, Platform: onNetwork("name: public")},
			want: "error $platform.controlPlanePort.network does-not-fit",
		},
		"id and name at odds": {
			in:   cluster{Top: ipv4, Platform: onNetwork("name: public, id: " + nodesID)},
			want: "error $platform.controlPlanePort.network not-found",
		},
		"a VIP in the pool": {
			in:   cluster{Top: ipv4, Platform: oneSubnet + ", apiVIPs: [192.0.2.200], ingressVIPs: [192.0.2.201]"},
			want: "error $platform.apiVIPs does-not-fit",
		},
		"the user's own VIP": {
			in: cluster{Top: ipv4, Platform: oneSubnet + ", apiVIPs: &v [192.0.2.50], ingressVIPs: *v, loadBalancer: {type: UserManaged}"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newFake(t)
			if c.change != nil {
				c.change(f)
			}
			f.ask(t, c.in, c.want)
		})
	}
}

func TestVIPInAllocationPoolByRelease(t *testing.T) {
	t.Parallel()
	ipv4VIP := cluster{Top: ipv4, Platform: oneSubnet + ", apiVIPs: [192.0.2.200]"}
	ipv6VIP := cluster{
		Top:      ipv6,
		Platform: `controlPlanePort: {fixedIPs: [{subnet: {name: six}}]}, apiVIPs: ["2001:db8::20"]`,
	}
	f := newFake(t)
	f.lists[subnetsPath].items[1]["allocation_pools"] = []object{{"start": "2001:db8::10", "end": "2001:db8::ff"}}
	f.Start()
	h := sdktest.New(t, provider.New()).With(cluster{Release: "4.18", Options: f.logIn(t, login{})})
	run(t, h, ipv4VIP, "error $platform.apiVIPs does-not-fit")
	run(t, h, ipv6VIP, "")
	ipv6VIP.Release = "4.17"
	run(t, h, ipv6VIP, "error $platform.apiVIPs does-not-fit; warning networking.machineNetwork cannot-work")
}

func TestBadReplies(t *testing.T) {
	t.Parallel()
	const failed = "error $platform.externalNetwork cloud-failure"
	for name, c := range map[string]struct {
		handler            http.HandlerFunc
		diagnostic, stderr string
	}{
		"forbidden":      {reply(http.StatusForbidden, "{}"), "warning $platform.externalNetwork permission-denied", "get_network"},
		"token refused":  {reply(http.StatusUnauthorized, "{}"), "error $platform.externalNetwork permission-denied", "Neutron"},
		"not found":      {http.NotFound, failed, "Neutron's GET /networks: HTTP 404"},
		"broken":         {reply(http.StatusInternalServerError, token), failed, "HTTP 500"},
		"ever throttled": {reply(http.StatusTooManyRequests, "{}"), failed, "HTTP 429"},
		"not JSON":       {reply(http.StatusOK, "<html>"), failed, "GET /networks"},
		"cut short":      {reply(http.StatusOK, `{"networks": [`), failed, "GET /networks"},
		"no list":        {reply(http.StatusOK, "{}"), failed, `no "networks"`},
		"wrong items":    {reply(http.StatusOK, `{"networks": [1]}`), failed, `no "networks"`},
		"wrong links":    {reply(http.StatusOK, `{"networks": [], "networks_links": 1}`), failed, `no "networks_links"`},
		"a loop": {func(w http.ResponseWriter, r *http.Request) {
			links := []object{{"rel": "next", "href": "http://" + r.Host + r.URL.Path}}
			replyJSON(http.StatusOK, object{"networks": []object{}, "networks_links": links})(w, r)
		}, failed, "pagination link repeated"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newFake(t)
			f.handlers[networksPath] = c.handler
			result := f.ask(t, cluster{Platform: "externalNetwork: public"}, c.diagnostic)
			sdktest.WantText(t, result.Stderr(), c.stderr)
		})
	}
}

func TestServiceNotInTheCatalog(t *testing.T) {
	t.Parallel()
	f := newFake(t)
	delete(f.catalog, "volumev3")
	result := f.ask(t, cluster{Worker: "rootVolume: {size: 100, types: [tape]}"}, "warning $worker.rootVolume.types not-found")
	sdktest.WantText(t, result.Stderr(), "Cinder")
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
			f.ask(t, cluster{Platform: "externalNetwork: public, clusterOSImage: gold", Worker: "rootVolume: {size: 100, types: [ssd]}"}, "")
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
	ask := func(facts, severity string) sdktest.Result {
		f := newFake(t)
		f.handlers[subnetsPath] = reply(http.StatusForbidden, "{}")
		at := severity + " $platform.controlPlanePort.fixedIPs"
		return f.ask(t, cluster{Top: dualStack, Platform: twoSubnets, Facts: facts}, at+"[0] permission-denied;"+at+"[1] permission-denied")
	}
	ask("", "error")
	sdktest.WantText(t, string(ask(oldFacts, "warning").NewFacts), publicID) // the fact that was typed by hand stays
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
	f.ask(t, cluster{}, "")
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
	f.ask(t, cluster{Top: ipv4, Platform: oneSubnet + ", clusterOSImage: gold"}, "")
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
			c := cluster{Platform: "externalNetwork: public", Options: f.logIn(t, login{})}
			result := run(t, sdktest.New(t, p), c, "error $platform.cloud cloud-failure")
			sdktest.WantText(t, result.Stderr(), "timed out")
		})
	}
}

func TestNoConnectionAfterAnError(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		login login
		in    cluster
		want  string
	}{
		"in the config":    {login{}, cluster{Platform: "externalDNS: [x]"}, "error $platform.externalDNS[0] invalid-value"},
		"no secret":        {login{auth: "username: me"}, cluster{}, "error $platform.cloud missing-credentials"},
		"no CA file":       {login{entry: "cacert: gone.pem"}, cluster{}, "error $platform.cloud missing-credentials"},
		"not a CA file":    {login{entry: "cacert: clouds.yaml"}, cluster{}, "error $platform.cloud missing-credentials"},
		"not a key":        {login{entry: "cert: clouds.yaml"}, cluster{}, "error $platform.cloud missing-credentials"},
		"no such endpoint": {login{entry: "interface: private"}, cluster{}, "error $platform.cloud missing-credentials"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newFake(t)
			f.askAs(t, c.login, c.in, c.want)
			if n := f.count("/"); n > 0 {
				t.Errorf("got %d requests, want none", n)
			}
		})
	}
}
