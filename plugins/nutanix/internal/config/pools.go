package config

import "github.com/capigen/capigen/sdk"

// PoolSettings is platform.nutanix in a pool of capigen.yaml. What is absent stays as the base has it.
type PoolSettings struct {
	CPUs           int32       `json:"cpus" min:"1" doc:"Number of virtual sockets."`
	CoresPerSocket int32       `json:"coresPerSocket" min:"1" doc:"Number of cores in each socket."`
	MemoryMiB      int32       `json:"memoryMiB" min:"1" doc:"Memory, in MiB."`
	OSDisk         PoolOSDisk  `json:"osDisk" doc:"The disk that holds the operating system."`
	Image          *Identifier `json:"image" doc:"The boot image."`
	BootType       string      `json:"bootType" enum:"Legacy,UEFI,SecureBoot" doc:"The firmware."`
	Project        *Identifier `json:"project" doc:"The project that the machines belong to. A name stays a name, and needs no fact."`
	Categories     []Category  `json:"categories" doc:"Existing categories, which are added to the base's."`
	GPUs           []GPU       `json:"gpus" doc:"GPUs of each machine, in place of the base's. An empty list removes those."`
	DataDisks      []PoolDisk  `json:"dataDisks" doc:"Further disks, in place of the base's. An empty list removes those."`
}

// PoolOSDisk is what a pool changes of its base's OS disk.
type PoolOSDisk struct {
	DiskSizeGiB int32 `json:"diskSizeGiB" min:"1" doc:"Size, in GiB."`
}

// A PoolDisk is a [DataDisk] with no referenceName, since a pool's exceptions can give each zone its own UUIDs.
type PoolDisk struct {
	Disk
	StorageConfig   *PoolStorage `json:"storageConfig,omitempty" doc:"Where the disk is stored."`
	DataSourceImage *PoolImage   `json:"dataSourceImage,omitempty" doc:"The image that the disk is a copy of: by uuid, else by name."`
}

// PoolStorage says where a disk is stored.
type PoolStorage struct {
	DiskMode         string         `json:"diskMode" required:"true" enum:"Standard,Flash" doc:"Flash pins the disk to SSDs."`
	StorageContainer *PoolContainer `json:"storageContainer,omitempty" doc:"The storage container."`
}

// A PoolContainer is a storage container.
type PoolContainer struct {
	UUID string `json:"uuid" required:"true" doc:"Its UUID."`
	Name string `json:"name,omitempty" doc:"Its name. No effect on the objects."`
}

// A PoolImage is the image of a data disk.
type PoolImage struct {
	UUID string `json:"uuid,omitempty" doc:"Its UUID."`
	Name string `json:"name,omitempty" doc:"Its name, which stays a name and needs no fact."`
}

// Validate checks the settings as they were written.
func (s PoolSettings) Validate(out *sdk.Diagnostics, at sdk.Path) {
	s.Image.validate(out, at.Child("image"))
	s.Project.validate(out, at.Child("project"))
	validateCategories(out, at.Child("categories"), s.Categories)
	validateGPUs(out, at.Child("gpus"), s.GPUs)
	for i, disk := range s.DataDisks {
		diskPath := at.Child("dataDisks").Index(i)
		disk.validate(out, diskPath)
		if image := disk.DataSourceImage; image != nil && *image == (PoolImage{}) {
			out.Error(diskPath.Child("dataSourceImage"), sdk.CodeMissing, "needs a uuid or a name")
		}
	}
}

// Replaces reports whether the settings decide a field of the provider spec that [PoolSettings.Validate] checks.
func (s PoolSettings) Replaces(field string) bool {
	return map[string]bool{
		"image":      s.Image != nil,
		"project":    s.Project != nil,
		"categories": s.Categories != nil,
		"gpus":       s.GPUs != nil,
		"dataDisks":  s.DataDisks != nil,
	}[field]
}
