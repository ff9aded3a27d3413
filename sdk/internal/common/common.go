// Package common holds the constants that both sides of the protocol need.
package common

// The networks of a config that names none.
const (
	DefaultMachineNetwork = "10.0.0.0/16"
	DefaultClusterNetwork = "10.128.0.0/14"
	DefaultServiceNetwork = "172.30.0.0/16"
)

// MaxFindings is the most that is shown of one file. Only a file that is not an
// install-config at all comes near it.
const MaxFindings = 500
