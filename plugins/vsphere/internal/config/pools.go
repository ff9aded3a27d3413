package config

// PoolSettings is platform.vsphere in a pool of capigen.yaml. What is absent stays as the base has it.
type PoolSettings struct {
	CPUs           int32    `json:"cpus" min:"1" doc:"Number of virtual processors: a multiple of coresPerSocket."`
	CoresPerSocket int32    `json:"coresPerSocket" min:"1" doc:"Number of cores in each virtual socket."`
	MemoryMB       int64    `json:"memoryMB" min:"1" doc:"Memory, in MiB."`
	OSDisk         PoolDisk `json:"osDisk" doc:"The disk that holds the operating system."`
	Template       string   `json:"template" doc:"Name or inventory path of the VM template to clone. Each failure domain's vCenter must have it."`
}

// PoolDisk is what a pool changes of its base's OS disk.
type PoolDisk struct {
	DiskSizeGB int32 `json:"diskSizeGB" min:"1" doc:"Size, in GiB."`
}

// IsDiskName reports whether the Machine API takes s as the name of a data disk.
func IsDiskName(s string) bool { return diskName.Matches(s) }

// IsTagID reports whether s is the URN of a tag.
func IsTagID(s string) bool { return tagID.Matches(s) }
