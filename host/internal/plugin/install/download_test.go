package install_test

import (
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

func TestRegistryThatStalls(t *testing.T) {
	for _, tt := range []struct {
		name, path     string
		midBody, http2 bool
	}{
		{"before any headers", "/manifests/", false, false},
		{"in a manifest", "/manifests/sha256:", true, false},
		{"before the binary", "/blobs/", false, false},
		{"in the binary", "/blobs/", true, false},
		{"before the binary, on HTTP 2", "/blobs/", false, true},
		{"in the binary, on HTTP 2", "/blobs/", true, true},
	} {
		t.Run(tt.name, func(t *testing.T) {
			if tt.http2 && runtime.GOOS == "darwin" {
				t.Skip("only the keychain says whom to trust")
			}
			m := newMachine(t)
			handler, repo := m.registry()
			m.publishAcme(repo, "1.0.0")
			var stalls atomic.Int32
			server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if !strings.Contains(r.URL.Path, tt.path) {
					handler.ServeHTTP(w, r)
					return
				}
				stalls.Add(1)
				if tt.midBody {
					handler.ServeHTTP(slowWriter{w, 10, 0}, r)
				}
				<-r.Context().Done()
			}))
			defer server.Close()
			if server.EnableHTTP2 = tt.http2; tt.http2 {
				server.StartTLS()
				m.Write("ca.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})))
				m.Env = append(m.Env, "SSL_CERT_FILE="+m.Path("ca.pem"))
			} else {
				server.Start()
			}

			m.Run(3, "plugin", "install", "--timeout", "2s", fmt.Sprintf("oci://%s/acme:1.0.0", server.Listener.Addr())).
				Stderr.Has("not available", "it sent nothing for 2s")
			if n := stalls.Load(); n != 1 {
				t.Errorf("waited for the registry %d times", n)
			}
			m.wantUntouched()
		})
	}
}

func TestSlowDownloadOutlastsTheTimeout(t *testing.T) {
	m := newMachine(t)
	handler, repo := m.registry()
	m.publishAcme(repo, "1.0.0")
	size := len(m.binary("acme", "1.0.0"))
	source := "oci://" + m.serve(func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.URL.Path, "/blobs/") {
			w = slowWriter{w, size, 3 * time.Second / time.Duration(size)}
		}
		handler.ServeHTTP(w, r)
	}) + "/acme:1.0.0"
	m.Run(0, "plugin", "install", "--timeout", "2s", source).Stderr.Lacks("downloading")
	m.wantRuns(".", "1.0.0")
}

// A slowWriter sends the first bytes of a body one at a time, and drops the rest.
type slowWriter struct {
	http.ResponseWriter
	bytes int
	pause time.Duration
}

func (w slowWriter) Write(p []byte) (int, error) {
	for i := range min(w.bytes, len(p)) {
		time.Sleep(w.pause)
		_, _ = w.ResponseWriter.Write(p[i : i+1]) // the client may have given up
		w.ResponseWriter.(http.Flusher).Flush()
	}
	return len(p), nil
}
