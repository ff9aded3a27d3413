package discover

import (
	"cmp"
	"context"
	"net/http"
	"strings"
	"time"

	"golang.org/x/oauth2"

	"github.com/capigen/capigen/plugins/gcp/internal/config"
	"github.com/capigen/capigen/sdk"
)

// overridePrefix starts the variables by which gcloud is given a service's base URL.
const overridePrefix = "CLOUDSDK_API_ENDPOINT_OVERRIDES_"

// A client makes plain JSON requests. Google's generated one takes far longer to compile than this provider.
type client struct {
	http         *http.Client
	quotaProject string
	// compute and resourceManager are base URLs, with a final slash.
	compute, resourceManager string
}

// connect logs in, and reports whether that worked.
func (d *discoverer) connect(ctx context.Context) bool {
	if deadline, ok := ctx.Deadline(); ok { // not every request for a token takes a context
		ctx = context.WithValue(ctx, oauth2.HTTPClient, &http.Client{Timeout: time.Until(deadline)})
	}
	login, err := findLogin(ctx, d.Env)
	if err == nil {
		// Now, so that a bad login is one diagnostic and not one for each call.
		if _, err = login.tokens.Token(); err != nil {
			err = tokenFailure(err)
		}
	}
	if err != nil {
		d.out.CallFailed(sdk.Call{At: d.PlatformPath, Action: "log in to Google Cloud"}, sdk.CodeMissingCredentials, err).
			Hint("set GOOGLE_APPLICATION_CREDENTIALS to the path of a service account's key, or run `gcloud auth application-default login`")
		return false
	}
	if login.manualOnly != "" && d.Config.CredentialsMode != sdk.CredentialsManual {
		d.out.Warning(sdk.Field("credentialsMode"), sdk.CodeRisky,
			"must be Manual to install with this login, which is %s", login.manualOnly).Hint("or install with a service account's key")
	}
	d.client = &client{
		http:            oauth2.NewClient(ctx, login.tokens),
		quotaProject:    login.quotaProject,
		compute:         d.baseURL(config.Compute, login),
		resourceManager: d.baseURL(config.ResourceManager, login),
	}
	return true
}

// baseURL prefers the config's endpoint for a service, and then the one that gcloud would use.
func (d *discoverer) baseURL(service config.Service, login *login) string {
	override := d.Env.Get(overridePrefix + strings.ToUpper(service.Name))
	return strings.TrimSuffix(cmp.Or(d.EndpointURL(service), override, service.URL(login.universe)), "/") + "/"
}
