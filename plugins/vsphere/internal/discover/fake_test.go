package discover_test

import (
	"bytes"
	"cmp"
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/vmware/govmomi"
	"github.com/vmware/govmomi/find"
	"github.com/vmware/govmomi/object"
	"github.com/vmware/govmomi/simulator"
	"github.com/vmware/govmomi/vapi/rest"
	_ "github.com/vmware/govmomi/vapi/simulator" // adds the REST API
	"github.com/vmware/govmomi/vapi/tags"
	"github.com/vmware/govmomi/vim25/types"

	"github.com/capigen/capigen/plugins/vsphere/internal/provider"
	"github.com/capigen/capigen/sdk/sdktest"
)

const (
	user     = "hush-user"
	password = "hush-password"

	platform = "platform.vsphere."
	server   = platform + "vcenters[0].server"
	topology = platform + "failureDomains[0].topology."
)

// A vCenter is govmomi's simulator, behind a TLS server on loopback that records
// each call and can answer in its place.
type vCenter struct {
	model *simulator.Model
	front *httptest.Server
	// admin reaches the simulator directly, to arrange its inventory.
	admin *govmomi.Client

	// intercept, if set, sees each call first, and reports whether it has answered.
	// The call is a SOAP method's name, or a REST request's method and path.
	intercept func(call string, w http.ResponseWriter, r *http.Request) bool

	mu    sync.Mutex
	calls []string
}

func newVCenter(t *testing.T) *vCenter {
	t.Helper()
	v := &vCenter{model: simulator.VPX()}
	v.model.Pool, v.model.Datacenter, v.model.ClusterHost = 1, 2, 1
	v.model.ServiceContent.About.Version, v.model.ServiceContent.About.Build = "8.0.2", "22617221"
	t.Cleanup(v.model.Remove)
	check(t, v.model.Create())
	v.model.Service.Listen = &url.URL{Host: "127.0.0.1:0", User: url.UserPassword(user, password)}
	v.model.Service.RegisterEndpoints = true
	back := v.model.Service.NewServer()
	t.Cleanup(back.Close)
	v.admin = must(govmomi.NewClient(t.Context(), back.URL, false))(t)
	return v.withNewFront(t)
}

// withNewFront returns the same simulator, which is slow to make, behind another server.
func (v *vCenter) withNewFront(t *testing.T) *vCenter {
	t.Helper()
	v = &vCenter{model: v.model, admin: v.admin}
	v.front = httptest.NewUnstartedServer(v)
	v.front.Config.ErrorLog = log.New(io.Discard, "", 0) // some tests refuse its certificate
	v.front.StartTLS()
	t.Cleanup(v.front.Close)
	return v
}

var soapMethod = regexp.MustCompile(`<Body><(\w+)`)

func (v *vCenter) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	r.Body = io.NopCloser(bytes.NewReader(body))
	call := r.Method + " " + r.URL.Path
	if m := soapMethod.FindSubmatch(body); m != nil {
		call = string(m[1])
	}
	v.mu.Lock()
	v.calls = append(v.calls, call)
	v.mu.Unlock()
	if v.intercept == nil || !v.intercept(call, w, r) {
		v.model.Service.ServeMux.ServeHTTP(w, r)
	}
}

// count returns how many calls so far have started with the prefix.
func (v *vCenter) count(prefix string) (n int) {
	v.mu.Lock()
	defer v.mu.Unlock()
	for _, call := range v.calls {
		if strings.HasPrefix(call, prefix) {
			n++
		}
	}
	return n
}

// answer gives a fixed reply to every call that starts with the prefix.
func (v *vCenter) answer(prefix string, status int, body string) {
	v.intercept = func(call string, w http.ResponseWriter, _ *http.Request) bool {
		if !strings.HasPrefix(call, prefix) {
			return false
		}
		w.Header().Set("Retry-After", "0")
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
		return true
	}
}

func (v *vCenter) port() int { return v.front.Listener.Addr().(*net.TCPAddr).Port }

// input returns a config for this vCenter, with the login in variables.
func (v *vCenter) input(domains ...string) sdktest.Input {
	certificate := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: v.front.Certificate().Raw})
	in := sdktest.Input{Config: fmt.Sprintf(`apiVersion: v1
metadata: {name: lab}
baseDomain: example.com
additionalTrustBundle: %q
platform:
  vsphere:
    failureDomains: [%s]
    vcenters:
    - {server: 127.0.0.1, port: %d, datacenters: [DC0, DC1]}
`, certificate, cmp.Or(strings.Join(domains, ", "), domain("a", "")), v.port())}
	in.Environ = []string{"VSPHERE_USERNAME=" + user, "VSPHERE_PASSWORD=" + password}
	return in
}

// domain returns a failure domain that fits the simulator, with the given keys in its topology.
func domain(name, keys string) string {
	return fmt.Sprintf("{name: %s, region: east, zone: zone-%[1]s, server: 127.0.0.1, topology: {<<: "+
		"{datacenter: DC0, computeCluster: /DC0/host/DC0_C0, datastore: /DC0/datastore/LocalDS_0, networks: [DC0_DVPG0]}, %s}}", name, keys)
}

// hostGroup is [domain] for a zone that is a group of hosts.
func hostGroup(name, group string) string {
	return strings.Replace(domain(name, "hostGroup: "+group), "region:", "regionType: ComputeCluster, zoneType: HostGroup, region:", 1)
}

func discover(t *testing.T, in sdktest.Input) sdktest.Result {
	t.Helper()
	return sdktest.New(t, provider.New()).Discover(t, in)
}

// wantFindings adds the warning that every test gets for the simulator's port, and
// checks that nothing shows the login.
func wantFindings(t *testing.T, result sdktest.Result, want ...string) {
	t.Helper()
	result.WantFindings(t, append(want, "warning "+platform+"vcenters[0].port not-as-written")...)
	if shown := result.Stderr() + string(result.NewFacts); strings.Contains(shown, "hush") {
		t.Errorf("the login is shown:\n%s", shown)
	}
}

func (v *vCenter) finder() *find.Finder { return find.NewFinder(v.admin.Client, false) }

// addPortGroup adds a port group that DC0's cluster is connected to.
func (v *vCenter) addPortGroup(t *testing.T, name string) {
	t.Helper()
	dvs := must(v.finder().Network(t.Context(), "/DC0/network/DVS0"))(t).(*object.DistributedVirtualSwitch)
	task := must(dvs.AddPortgroup(t.Context(), []types.DVPortgroupConfigSpec{{Name: name}}))(t)
	check(t, task.Wait(t.Context()))
}

// addGroup adds a DRS group to DC0's cluster.
func (v *vCenter) addGroup(t *testing.T, group types.BaseClusterGroupInfo) {
	t.Helper()
	cluster := must(v.finder().ClusterComputeResource(t.Context(), "/DC0/host/DC0_C0"))(t)
	add := types.ClusterGroupSpec{ArrayUpdateSpec: types.ArrayUpdateSpec{Operation: types.ArrayUpdateOperationAdd}, Info: group}
	task := must(cluster.Reconfigure(t.Context(), &types.ClusterConfigSpecEx{GroupSpec: []types.ClusterGroupSpec{add}}, true))(t)
	check(t, task.Wait(t.Context()))
}

// addTag puts a tag on the object at the path, and returns the tag's ID.
func (v *vCenter) addTag(t *testing.T, category, name, path string) string {
	t.Helper()
	ctx, client := t.Context(), rest.NewClient(v.admin.Client)
	check(t, client.Login(ctx, url.UserPassword(user, password)))
	manager := tags.NewManager(client)
	_, _ = manager.CreateCategory(ctx, &tags.Category{Name: category}) // it may be there already
	id := must(manager.CreateTag(ctx, &tags.Tag{Name: name, CategoryID: must(manager.GetCategory(ctx, category))(t).ID}))(t)
	check(t, manager.AttachTag(ctx, id, must(v.finder().ManagedObjectList(ctx, path))(t)[0].Object))
	return id
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		check(t, err)
		return value
	}
}
