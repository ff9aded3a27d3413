package discover

import (
	"bytes"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/hashicorp/go-retryablehttp"

	"github.com/capigen/capigen/plugins/nutanix/internal/config"
)

// maxReply is far more than the hosts of any Prism Central take, which come in one reply.
const maxReply = 64 << 20

// A client reads from Prism Central's v3 API. Nutanix's own takes some failures, such as a 500 with no body, for success.
type client struct {
	host      string
	login     config.Login
	http      *http.Client
	transport *http.Transport
}

func newClient(endpoint config.Endpoint, login config.Login, roots *x509.CertPool) *client {
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment, TLSClientConfig: &tls.Config{RootCAs: roots, MinVersion: tls.VersionTLS12}}

	// A redirect could take the login to another server.
	noRedirect := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	retrying := &retryablehttp.RoundTripper{Client: &retryablehttp.Client{
		HTTPClient:   &http.Client{Transport: transport, CheckRedirect: noRedirect},
		RetryMax:     4,
		RetryWaitMin: 200 * time.Millisecond,
		RetryWaitMax: 2 * time.Second,
		Backoff:      retryablehttp.DefaultBackoff,
		ErrorHandler: retryablehttp.PassthroughErrorHandler,
		CheckRetry: func(_ context.Context, res *http.Response, err error) (bool, error) {
			busy := []int{http.StatusTooManyRequests, http.StatusBadGateway, http.StatusServiceUnavailable}
			return err == nil && slices.Contains(busy, res.StatusCode), nil
		},
	}}
	return &client{
		host:      net.JoinHostPort(endpoint.Address, strconv.Itoa(int(endpoint.Port))),
		login:     login,
		http:      &http.Client{Transport: retrying, CheckRedirect: noRedirect, Timeout: time.Minute},
		transport: transport,
	}
}

func (c *client) close() { c.transport.CloseIdleConnections() }

// A statusError is a reply that is not 200. It has none of the server's words, which may repeat the login.
type statusError int

func (s statusError) Error() string {
	return fmt.Sprintf("Prism Central answers %d %s", int(s), http.StatusText(int(s)))
}

// get reads what the segments of a path name.
func (c *client) get(ctx context.Context, reply any, segments ...string) error {
	var path strings.Builder
	for _, segment := range segments {
		path.WriteString("/" + url.PathEscape(segment))
	}
	return c.call(ctx, http.MethodGet, path.String(), nil, reply)
}

// A query asks for one page of a list.
type query struct {
	Kind   string `json:"kind"`
	Filter string `json:"filter,omitempty"`
	Offset *int   `json:"offset,omitempty"`
	Length int    `json:"length,omitempty"`
}

func (c *client) list(ctx context.Context, q query, reply any) error {
	body, err := json.Marshal(q)
	if err != nil {
		return err
	}
	return c.call(ctx, http.MethodPost, "/"+q.Kind+"s/list", body, reply)
}

// call returns a *url.Error only if the server has not answered.
func (c *client) call(ctx context.Context, method, path string, body []byte, reply any) error {
	req, err := http.NewRequestWithContext(ctx, method, "https://"+c.host+"/api/nutanix/v3"+path, bytes.NewReader(body))
	if err != nil {
		return err
	}
	req.SetBasicAuth(c.login.Username, c.login.Password)
	req.Header.Set("Accept", "application/json")
	req.Header.Set("Content-Type", "application/json")
	res, err := c.http.Do(req)
	if err != nil {
		return err
	}
	defer res.Body.Close()
	if res.StatusCode != http.StatusOK {
		return statusError(res.StatusCode)
	}
	data, err := io.ReadAll(io.LimitReader(res.Body, maxReply))
	if err != nil {
		return err
	}
	if json.Unmarshal(data, reply) != nil {
		return errors.New("the reply is not the JSON of Prism Central's v3 API")
	}
	return nil
}
