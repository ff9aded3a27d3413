// Package config defines, resolves and validates the OpenStack settings of an
// install-config. Generate and Discover both start here.
package config

import (
	"cmp"
	"net/url"

	"github.com/capigen/capigen/sdk"
)

type (
	// Request is one cluster as the user wrote it.
	Request = sdk.Request[Platform, Machine, Facts]
	// Pool is a machine pool.
	Pool = sdk.Pool[Machine]
)

// A Cluster is a request with its deprecated fields folded and its defaults set.
type Cluster struct {
	*Request
	Profile Profile

	VIPs                             sdk.VIPs
	APIFloatingIP, IngressFloatingIP Setting
	// Network is nil if the cluster gets a network of its own.
	Network *Network
	// AllocationPool is that of the cluster's own subnet, or nil.
	AllocationPool *Range

	defaultFlavor Setting
}

// A Setting is a value, perhaps empty, and where it was written.
type Setting struct {
	Value string
	Path  sdk.Path
}

// Resolve applies aliases and defaults, and reports every mistake. Objects can be
// built from the result only if out has no error.
func Resolve(req *Request, out *sdk.Diagnostics) *Cluster {
	c := &Cluster{Request: req, Profile: profiles.At(req.Release)}
	c.resolveVIPs(out)
	c.resolveFloatingIPs(out)
	c.resolveNetwork(out)
	c.resolveAllocationPool(out)
	c.resolvePools(out)
	c.validate(out)
	return c
}

// Path returns the path of a field of platform.openstack.
func (c *Cluster) Path(keys ...string) sdk.Path { return c.PlatformPath.Child(keys...) }

// CloudName returns the name of the cluster's entry in clouds.yaml.
func (c *Cluster) CloudName() string {
	return cmp.Or(c.Platform.Cloud, c.Env.Get("OS_CLOUD"), "openstack")
}

// GlanceImage returns clusterOSImage if it names an existing image, or "" if it is
// a URL for the installer to upload.
func (c *Cluster) GlanceImage() string {
	if _, err := url.ParseRequestURI(c.Platform.ClusterOSImage); err == nil {
		return ""
	}
	return c.Platform.ClusterOSImage
}

// fold chooses between a deprecated setting and its successor.
func fold(out *sdk.Diagnostics, old, successor Setting, successorName string) Setting {
	if old.Value == "" {
		return successor
	}
	out.Deprecated(old.Path, successorName)
	if successor.Value == "" {
		return old
	}
	if old.Value != successor.Value {
		out.Error(old.Path, sdk.CodeConflict, "is %q, but %s is %q", old.Value, successorName, successor.Value).
			Hint("keep only %s", successorName)
	}
	return successor
}
