package discover_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/capigen/capigen/sdk/sdktest"
)

// busy is a cluster that takes several calls to check.
var busy = cluster{Platform: twoDomains, Defaults: "failureDomains: [a, b], project: {type: name, name: Apps}"}

func TestNoConnectionAfterAnError(t *testing.T) {
	t.Parallel()
	p := newPrism(t)
	p.discover(t, cluster{Platform: "subnetUUIDs: [a, a]"}, "error $platform.subnetUUIDs[1] duplicate-value")
	in := p.trusting(t, cluster{})
	in.Environ = in.Environ[:1]
	p.Want(t, p.Discover(t, in), "error $central.password missing-credentials")
	if seen := p.seen(); len(seen) > 0 {
		t.Errorf("got the requests %q", seen)
	}
}

func TestAWrongLoginIsTriedOnce(t *testing.T) {
	t.Parallel()
	p, c := newPrism(t), busy
	c.Platform += ", prismCentral: {password: hush-wrong, " + p.endpoint() + "}"
	sdktest.WantText(t, p.discover(t, c, "error $central.username permission-denied").Stderr(), "NUTANIX_USER")
	if seen := p.seen(); len(seen) != 1 {
		t.Errorf("got the requests %q, want one", seen)
	}
}

func TestAnUntrustedServerGetsNoLogin(t *testing.T) {
	t.Parallel()
	p := newPrism(t)
	result := p.Discover(t, p.Input(t, busy))
	p.Want(t, result, "error $central.endpoint.address cloud-failure")
	sdktest.WantText(t, result.Stderr(), "additionalTrustBundle")
	if seen := p.seen(); len(seen) > 0 {
		t.Errorf("got the requests %q", seen)
	}
}

func TestFailedCalls(t *testing.T) {
	t.Parallel()
	status := func(code int) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { http.Error(w, user+":"+password, code) }
	}
	text := func(body string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, body) }
	}
	redirect := func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, "/elsewhere", http.StatusTemporaryRedirect)
	}
	garbage := func(w http.ResponseWriter, _ *http.Request) {
		conn, _, _ := http.NewResponseController(w).Hijack()
		defer conn.Close()
		fmt.Fprintf(conn, "%s:%s\r\n\r\n", user, password)
	}
	const failure = "error $master.project.name cloud-failure"
	for name, c := range map[string]struct {
		answer http.HandlerFunc
		want   string
		calls  int
	}{
		"forbidden":     {status(http.StatusForbidden), "error $master.project.name permission-denied", 1},
		"a fault":       {status(http.StatusInternalServerError), failure, 1},
		"always busy":   {status(http.StatusServiceUnavailable), failure, 5},
		"a redirect":    {redirect, failure, 1},
		"a web page":    {text("<html>" + password), failure, 1},
		"no body":       {text(""), failure, 1},
		"no UUID":       {text(`{"entities": [{"spec": {"name": "Apps"}}]}`), failure, 1},
		"an empty page": {text(`{"entities": [], "metadata": {"total_matches": 9}}`), "error $master.project.name not-found", 1},
		"not HTTP":      {garbage, "error $central.endpoint.address cloud-failure", 1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newPrism(t)
			p.setIntercept(func(w http.ResponseWriter, r *http.Request) bool {
				isList := strings.HasSuffix(r.URL.Path, "/list")
				if isList {
					c.answer(w, r)
				}
				return isList
			})
			result := p.discover(t, cluster{Master: "project: {type: name, name: Apps}"}, c.want)
			if lists := p.seen()[2:]; len(lists) != c.calls || len(result.NewFacts) > 0 {
				t.Errorf("got the requests %q and the facts %q, want %d and none", lists, result.NewFacts, c.calls)
			}
		})
	}
}

func TestThrottling(t *testing.T) {
	t.Parallel()
	p := newPrism(t)
	var refused atomic.Bool
	p.setIntercept(func(w http.ResponseWriter, r *http.Request) bool {
		if r.Method != http.MethodPost || refused.Swap(true) {
			return false
		}
		w.WriteHeader(http.StatusTooManyRequests)
		return true
	})
	sdktest.WantText(t, string(p.discover(t, busy, "").NewFacts), "uuid: apps")
}
