package discover

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strconv"
	"time"

	"github.com/gophercloud/gophercloud/v2"
	"github.com/gophercloud/gophercloud/v2/openstack"

	"github.com/capigen/capigen/plugins/openstack/internal/clouds"
	"github.com/capigen/capigen/sdk"
)

const (
	maxConnections = 8 // to each host
	maxReplySize   = 32 << 20
	maxRetries     = 5
	firstBackoff   = 250 * time.Millisecond
)

// A cloud is a session with one region. It is safe for concurrent use.
type cloud struct {
	client    *gophercloud.ProviderClient
	endpoints gophercloud.EndpointOpts
	close     func()

	// What both pools need is asked for once, if at all.
	flavors                   func() ([]flavor, error)
	computeZones, volumeZones func() ([]zone, error)
	volumeTypes               func() ([]resource, error)
}

// An unusableLogin is an entry of clouds.yaml that no login can be tried with.
type unusableLogin struct{ error }

// connect logs in. The session ends with ctx.
func connect(ctx context.Context, env sdk.Env, login *clouds.Cloud) (*cloud, error) {
	auth, authErr := authOptions(login)
	endpoints, endpointsErr := endpointOptions(login)
	tlsSettings, tlsErr := tlsConfig(env, login)
	if err := cmp.Or(authErr, endpointsErr, tlsErr); err != nil {
		return nil, unusableLogin{err}
	}
	client, err := openstack.NewClient(auth.IdentityEndpoint)
	if err != nil {
		return nil, unusableLogin{err}
	}
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment, TLSClientConfig: tlsSettings, MaxConnsPerHost: maxConnections}
	client.UserAgent.Prepend("capigen")
	client.HTTPClient.Transport = roundTripFunc(func(req *http.Request) (*http.Response, error) {
		resp, err := transport.RoundTrip(req)
		if err == nil {
			resp.Body = http.MaxBytesReader(nil, resp.Body, maxReplySize)
		}
		return resp, err
	})
	// gophercloud retries nothing by default.
	client.RetryFunc = func(ctx context.Context, _, _ string, _ *gophercloud.RequestOpts, err error, failures uint) error {
		return waitToRetry(ctx, err, failures)
	}
	if err := openstack.Authenticate(ctx, client, auth); err != nil {
		transport.CloseIdleConnections()
		return nil, err
	}

	c := &cloud{client: client, endpoints: endpoints, close: transport.CloseIdleConnections}
	c.flavors = listOnce[flavor](ctx, c, listFlavors)
	c.computeZones = listOnce[zone](ctx, c, listComputeZones)
	c.volumeZones = listOnce[zone](ctx, c, listVolumeZones)
	c.volumeTypes = listOnce[resource](ctx, c, listVolumeTypes)
	return c, nil
}

type roundTripFunc func(*http.Request) (*http.Response, error)

func (f roundTripFunc) RoundTrip(req *http.Request) (*http.Response, error) { return f(req) }

// waitToRetry returns nil when it is time to make a failed request again, or else
// the error to give up with.
func waitToRetry(ctx context.Context, err error, failures uint) error {
	reply, ok := errors.AsType[gophercloud.ErrUnexpectedResponseCode](err)
	if !ok || !isTransient(reply.Actual) || failures > maxRetries {
		return err
	}
	delay := firstBackoff << (failures - 1)
	retryAfter := reply.ResponseHeader.Get("Retry-After")
	if seconds, err := strconv.ParseUint(retryAfter, 10, 16); err == nil {
		delay = time.Duration(seconds) * time.Second
	} else if date, err := http.ParseTime(retryAfter); err == nil {
		delay = time.Until(date)
	}
	if deadline, ok := ctx.Deadline(); ok && time.Until(deadline) < delay {
		return err // it says more than the timeout would
	}
	select {
	case <-time.After(delay):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func isTransient(status int) bool {
	const rateLimited = 498 // what OpenStack's own rate limiter answers
	switch status {
	case http.StatusTooManyRequests, rateLimited, http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout:
		return true
	}
	return false
}
