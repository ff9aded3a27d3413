// Package config is what users write for OpenStack, what it means, and what is
// refused without asking a cloud. Both generating and discovering start here.
package config

import (
	"cmp"

	"github.com/capigen/capigen/sdk"
)

// A Cluster is a request with its deprecated fields folded and its defaults set.
// Each value keeps the path at which the user wrote it.
type Cluster struct {
	*Request

	VIPs                             sdk.VIPs
	APIFloatingIP, IngressFloatingIP Setting
	// Network is nil if the cluster gets a network of its own.
	Network *Network
	// Master and Worker are the only pools that OpenStack has.
	Master, Worker Pool
}

// A Setting is a value, perhaps empty, and where it was written.
type Setting struct {
	Value string
	Path  sdk.Path
}

// Resolve works out what the request means, and reports every mistake in it. The
// result is fit to build from only if out has no error.
func Resolve(req *Request, out *sdk.Diagnostics) *Cluster {
	req.CheckRules(out, sdk.Rules{NameWithoutDots: true, IPv6: true})

	c := &Cluster{Request: req}
	c.resolveVIPs(out)
	c.resolveFloatingIPs(out)
	c.resolveNetwork(out)
	c.resolvePools(out)

	c.checkExternalDNS(out)
	c.checkIPStack(out)
	c.checkImage(out)
	c.warnOfRetiredFields(out)
	return c
}

// Path returns the path of a field of platform.openstack.
func (c *Cluster) Path(keys ...string) sdk.Path { return c.PlatformPath.Child(keys...) }

// CloudName returns the name of the cluster's entry in clouds.yaml.
func (c *Cluster) CloudName() string {
	return cmp.Or(c.Platform.Cloud, c.Env.Get("OS_CLOUD"), "openstack")
}

// fold returns the setting in force, of a deprecated one and its successor.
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

func (c *Cluster) warnOfRetiredFields(out *sdk.Diagnostics) {
	for _, field := range []struct{ key, value, instead string }{
		{"region", c.Platform.Region, "the region is region_name in clouds.yaml"},
		{"trunkSupport", c.Platform.TrunkSupport, "no machine gets a trunk"},
		{"octaviaSupport", c.Platform.OctaviaSupport, "no object uses Octavia"},
	} {
		if field.value != "" {
			out.Warning(c.Path(field.key), sdk.CodeDeprecated, "deprecated, and has no effect: %s", field.instead).Hint("remove it")
		}
	}
}

// isUUID is narrower than [sdk.IsUUID]: the installer takes only version 4.
func isUUID(s string) bool { return sdk.IsUUID(s) && s[14] == '4' }

func checkUUID(out *sdk.Diagnostics, at sdk.Path, id string) {
	if !isUUID(id) {
		out.Error(at, sdk.CodeInvalid, "%q is not a UUID of version 4", id).
			Hint("write it as xxxxxxxx-xxxx-4xxx-xxxx-xxxxxxxxxxxx, in hex digits")
	}
}
