package providerv1

// The networks of a config that names none.
const (
	DefaultMachineNetwork = "10.0.0.0/16"
	DefaultClusterNetwork = "10.128.0.0/14"
	DefaultServiceNetwork = "172.30.0.0/16"
)

// MaxDiagnostics is the most that is shown of one file. Only a file that is not an
// install-config at all comes near it.
const MaxDiagnostics = 500

// The errors that either side may give.
const (
	// TooManyObjects is the format of the error for the limit on objects.
	TooManyObjects = "the cluster has %d objects, more than the limit of 5,000"
	// NeedsBothFamilies is the error for a network list of a dual-stack cluster.
	NeedsBothFamilies = "needs an IPv4 and an IPv6 network, since serviceNetwork has both"
)
