package provider

const (
	// deployMethod installs the CoreOS that the cluster's release has.
	deployMethod = "install_coreos"

	streamLabel = "coreos.openshift.io/stream"
	// roleLabel marks the hosts that the bootstrap machine provisions.
	roleLabel = "installer.openshift.io/role"
)

// userDataSecret is the Secret that the Machine Config Operator keeps for a pool's machines.
func userDataSecret(pool string) string { return pool + "-user-data-managed" }
