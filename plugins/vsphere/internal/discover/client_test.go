package discover_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/capigen/capigen/plugins/vsphere/internal/config"
	"github.com/capigen/capigen/plugins/vsphere/internal/provider"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/sdktest"
)

const foundNetwork = "path: /DC0/host/DC0_C0/DC0_DVPG0"

func TestNoConnectionAfterAnError(t *testing.T) {
	t.Parallel()
	v := newVCenter(t)
	wantFindings(t, discover(t, v.input(domain("a", "folder: /DC0/f"))), "error "+topology+"folder invalid-value")

	in := v.input()
	in.Environ = in.Environ[:1]
	wantFindings(t, discover(t, in), "error "+platform+"vcenters[0].password missing-credentials")
	if n := v.count(""); n > 0 {
		t.Errorf("made %d calls", n)
	}
}

func TestLogin(t *testing.T) {
	t.Parallel()
	v := newVCenter(t)
	in := v.input()
	in.Environ[1] = "VSPHERE_PASSWORD=hush-wrong"
	wantFindings(t, discover(t, in), "error "+platform+"vcenters[0].user permission-denied")

	in.Config = strings.Replace(in.Config, "port:", "password: "+password+", port:", 1)
	wantFindings(t, discover(t, in))
}

func TestUntrustedCertificate(t *testing.T) {
	t.Parallel()
	v := newVCenter(t)
	in := v.input()
	in.Config = regexp.MustCompile(`additionalTrustBundle.*`).ReplaceAllString(in.Config, "")
	result := discover(t, in)
	wantFindings(t, result, "error "+server+" cloud-failure")
	sdktest.WantText(t, result.Stderr(), "additionalTrustBundle")
	if n := v.count(""); n > 0 {
		t.Errorf("made %d calls", n)
	}
}

func TestSeveralVCenters(t *testing.T) {
	t.Parallel()
	v := newVCenter(t)
	// The same server under a name that its certificate lacks.
	second := fmt.Sprintf("    - {server: localhost, port: %d, datacenters: [DC0]}\nfeatureSet: TechPreviewNoUpgrade\n", v.port())
	secondPort := "warning " + platform + "vcenters[1].port not-as-written"

	unused := v.input()
	unused.Config += second
	wantFindings(t, discover(t, unused), secondPort)

	used := v.input(domain("a", "computeCluster: /DC0/host/none"), strings.Replace(domain("b", ""), "127.0.0.1", "localhost", 1))
	used.Config += second
	wantFindings(t, discover(t, used), secondPort, "error "+platform+"vcenters[1].server cloud-failure",
		"error "+topology+"computeCluster not-found")
}

func TestOldVersion(t *testing.T) {
	t.Parallel()
	shared := newVCenter(t)
	for _, test := range []struct{ release, version, build, want string }{
		{"4.18", "6.7.0", "22509723", "at least 7.0.2"},
		{"4.18", "7.0.2", "17694816", "at least 7.0.2"},
		{"4.18", "7.0.2", "17694817", ""},
		{"4.18", "8.0.0", "20519527", ""},
		{"4.19", "6.7.0", "22509723", "at least 7.0.2"},
		{"4.19", "7.0.3", "24322018", "end of service"},
		{"4.19", "8.0.0", "20519527", "at least build 20519528"},
		{"4.19", "8.0.0", "20519528", ""},
		{"4.19", "10.0.0", "30000000", ""},
	} {
		t.Run(test.release+" "+test.version+" "+test.build, func(t *testing.T) {
			t.Parallel()
			v := shared.withNewFront(t)
			v.intercept = func(call string, w http.ResponseWriter, r *http.Request) bool {
				if call == "RetrieveServiceContent" {
					v.model.Service.ServeMux.ServeHTTP(rewriter{w, strings.NewReplacer("8.0.2", test.version, "22617221", test.build)}, r)
				}
				return call == "RetrieveServiceContent"
			}
			var want []string
			if test.want != "" {
				want = []string{"warning " + server + " does-not-fit"}
			}
			result := discoverAt(t, test.release, v.input())
			wantFindings(t, result, want...)
			sdktest.WantText(t, result.Stderr(), test.want)
		})
	}
}

// A rewriter edits a reply on its way out.
type rewriter struct {
	http.ResponseWriter
	*strings.Replacer
}

func (w rewriter) Write(b []byte) (int, error) {
	_, err := w.WriteString(w.ResponseWriter, string(b))
	return len(b), err
}

func TestPagedReplies(t *testing.T) {
	t.Parallel()
	v := newVCenter(t)
	v.intercept = func(_ string, _ http.ResponseWriter, r *http.Request) bool {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(bytes.Replace(body, []byte("<options>"), []byte("<options><maxObjects>1</maxObjects>"), 1)))
		return false
	}
	result := discover(t, v.input())
	wantFindings(t, result)
	sdktest.WantText(t, string(result.NewFacts), foundNetwork)
	if v.count("ContinueRetrievePropertiesEx") == 0 {
		t.Error("no reply was paged")
	}
}

func TestThrottling(t *testing.T) {
	t.Parallel()
	v := newVCenter(t)
	tag := v.addTag(t, "cost", "lab", "/DC0")
	v.intercept = func(call string, w http.ResponseWriter, _ *http.Request) bool {
		status := map[string]int{"Login": http.StatusServiceUnavailable, "POST /rest/com/vmware/cis/session": http.StatusTooManyRequests}[call]
		if status == 0 || v.count(call) > 1 {
			return false
		}
		w.WriteHeader(status)
		return true
	}
	result := discover(t, v.input(domain("a", fmt.Sprintf("tagIDs: [%q]", tag))))
	wantFindings(t, result)
	sdktest.WantText(t, string(result.NewFacts), foundNetwork)
}

func TestBadReplies(t *testing.T) {
	t.Parallel()
	envelope := func(body string) string {
		return `<Envelope xmlns="http://schemas.xmlsoap.org/soap/envelope/" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"><Body>` +
			body + `</Body></Envelope>`
	}
	fault := func(text, detail string) string {
		return envelope("<Fault><faultcode>ServerFaultCode</faultcode><faultstring>" + text + "</faultstring><detail>" + detail +
			"</detail></Fault>")
	}
	denied := fault("denied", `<NoPermissionFault xmlns="urn:vim25" xsi:type="NoPermission">`+
		`<privilegeId>System.View</privilegeId></NoPermissionFault>`)
	failure := func(path string) []string { return []string{"error " + path + " cloud-failure"} }
	unchecked := func(field string) string { return "warning " + topology + field + " permission-denied" }
	shared := newVCenter(t)
	tagged := domain("a", fmt.Sprintf("tagIDs: [%q]", shared.addTag(t, "cost", "lab", "/DC0")))

	for name, test := range map[string]struct {
		call   string
		status int
		body   string
		want   []string
		text   string
	}{
		"always busy": {"", http.StatusServiceUnavailable, "", failure(server), "503"},
		"a web page":  {"", http.StatusOK, "<html><p>Welcome", failure(server), "could not connect"},
		"nothing":     {"", http.StatusOK, "", failure(server), "EOF"},
		"no result":   {"RetrieveProperties", http.StatusOK, envelope(""), failure(server), "could not be read"},
		"the login echoed": {
			"Login", http.StatusInternalServerError, fault(user+" with\n"+password, ""), failure(platform + "vcenters[0].user"), "*** with ***",
		},
		"an empty inventory": {
			"RetrieveProperties", http.StatusOK, envelope(`<RetrievePropertiesExResponse xmlns="urn:vim25"/>`),
			[]string{"error " + topology + "datacenter not-found"}, "that the user can see",
		},
		"inventory denied": {
			"RetrieveProperties", http.StatusInternalServerError, denied, []string{"error " + topology + "datacenter permission-denied"},
			"System.View",
		},
		"privileges denied": {
			"FetchUserPrivilegeOnEntities", http.StatusInternalServerError, denied,
			[]string{unchecked("datacenter"), unchecked("datastore"), unchecked("networks[0]"), unchecked("resourcePool")}, "System.View",
		},
		"REST login denied": {
			"POST /rest", http.StatusUnauthorized, "", []string{"error " + topology + "tagIDs permission-denied"}, "rejects the login",
		},
		"tag denied": {
			"GET /rest", http.StatusForbidden, "", []string{"error " + topology + "tagIDs[0] permission-denied"}, "System.Read",
		},
		"tag not JSON": {"GET /rest", http.StatusOK, "{", failure(topology + "tagIDs[0]"), "could not look up the tag"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			v := shared.withNewFront(t)
			v.answer(test.call, test.status, test.body)
			result := discover(t, v.input(tagged))
			wantFindings(t, result, test.want...)
			sdktest.WantText(t, result.Stderr(), test.text)
		})
	}
}

func TestUnreadableZoneTagsLeaveTheFacts(t *testing.T) {
	t.Parallel()
	v := newVCenter(t)
	v.answer("GET /rest", http.StatusForbidden, "")
	result := discover(t, v.input(domain("a", ""), domain("b", "")))
	wantFindings(t, result, "warning "+platform+"failureDomains[0].zone permission-denied",
		"warning "+platform+"failureDomains[1].zone permission-denied")
	sdktest.WantText(t, string(result.NewFacts), foundNetwork)
}

func TestRedirectIsNotFollowed(t *testing.T) {
	t.Parallel()
	v := newVCenter(t)
	v.intercept = func(_ string, w http.ResponseWriter, r *http.Request) bool {
		http.Redirect(w, r, "/elsewhere", http.StatusFound)
		return true
	}
	wantFindings(t, discover(t, v.input()), "error "+server+" cloud-failure")
	if n := v.count(""); n != 1 {
		t.Errorf("made %d calls, want 1", n)
	}
}

func TestDeadline(t *testing.T) {
	t.Parallel()
	v := newVCenter(t)
	v.intercept = func(_ string, _ http.ResponseWriter, r *http.Request) bool {
		<-r.Context().Done()
		return true
	}
	type request = sdk.DiscoverRequest[config.Platform, config.Machine, config.Facts]
	hurried := provider.New()
	hurried.Discover = func(ctx context.Context, req *request, out *sdk.DiscoverResponse[config.Facts]) {
		ctx, cancel := context.WithTimeout(ctx, 200*time.Millisecond)
		defer cancel()
		provider.New().Discover(ctx, req, out)
	}
	result := sdktest.New(t, hurried).Discover(t, v.input())
	wantFindings(t, result, "error "+server+" cloud-failure")
	sdktest.WantText(t, result.Stderr(), "timed out")
}
