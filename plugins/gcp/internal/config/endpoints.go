package config

import (
	"net/url"
	"strings"

	"github.com/capigen/capigen/sdk"
)

// A Service is one of Google's APIs.
type Service struct {
	// Name is its name in serviceEndpoints. In lowercase, it starts the service's host name.
	Name string
	// Path is that of its base URL.
	Path string
}

// The services that the installer calls through Cluster API.
var (
	Compute         = Service{"Compute", "/compute/v1/"}
	Container       = Service{"Container", "/container/v1/"}
	IAM             = Service{"IAM", "/"}
	ResourceManager = Service{"CloudResourceManager", "/"}
)

// URL returns the service's usual base URL in a universe, such as googleapis.com.
func (s Service) URL(universe string) string {
	return "https://" + strings.ToLower(s.Name) + "." + universe + s.Path
}

// EndpointURL returns the base URL that the config has the installer use for a service, or "" for the usual one.
func (c *Cluster) EndpointURL(service Service) string {
	if e := c.Platform.Endpoint; e != nil && e.ClusterUseOnly != nil && !*e.ClusterUseOnly {
		return "https://" + strings.ToLower(service.Name) + "-" + e.Name + ".p.googleapis.com" + service.Path
	}
	for _, endpoint := range c.Platform.ServiceEndpoints {
		if endpoint.Name != service.Name {
			continue
		}
		if host, ok := c.endpointHost(endpoint.URL); ok && c.Profile.EndpointPaths {
			return "https://" + host + service.Path
		}
		return endpoint.URL
	}
	return ""
}

// endpointHost returns the host and port of a service endpoint's URL, and whether the release takes that URL.
func (c *Cluster) endpointHost(address string) (string, bool) {
	if c.Profile.EndpointPaths && sdk.IsDNSName(strings.ToLower(address)) {
		return address, true
	}
	u, err := url.Parse(address)
	if err != nil {
		return "", false
	}
	return u.Host, strings.HasPrefix(address, "https://") && u.Hostname() != "" && u.User == nil && !strings.ContainsAny(address, "?# ")
}

func (c *Cluster) validateServiceEndpoints(out *sdk.Diagnostics) {
	list, endpoints := c.PlatformPath.Child("serviceEndpoints"), c.Platform.ServiceEndpoints
	if len(endpoints) > 0 {
		c.RequireGate(out, list, "", c.Profile.ServiceEndpoints)
	}
	for i, first := range sdk.RepeatsFunc(endpoints, func(e ServiceEndpoint) string { return e.Name }) {
		out.Error(list.Index(i).Child("name"), sdk.CodeDuplicate, "repeats the service of item %d", first)
	}
	for i, endpoint := range endpoints {
		if endpoint.Name == "TagManager" && !c.Profile.TagManagerEndpoint {
			out.Error(list.Index(i).Child("name"), sdk.CodeUnsupported, "OpenShift %s has no endpoint for TagManager", c.Release)
		}
		if _, ok := c.endpointHost(endpoint.URL); !ok {
			out.Error(list.Index(i).Child("url"), sdk.CodeInvalid, "must be of the form https://host[:port][/path]")
		}
	}
}

func (c *Cluster) validateEndpoint(out *sdk.Diagnostics) {
	if c.Platform.Endpoint == nil {
		return
	}
	if c.Sovereign() {
		out.Error(c.PlatformPath.Child("endpoint"), sdk.CodeUnsupported, "the sovereign cloud has no Private Service Connect endpoints")
	}
	if c.Platform.UserProvisionedDNS == Enabled {
		out.Error(c.PlatformPath.Child("userProvisionedDNS"), sdk.CodeConflict, "cannot be Enabled together with endpoint")
	}
}
