// Package config is what users write for bare metal, what it means, and its checks.
package config

import (
	"cmp"
	"reflect"
	"slices"

	metal3 "github.com/metal3-io/baremetal-operator/apis/metal3.io/v1alpha1"

	"github.com/capigen/capigen/sdk"
)

// Request is one cluster on bare metal.
type Request = sdk.Request[Platform, Machine, Facts]

// A Cluster is a request with its hosts.
type Cluster struct {
	*Request
	Profile Profile
	// Hosts are in the file's order.
	Hosts []*Host

	// agentBased says that no host has a BMC, so that only the agent-based installer can use the config.
	agentBased bool
}

// A Host is an entry of hosts.
type Host struct {
	HostSpec
	Path sdk.Path
	// NMState is NetworkConfig as plain data, or nil.
	NMState any
}

// Resolve normalizes and validates the request. Values are final only if out has no errors.
func Resolve(req *Request, out *sdk.Diagnostics) *Cluster {
	c := &Cluster{Request: req, Profile: profiles.At(req.Release)}
	for i, spec := range req.Platform.Hosts {
		at := c.HostsPath().Index(i)
		if reflect.ValueOf(spec).IsZero() && !c.Invalid(at) {
			out.Error(at, sdk.CodeMissing, "is empty")
			continue
		}
		c.Hosts = append(c.Hosts, &Host{HostSpec: spec, Path: at, NMState: decodeNMState(spec.NetworkConfig)})
	}
	c.agentBased = !slices.ContainsFunc(c.Hosts, func(h *Host) bool { return h.BMC.Address != "" || c.Invalid(h.addressPath()) })
	c.validate(out)
	return c
}

// HasObjects reports whether the installer writes Machines and BareMetalHosts for the cluster.
func (c *Cluster) HasObjects() bool {
	return !c.agentBased && c.Config.Capabilities.On(sdk.CapabilityMachineAPI)
}

// HostsPath returns the path of the list of hosts.
func (c *Cluster) HostsPath() sdk.Path { return c.PlatformPath.Child("hosts") }

// Workers returns the compute pool of that name.
func (c *Cluster) Workers() sdk.PoolSpec {
	for _, pool := range c.Compute {
		if pool.Name == sdk.PoolWorker {
			return pool.PoolSpec
		}
	}
	return sdk.PoolSpec{Name: sdk.PoolWorker, Path: sdk.Field("compute")} // its name is invalid
}

// Boot returns the host's boot mode.
func (h *Host) Boot() metal3.BootMode { return cmp.Or(metal3.BootMode(h.BootMode), metal3.UEFI) }

// BMCSecret returns the name of the Secret with the login of the host's BMC.
func (h *Host) BMCSecret() string { return h.Name + "-bmc-secret" }

// NetworkSecret returns the name of the Secret with the host's networkConfig, or "" if it has none.
func (h *Host) NetworkSecret() string {
	if h.NMState == nil {
		return ""
	}
	return h.Name + "-network-config-secret"
}

func (h *Host) addressPath() sdk.Path { return h.Path.Child("bmc", "address") }

// A setting is a value, and the field at which diagnostics are reported.
type setting struct {
	value string
	path  sdk.Path
}

// setting returns a field of the platform.
func (c *Cluster) setting(key, value string) setting {
	return setting{value, c.PlatformPath.Child(key)}
}
