// Package common holds what both sides of the protocol need.
package common

import (
	"regexp"
	"sync"
)

// The networks of a config that names none.
const (
	DefaultMachineNetwork = "10.0.0.0/16"
	DefaultClusterNetwork = "10.128.0.0/14"
	DefaultServiceNetwork = "172.30.0.0/16"
)

// MaxDiagnostics is the most that is shown of one file. Only a file that is not an
// install-config at all comes near it.
const MaxDiagnostics = 500

// TooManyObjects is the format of the error that both sides give for the limit on objects.
const TooManyObjects = "the cluster has %d objects, more than the limit of 5,000"

// NeedsBothFamilies is the error that either side may give for a network list of a dual-stack cluster.
const NeedsBothFamilies = "needs an IPv4 and an IPv6 network, since serviceNetwork has both"

// Pattern compiles a regular expression on first use, which keeps a program's start short.
func Pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}
