package sdk

// The values of [DiskSetup.Type].
const (
	DiskEtcd        = "etcd"
	DiskSwap        = "swap"
	DiskUserDefined = "user-defined"
)

// A DiskSetup is an entry of a pool's diskSetup. The disk itself is in the platform's section.
type DiskSetup struct {
	Type        string           `json:"type" required:"true" enum:"etcd,swap,user-defined" doc:"What the disk is for. The field of that name has the details."`
	Etcd        *Disk            `json:"etcd" doc:"A disk for etcd; in the control plane only."`
	Swap        *Disk            `json:"swap" doc:"A disk for swap."`
	UserDefined *UserDefinedDisk `json:"userDefined" doc:"A disk to mount."`
}

// A Disk names one of a pool's disks.
type Disk struct {
	PlatformDiskID string `json:"platformDiskID" doc:"The disk, by its name in the pool's platform section."`
}

// A UserDefinedDisk is a disk that the nodes mount.
type UserDefinedDisk struct {
	Disk
	MountPath string `json:"mountPath" doc:"Where it is mounted."`
}

// Disk returns the disk that Type selects, and the key of its field. The disk is nil if
// that field is absent, which the host has reported.
func (s DiskSetup) Disk() (disk *Disk, key string) {
	switch s.Type {
	case DiskEtcd:
		return s.Etcd, "etcd"
	case DiskSwap:
		return s.Swap, "swap"
	}
	if s.Type == DiskUserDefined && s.UserDefined != nil {
		disk = &s.UserDefined.Disk
	}
	return disk, "userDefined"
}
