package discover_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
)

const (
	token     = "token-that-must-not-show"
	project   = "/compute/v1/projects/shop-prod"
	resources = "https://www.googleapis.com" + project
)

// A fake is Google Cloud on loopback: its token service, a machine's metadata server, and two APIs.
// It has the project shop-prod, whose region asia-east1 has the zones a, b and c. Every list comes
// one item to a page, after an empty page.
type fake struct {
	*httptest.Server

	mu sync.Mutex
	// requests are those that it has had, whose bodies can no longer be read.
	requests []*http.Request
	// faults answer a request whose path has the key, while they return true.
	faults map[string]fault
}

type fault func(http.ResponseWriter) (answered bool)

// refuse answers with one of Google's errors, the given number of times.
func refuse(times, status int, reason string) fault {
	return func(w http.ResponseWriter) bool {
		times--
		if times >= 0 {
			writeError(w, status, reason)
		}
		return times >= 0
	}
}

func deny() fault { return refuse(100, http.StatusForbidden, "forbidden") }

func answer(body string) fault {
	return func(w http.ResponseWriter) bool {
		_, _ = io.WriteString(w, body)
		return true
	}
}

func writeError(w http.ResponseWriter, status int, reason string) {
	w.WriteHeader(status)
	fmt.Fprintf(w, `{"error": {"code": %d, "message": "It is %s.", "errors": [{"reason": %[2]q}]}}`, status, reason)
}

type object = map[string]any

func newFake(t *testing.T, faults map[string]fault) *fake {
	t.Helper()
	f, mux := &fake{faults: faults}, http.NewServeMux()
	mux.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) { writeError(w, http.StatusNotFound, "notFound") })
	serve := func(pattern string, reply func(*http.Request) any) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", "application/json")
			_ = json.NewEncoder(w).Encode(reply(r))
		})
	}
	constant := func(pattern string, reply object) { serve(pattern, func(*http.Request) any { return reply }) }

	for _, pattern := range []string{"POST /token", "GET /computeMetadata/v1/instance/service-accounts/default/token"} {
		constant(pattern, object{"access_token": token, "token_type": "Bearer", "expires_in": 3600})
	}
	serve("GET "+project+"/zones", func(r *http.Request) any {
		return page(r, zone("asia-east1-c", "UP"), zone("asia-east1-a", "UP"), zone("asia-east1-b", "UP"),
			zone("asia-east1-d", "DOWN"), zone("asia-east1-ai1a", "UP"), zone("asia-east10-a", "UP"))
	})
	serve("GET "+project+"/aggregated/machineTypes", listMachineTypes)
	constant("GET "+project+"/zones/asia-east1-a/machineTypes/custom-6-16384", object{"guestCpus": 6, "memoryMb": 16384})
	constant("GET "+project+"/zones/{zone}/diskTypes/pd-ssd", object{})
	constant("GET "+project+"/zones/asia-east1-a/diskTypes/pd-balanced", object{})
	constant("GET /compute/v1/projects/images/global/images/arm", object{"architecture": "ARM64"})
	constant("GET /compute/v1/projects/images/global/images/plain", object{})
	for name, cidr := range map[string]string{"masters": "10.0.0.0/24", "nodes": "10.0.8.0/21", "far": "172.16.0.0/24"} {
		constant("GET /compute/v1/projects/host/regions/asia-east1/subnetworks/"+name,
			object{"network": "https://www.googleapis.com/compute/v1/projects/host/global/networks/vpc", "ipCidrRange": cidr})
	}
	serve("GET "+project+"/global/forwardingRules", func(r *http.Request) any {
		return page(r, []object{{"name": "foreign", "network": resources + "/global/networks/other-vpc"}},
			[]object{{"name": "psc", "network": resources + "/global/networks/vpc"}})
	})
	for _, name := range []string{"shop-prod", "host"} {
		serve("POST /v3/projects/"+name+":testIamPermissions", func(r *http.Request) (all any) {
			_ = json.NewDecoder(r.Body).Decode(&all)
			return all
		})
	}

	f.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !f.intercept(w, r) {
			mux.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(f.Close)
	return f
}

func (f *fake) intercept(w http.ResponseWriter, r *http.Request) (answered bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.requests = append(f.requests, r)
	for part, fault := range f.faults {
		if strings.Contains(r.URL.Path, part) && fault(w) {
			return true
		}
	}
	if strings.Contains(r.URL.Path, "/projects/") && !strings.HasPrefix(r.Header.Get("Authorization"), "Bearer ") {
		writeError(w, http.StatusUnauthorized, "required")
		return true
	}
	return false
}

// seen returns the requests whose path has the text.
func (f *fake) seen(part string) []*http.Request {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(f.requests), func(r *http.Request) bool { return !strings.Contains(r.URL.Path, part) })
}

// environ points every address at the fake, and switches the metadata server off. It has no login.
func (f *fake) environ() []string {
	return []string{
		"CLOUDSDK_API_ENDPOINT_OVERRIDES_COMPUTE=" + f.URL + "/compute/v1/",
		"CLOUDSDK_API_ENDPOINT_OVERRIDES_CLOUDRESOURCEMANAGER=" + f.URL,
		"GCE_METADATA_HOST=" + f.Listener.Addr().String(),
		"NO_GCE_CHECK=true",
	}
}

func zone(name, status string) []object {
	return []object{{"name": name, "status": status, "region": resources + "/regions/" + name[:strings.LastIndex(name, "-")]}}
}

func page[Items any](r *http.Request, pages ...Items) object {
	number, _ := strconv.Atoi(r.URL.Query().Get("pageToken"))
	reply := object{}
	if number > 0 {
		reply["items"] = pages[number-1]
	}
	if number < len(pages) {
		reply["nextPageToken"] = strconv.Itoa(number + 1)
	}
	return reply
}

func listMachineTypes(r *http.Request) any {
	var name string
	_, _ = fmt.Sscanf(r.URL.Query().Get("filter"), "name = %q AND zone : asia-east1-*", &name)
	suffixes := map[string][]string{
		"n2-standard-4": {"c", "d", "a", "b"}, "t2a-standard-4": {"b"}, "e2-medium": {"a"}, "a3-highgpu-8g": {"ai1a"},
	}[name]
	memory := cmp.Or(map[string]int{"e2-medium": 4096}[name], 16384)
	pages := []object{{"zones/asia-east1-z": object{"warning": object{"code": "NO_RESULTS_ON_PAGE"}}}}
	for _, suffix := range suffixes {
		zone := "asia-east1-" + suffix
		pages = append(pages, object{"zones/" + zone: object{"machineTypes": []object{{"zone": zone, "guestCpus": 4, "memoryMb": memory}}}})
	}
	return page(r, pages...)
}
