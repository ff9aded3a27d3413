package discover_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/capigen/capigen/sdk/sdktest"
)

const (
	password = "s3cr3t-marker"
	token    = "t0k3n-marker"

	nodesID  = "11111111-1111-4111-8111-111111111111"
	publicID = "22222222-2222-4222-8222-222222222222"
	fourID   = "44444444-4444-4444-8444-44444444444a"
	sixID    = "06666666-6666-4666-8666-666666666666"
	groupID  = "99999999-9999-4999-8999-999999999999"

	tokensPath      = "/identity/v3/auth/tokens"
	flavorsPath     = "/compute/v2.1/flavors/detail"
	zonesPath       = "/compute/v2.1/os-availability-zone"
	subnetsPath     = "/network/v2.0/subnets"
	networksPath    = "/network/v2.0/networks"
	floatingIPsPath = "/network/v2.0/floatingips"
	groupsPath      = "/network/v2.0/security-groups"
	volumeZonesPath = "/volume/v3/project/os-availability-zone"
	typesPath       = "/volume/v3/project/types"
	imagesPath      = "/image/v2/images"
)

type object = map[string]any

// A collection is a list that the fake serves, one item to a page if it has links.
type collection struct {
	key, linksKey string
	items         []object
}

// A fake is Keystone, Nova, Neutron, Cinder and Glance on one loopback port. It has
// no version documents. Tests change it before they ask it anything.
type fake struct {
	*httptest.Server
	lists    map[string]*collection
	handlers map[string]http.HandlerFunc // these go before the lists
	catalog  map[string]string           // a service's type → its path

	mu       sync.Mutex
	requests []string
	logins   []string
}

// newFake returns a cloud that is not yet started.
func newFake(t *testing.T) *fake {
	t.Helper()
	zones := func(up, down string) *collection {
		return &collection{key: "availabilityZoneInfo", items: []object{
			{"zoneName": up, "zoneState": object{"available": true}, "hosts": nil},
			{"zoneName": down, "zoneState": object{"available": false}, "hosts": nil},
		}}
	}
	flavor := func(name string, vCPUs, ram, disk int) object {
		return object{"id": "id-" + name, "name": name, "vcpus": vCPUs, "ram": ram, "disk": disk, "swap": ""}
	}
	f := &fake{
		catalog: map[string]string{"compute": "/compute/v2.1", "network": "/network", "volumev3": "/volume/v3/project", "image": "/image"},
		lists: map[string]*collection{
			flavorsPath: {"flavors", "flavors_links", []object{
				flavor("worker", 2, 8192, 100), flavor("diskless", 4, 16384, 0), flavor("thin", 4, 16384, 25),
				flavor("metal", 1, 1, 1), flavor("big", 4, 16384, 100),
			}},
			zonesPath:       zones("az1", "az-down"),
			volumeZonesPath: zones("disks", "disks-down"),
			typesPath:       {"volume_types", "volume_type_links", []object{{"id": "1", "name": "hdd"}, {"id": "2", "name": "ssd"}}},
			groupsPath:      {"security_groups", "security_groups_links", []object{{"id": groupID, "name": "extra"}}},
			networksPath: {
				"networks",
				"networks_links",
				[]object{{"id": nodesID, "name": "nodes", "mtu": 1380}, {"id": publicID, "name": "public", "mtu": 1500}},
			},
			subnetsPath: {"subnets", "subnets_links", []object{
				{
					"id":               fourID,
					"name":             "four",
					"network_id":       nodesID,
					"cidr":             "192.0.2.0/24",
					"allocation_pools": []object{{"start": "192.0.2.10", "end": "192.0.2.200"}},
				},
				{"id": sixID, "name": "six", "network_id": nodesID, "cidr": "2001:db8::/64", "allocation_pools": []object{}},
			}},
			floatingIPsPath: {"floatingips", "floatingips_links", []object{
				{"id": "1", "floating_ip_address": "203.0.113.1", "status": "DOWN"},
				{"id": "2", "floating_ip_address": "203.0.113.2", "status": "ACTIVE"},
			}},
			imagesPath: {
				"images",
				"next",
				[]object{{"id": "1", "name": "gold", "status": "active"}, {"id": "2", "name": "new", "status": "queued"}},
			},
		},
		handlers: map[string]http.HandlerFunc{
			"/compute/v2.1/flavors/id-metal/os-extra_specs": reply(http.StatusOK, `{"extra_specs": {"baremetal": "true"}}`),
		},
	}
	f.Server = httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet && r.URL.Path != tokensPath {
			t.Errorf("got %s %s, want only reading", r.Method, r.URL)
		}
		f.serve(w, r)
	}))
	t.Cleanup(f.Close)
	return f
}

func reply(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Retry-After", "0")
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

func replyJSON(status int, body object) http.HandlerFunc {
	data, _ := json.Marshal(body)
	return reply(status, string(data))
}

func (f *fake) serve(w http.ResponseWriter, r *http.Request) {
	f.mu.Lock()
	f.requests = append(f.requests, r.URL.Path)
	f.mu.Unlock()
	if handler := f.handlers[r.URL.Path]; handler != nil {
		handler(w, r)
	} else {
		f.serveUsual(w, r)
	}
}

func (f *fake) serveUsual(w http.ResponseWriter, r *http.Request) {
	switch list := f.lists[r.URL.Path]; {
	case r.URL.Path == tokensPath:
		f.serveLogin(w, r)
	case r.Header.Get("X-Auth-Token") != token:
		reply(http.StatusUnauthorized, "{}")(w, r)
	case list != nil:
		replyJSON(http.StatusOK, f.page(list, r))(w, r)
	case strings.HasSuffix(r.URL.Path, "/os-extra_specs"):
		reply(http.StatusOK, `{"extra_specs": {}}`)(w, r)
	default:
		http.NotFound(w, r)
	}
}

func (f *fake) serveLogin(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	f.mu.Lock()
	f.logins = append(f.logins, string(body))
	f.mu.Unlock()
	var catalog []object
	for kind, path := range f.catalog {
		catalog = append(catalog, object{"type": kind, "endpoints": []object{
			{"interface": "public", "region": "elsewhere", "url": f.URL + "/elsewhere"},
			{"interface": "internal", "region": "here", "url": f.URL + "/internal"},
			{"interface": "public", "region": "here", "url": f.URL + path},
		}})
	}
	w.Header().Set("X-Subject-Token", token)
	replyJSON(http.StatusCreated, object{"token": object{"catalog": catalog}})(w, r)
}

// page filters after it pages, as Neutron's policy does, so most pages are empty.
func (f *fake) page(list *collection, r *http.Request) object {
	if list.linksKey == "" {
		return object{list.key: list.items}
	}
	query := r.URL.Query()
	i, _ := strconv.Atoi(query.Get("marker"))
	items := slices.DeleteFunc(append([]object{}, list.items[i:min(i+1, len(list.items))]...), func(item object) bool {
		return slices.ContainsFunc([]string{"id", "name", "floating_ip_address"}, func(key string) bool {
			return query.Has(key) && !strings.EqualFold(query.Get(key), fmt.Sprint(item[key]))
		})
	})
	page := object{list.key: items}
	query.Set("marker", strconv.Itoa(i+1))
	if i+1 >= len(list.items) {
		return page
	}
	if list.linksKey == "next" {
		page["next"] = "/v2/images?" + query.Encode()
	} else {
		page[list.linksKey] = []object{
			{"rel": "previous", "href": f.URL + "/previous"},
			{"rel": "next", "href": f.URL + r.URL.Path + "?" + query.Encode()},
		}
	}
	return page
}

// count returns how many requests had a path that starts so.
func (f *fake) count(prefix string) (n int) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, path := range f.requests {
		if strings.HasPrefix(path, prefix) {
			n++
		}
	}
	return n
}

// A login is more keys of the cloud's entry in clouds.yaml, and the keys of its auth in place of a user's.
type login struct{ entry, auth string }

// logIn writes a clouds.yaml for the fake, which must be started, and returns the options that lead to it.
func (f *fake) logIn(t *testing.T, l login) sdktest.Options {
	t.Helper()
	const clouds = "clouds: {capigen-loopback: {region_name: here, auth: {auth_url: %q, %s}, %s}}"
	auth := cmp.Or(l.auth, "username: me, password: "+password+", project_name: work, user_domain_name: Default")
	dir := t.TempDir()
	writeFile(t, dir, "clouds.yaml", fmt.Sprintf(clouds, f.URL+"/identity/v3", auth, l.entry))
	return sdktest.Options{WorkingDir: dir, Environ: []string{"OS_CLIENT_CONFIG_FILE=clouds.yaml"}}
}

func writeFile(t *testing.T, dir, name, content string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}
