package sdk

// Management is the API that manages the machines of a pool.
type Management string

// The values of a pool's management.
const (
	ManagementClusterAPI Management = "ClusterAPI"
	ManagementMachineAPI Management = "MachineAPI"
)

// ClusterAPIManages reports whether a pool gets Cluster API sets in place of the Machine API's.
// The gate is [Rules.ClusterAPIWorkers]: while it is on, that is the default of a compute pool.
func (c *Cluster) ClusterAPIManages(pool PoolSpec, gate Gate) bool {
	return !pool.IsControlPlane() && pool.Management != ManagementMachineAPI && c.Config.GateOn(gate)
}

func (c *Cluster) checkManagement(out *Diagnostics, at Path, pool PoolSpec, rules Rules) {
	if !c.profile.management || pool.Management != ManagementClusterAPI {
		return
	}
	switch at = at.Child("management"); {
	case rules.ClusterAPIWorkers.Name == "":
		c.unsupported(out, at, string(ManagementClusterAPI)).Hint("use %s, or leave it out", ManagementMachineAPI)
	case pool.Name != PoolWorker && pool.Name != PoolEdge:
		out.Error(at, CodeUnsupported, "%s is only for compute pools", ManagementClusterAPI).
			Hint("use %s, or leave it out", ManagementMachineAPI)
	default:
		c.RequireGate(out, at, string(ManagementClusterAPI), rules.ClusterAPIWorkers)
	}
}
