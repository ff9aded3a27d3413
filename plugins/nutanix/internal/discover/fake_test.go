package discover_test

import (
	"encoding/json"
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/capigen/capigen/plugins/nutanix/internal/provider"
	"github.com/capigen/capigen/sdk/sdktest"
)

const (
	api      = "/api/nutanix/v3"
	user     = "hush-user"
	password = "hush-password"
)

type (
	cluster = sdktest.Cluster
	object  = map[string]any
)

// A prism is a Prism Central on loopback. Its clusters are home and far, with a subnet each.
type prism struct {
	*httptest.Server
	*sdktest.Harness

	mu       sync.Mutex
	requests []string // "METHOD path body"
	// intercept may answer in the server's place, and reports whether it has.
	intercept func(http.ResponseWriter, *http.Request) bool
}

func entity(uuid, name, owner string) object {
	spec := object{"name": name}
	if owner != "" {
		spec["cluster_reference"] = object{"kind": "cluster", "uuid": owner}
	}
	return object{"metadata": object{"uuid": uuid}, "spec": spec}
}

func host(owner string, gpus ...object) object {
	return object{"status": object{"cluster_reference": object{"uuid": owner}, "resources": object{"gpu_list": gpus}}}
}

var inventory = map[string][]object{
	"clusters": {entity("home", "", ""), entity("far", "", "")},
	"subnets":  {entity("home-net", "", "home"), entity("far-net", "", "far"), entity("overlay", "", "")},
	"projects": {
		entity("p1", "Apps too", ""), entity("p2", "apps", ""), entity("p3", "Old Apps", ""), entity("apps", "Apps", ""),
		entity("odd", "a;b==c", ""), entity("t1", "Twin", ""), entity("t2", "Twin", ""),
	},
	"images": {entity("tools-id", "tools", ""), entity("data-id", "data", ""), entity("gold-id", "gold", "")},
	"hosts": {
		host("home"),
		host("home", object{"name": "T4", "device_id": 7864, "status": "USED_FOR_PASSTHROUGH"}),
		host("far", object{"name": "T4", "device_id": 7864, "status": "UNUSED"}, object{"name": "L40", "device_id": 9913, "status": "UNUSED"}),
	},
}

// newPrism also serves the provider, for clusters that trust this server and log in to it from the environment.
func newPrism(t *testing.T) *prism {
	t.Helper()
	p := &prism{}
	mux := http.NewServeMux()
	mux.HandleFunc("GET "+api+"/{kinds}/{uuid}", getEntity)
	mux.HandleFunc("GET "+api+"/categories/{key}/{value}", getCategory)
	mux.HandleFunc("POST "+api+"/{kinds}/list", listEntities)
	p.Server = httptest.NewUnstartedServer(p.guard(mux))
	p.Config.ErrorLog = log.New(io.Discard, "", 0) // a test makes a handshake fail
	p.StartTLS()
	t.Cleanup(p.Close)

	p.Harness = sdktest.New(t, provider.New()).WithPath("$central", "platform.nutanix.prismCentral").With(cluster{
		Platform: fmt.Sprintf("prismCentral: {%s}, prismElements: [{uuid: home, %[1]s}], subnetUUIDs: [home-net]", p.endpoint()),
		Options:  sdktest.Options{Environ: []string{"NUTANIX_USER=" + user, "NUTANIX_PASSWORD=" + password}},
	})
	return p
}

func (p *prism) endpoint() string {
	return fmt.Sprintf("endpoint: {address: 127.0.0.1, port: %d}", p.Listener.Addr().(*net.TCPAddr).Port)
}

// trusting returns the files of a cluster that trusts the server.
func (p *prism) trusting(t *testing.T, c cluster) sdktest.Input {
	t.Helper()
	certificate := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: p.Certificate().Raw})
	c.Top += "\nadditionalTrustBundle: " + strconv.Quote(string(certificate))
	return p.Input(t, c)
}

// discover wants exactly these diagnostics, and the login in none of them.
func (p *prism) discover(t *testing.T, c cluster, want string) sdktest.Result {
	t.Helper()
	result := p.Discover(t, p.trusting(t, c))
	p.Want(t, result, want)
	if strings.Contains(result.Stderr(), "hush") {
		t.Errorf("the login is shown:\n%s", result.Stderr())
	}
	return result
}

func (p *prism) seen() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.requests)
}

func (p *prism) setIntercept(intercept func(http.ResponseWriter, *http.Request) bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.intercept = intercept
}

// guard records each request, and checks its login.
func (p *prism) guard(next http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(strings.NewReader(string(body)))
		p.mu.Lock()
		p.requests = append(p.requests, strings.TrimSpace(r.Method+" "+strings.TrimPrefix(r.URL.EscapedPath(), api)+" "+string(body)))
		intercept := p.intercept
		p.mu.Unlock()
		if name, secret, _ := r.BasicAuth(); name != user || secret != password {
			http.Error(w, "no such user: "+name, http.StatusUnauthorized)
		} else if intercept == nil || !intercept(w, r) {
			next.ServeHTTP(w, r)
		}
	}
}

func getEntity(w http.ResponseWriter, r *http.Request) {
	for _, e := range inventory[r.PathValue("kinds")] {
		if e["metadata"].(object)["uuid"] == r.PathValue("uuid") {
			_ = json.NewEncoder(w).Encode(e)
			return
		}
	}
	w.WriteHeader(http.StatusNotFound)
}

func getCategory(w http.ResponseWriter, r *http.Request) {
	if r.PathValue("key") != "Cost center" || r.PathValue("value") != "R/D?" {
		w.WriteHeader(http.StatusNotFound)
		return
	}
	_ = json.NewEncoder(w).Encode(object{"name": r.PathValue("key"), "value": r.PathValue("value")})
}

// listEntities has a filter that matches too much, and pages that are shorter than asked for.
func listEntities(w http.ResponseWriter, r *http.Request) {
	var query struct {
		Kind, Filter   string
		Offset, Length int
	}
	if json.NewDecoder(r.Body).Decode(&query) != nil || query.Kind+"s" != r.PathValue("kinds") || strings.Contains(query.Filter, ";") {
		w.WriteHeader(http.StatusUnprocessableEntity)
		return
	}
	matches := slices.Clone(inventory[query.Kind+"s"])
	if name, filtered := strings.CutPrefix(strings.ToLower(query.Filter), "name=="); filtered {
		matches = slices.DeleteFunc(matches, func(e object) bool {
			return !strings.Contains(strings.ToLower(e["spec"].(object)["name"].(string)), name)
		})
	}
	page := matches[query.Offset:]
	if query.Kind != "host" {
		page = page[:min(len(page), 2)]
	}
	_ = json.NewEncoder(w).Encode(object{"entities": page, "metadata": object{"total_matches": len(matches)}})
}
