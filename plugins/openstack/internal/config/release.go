package config

import "github.com/capigen/capigen/sdk"

// A Profile is what differs between OpenShift releases.
type Profile struct {
	// IPv6Machines supports machines that have only IPv6: they get a config drive,
	// they cannot have an external network, and their VIPs may be in an allocation pool.
	IPv6Machines bool
	// UserManagedNeedsVIPs gives a UserManaged load balancer no default VIPs.
	UserManagedNeedsVIPs bool
	// NoSingleNode rejects a control plane of one machine.
	NoSingleNode bool
	// BootstrapSecurityGroup adds a security group for the bootstrap machine alone.
	BootstrapSecurityGroup bool
	// Passthrough allows that credentialsMode.
	Passthrough bool
	// AllocationPool keeps the first addresses of the cluster's own subnet, and so the default VIPs, from other ports.
	AllocationPool bool
}

var profiles = sdk.Timeline[Profile]{
	Changes: []sdk.Change[Profile]{
		{Since: "4.18", Apply: func(p *Profile) {
			p.IPv6Machines = true
			p.UserManagedNeedsVIPs = true
			p.NoSingleNode = true
		}},
		{Since: "4.19"},
		{Since: "4.20"},
		{Since: "4.21", Apply: func(p *Profile) {
			p.BootstrapSecurityGroup = true
			p.Passthrough = true
		}},
		{Since: "4.22"},
		{Since: "4.23", Apply: func(p *Profile) { p.AllocationPool = true }},
		{Since: "5.0"},
	},
}

// Releases returns the releases that the provider supports.
func Releases() []sdk.Release { return profiles.Releases() }
