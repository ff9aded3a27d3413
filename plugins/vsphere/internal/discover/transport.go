package discover

import (
	"bytes"
	"crypto/x509"
	"io"
	"math/rand/v2"
	"net/http"
	"strconv"
	"time"

	"github.com/vmware/govmomi/vim25/soap"
)

const (
	callTimeout = 60 * time.Second
	attempts    = 5
	firstPause  = 200 * time.Millisecond
)

// trustedRoots returns the system's roots and the given PEM certificates.
func trustedRoots(certificates [][]byte) *x509.CertPool {
	roots, err := x509.SystemCertPool()
	if err != nil {
		roots = x509.NewCertPool()
	}
	for _, certificate := range certificates {
		roots.AppendCertsFromPEM(certificate)
	}
	return roots
}

// trust makes the client, and those made from it, verify servers against the roots.
func trust(client *soap.Client, roots *x509.CertPool) {
	transport := client.DefaultTransport()
	transport.TLSClientConfig.RootCAs = roots
	transport.DialTLSContext = nil // govmomi's own dialer knows no deadline
}

// patient gives each of the client's calls a time limit and retries, and returns it.
func patient(client *soap.Client) *soap.Client {
	client.Transport = retrier{client.DefaultTransport()}
	client.Timeout = callTimeout
	// A redirect could take the login to another server.
	client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return client
}

// A retrier repeats a request that a busy vCenter has turned away. It works on HTTP
// because govmomi's own retries cover only SOAP, and sleep through a deadline.
type retrier struct {
	next http.RoundTripper
}

func (r retrier) RoundTrip(req *http.Request) (*http.Response, error) {
	var body []byte
	if req.Body != nil {
		defer req.Body.Close()
		var err error
		if body, err = io.ReadAll(req.Body); err != nil {
			return nil, err
		}
	}
	for attempt := 1; ; attempt++ {
		again := req.Clone(req.Context())
		again.Body, again.GetBody, again.ContentLength = http.NoBody, nil, int64(len(body))
		if len(body) > 0 {
			again.Body = io.NopCloser(bytes.NewReader(body))
		}
		res, err := r.next.RoundTrip(again)
		if err != nil || !isBusy(res.StatusCode) || attempt == attempts {
			return res, err
		}
		_ = res.Body.Close()
		select {
		case <-time.After(pause(res, attempt)):
		case <-req.Context().Done():
			return nil, req.Context().Err()
		}
	}
}

func isBusy(status int) bool {
	return status == http.StatusTooManyRequests || status == http.StatusBadGateway || status == http.StatusServiceUnavailable
}

// pause returns the wait that the server asks for, or else one that doubles with each attempt.
func pause(res *http.Response, attempt int) time.Duration {
	if seconds, err := strconv.ParseUint(res.Header.Get("Retry-After"), 10, 16); err == nil {
		return time.Duration(seconds) * time.Second
	}
	wait := firstPause << (attempt - 1)
	return wait/2 + rand.N(wait/2) //nolint:gosec // only to keep parallel calls apart
}
