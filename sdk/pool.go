package sdk

// The names of pools.
const (
	PoolMaster = "master"
	PoolWorker = "worker"
	PoolEdge   = "edge"
	// PoolArbiter is the name of [Cluster.Arbiter].
	PoolArbiter = "arbiter"
)

// Architecture is a kind of processor.
type Architecture string

// The values of a pool's architecture.
const (
	AMD64   Architecture = "amd64"
	ARM64   Architecture = "arm64"
	PPC64LE Architecture = "ppc64le"
	S390X   Architecture = "s390x"
)

// PoolSpec is the fields of a pool that all platforms share.
type PoolSpec struct {
	// Name is [PoolMaster], [PoolWorker] or [PoolEdge]; or "", if it is invalid.
	Name           string       `json:"name" doc:"In compute, worker or edge. The control plane is always named master."`
	Replicas       int32        `json:"replicas" min:"0" default:"3" doc:"Number of machines. An edge pool has 0 when this is absent."`
	Architecture   Architecture `json:"architecture" enum:"amd64,arm64,ppc64le,s390x" default:"amd64" doc:"The machines' kind of processor."`
	Hyperthreading string       `json:"hyperthreading" enum:"Enabled,Disabled" default:"Enabled" doc:"Whether the machines use simultaneous multithreading."`
	// Management is as written. [Cluster.ClusterAPIManages] applies the default.
	Management Management `json:"management,omitempty" since:"4.22" noEffect:"true" enum:"ClusterAPI,MachineAPI" doc:"The API that manages the pool's machines. ClusterAPI needs a feature gate, and at 4.22 changes no object. From 4.23 it is only for the compute pools of a platform that has Cluster API workers, where it is the default while that gate is on."`

	// Path is controlPlane or compute[i].
	Path Path `json:"-"`
}

// IsControlPlane reports whether this is the control plane.
func (p PoolSpec) IsControlPlane() bool { return p.Name == PoolMaster }

// A Pool is a group of machines with the same settings.
type Pool[M any] struct {
	PoolSpec

	// Platform is the settings in force: the `default` tags, then
	// defaultMachinePlatform, then the pool's own section. See [Pool.Merge].
	Platform M
	// Own is the pool's own platform.<name> as written.
	Own Layer[M]
	// DiskSetup is what the pool's further disks are for. It is empty before 4.20.
	DiskSetup []DiskSetup

	origins []origin
}

// A Layer is one place where machine settings can be written.
type Layer[M any] struct {
	// Value is what was written. It is nil if the section is absent, but not if it is {}.
	Value *M
	// Path is where the section is, or would be.
	Path Path
}

// Spread divides replicas among n places, and gives the remainder to the first ones.
// Single machines are placed round-robin instead: machine i is in place i % n.
func Spread(replicas int32, n int) []int32 {
	shares := make([]int32, n)
	for i := range shares {
		shares[i] = int32((int(replicas) + n - 1 - i) / n) //nolint:gosec // at most replicas
	}
	return shares
}
