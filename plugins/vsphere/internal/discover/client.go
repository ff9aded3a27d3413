package discover

import (
	"context"
	"crypto/x509"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/hashicorp/go-retryablehttp"
	"github.com/vmware/govmomi/fault"
	"github.com/vmware/govmomi/vapi/rest"
	"github.com/vmware/govmomi/vapi/tags"
	"github.com/vmware/govmomi/vim25"
	"github.com/vmware/govmomi/vim25/methods"
	"github.com/vmware/govmomi/vim25/soap"
	"github.com/vmware/govmomi/vim25/types"

	"github.com/capigen/capigen/plugins/vsphere/internal/config"
	"github.com/capigen/capigen/sdk"
)

// logoutTimeout is short because logging out goes on after the deadline.
const logoutTimeout = 500 * time.Millisecond

func (d *discoverer) newConnection(roots *x509.CertPool) *soap.Client {
	address := net.JoinHostPort(d.vCenter.Server.Value, strconv.Itoa(d.vCenter.Port))
	conn := soap.NewClient(&url.URL{Scheme: "https", Host: address, Path: vim25.Path}, false)
	conn.DefaultTransport().TLSClientConfig.RootCAs = roots
	conn.DefaultTransport().DialTLSContext = nil // govmomi's own dialer has no deadline
	return conn
}

func (d *discoverer) connect(ctx context.Context, conn *soap.Client) bool {
	v := d.vCenter
	var err error
	if d.client, err = vim25.NewClient(ctx, withRetries(conn)); err != nil {
		diag := d.failed(v.Server.Path, "connect to "+conn.URL().Host, err)
		if soap.IsCertificateUntrusted(err) {
			diag.Hint("put the certificate of vCenter's CA in additionalTrustBundle, and name the server as its certificate does")
		}
		return false
	}

	login := &types.Login{This: *d.client.ServiceContent.SessionManager, UserName: v.User.Value, Password: v.Password.Value}
	reply, err := methods.Login(ctx, d.client, login)
	switch {
	case fault.Is(err, &types.InvalidLogin{}):
		diag := d.out.Error(v.User.Path, sdk.CodeDenied, "%s rejects this user and password", v.Server.Value)
		if v.User.Defaulted || v.Password.Defaulted {
			diag.Hint("what the config leaves out came from %s and %s", config.UserVariable, config.PasswordVariable)
		}
		return false
	case err != nil:
		d.failed(v.User.Path, "log in", err)
		return false
	}
	d.user = reply.Returnval.UserName

	d.rest = rest.NewClient(d.client)
	withRetries(d.rest.Client)
	d.tagManager = sync.OnceValues(func() (*tags.Manager, error) {
		return tags.NewManager(d.rest), d.rest.Login(ctx, url.UserPassword(v.User.Value, v.Password.Value))
	})
	d.categories = sync.OnceValues(func() ([]tags.Category, error) {
		manager, err := d.tagManager()
		if err != nil {
			return nil, err
		}
		return manager.GetCategories(ctx)
	})
	return true
}

// logout reports no failure: vCenter ends an idle session by itself.
func (d *discoverer) logout(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), logoutTimeout)
	defer cancel()
	d.parallel(
		func() {
			_, _ = methods.Logout(ctx, d.client, &types.Logout{This: *d.client.ServiceContent.SessionManager})
		},
		func() {
			if d.rest.SessionID() != "" {
				_ = d.rest.Logout(ctx)
			}
		},
	)
}

// withRetries gives each call a time limit, and repeats it while vCenter is busy.
// govmomi's own retries cover only SOAP, and sleep through a deadline.
func withRetries(client *soap.Client) *soap.Client {
	// A redirect could take the login to another server.
	client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	client.Timeout = time.Minute
	client.Transport = &retryablehttp.RoundTripper{Client: &retryablehttp.Client{
		HTTPClient:   &http.Client{Transport: client.DefaultTransport(), CheckRedirect: client.CheckRedirect},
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
	return client
}
