package config

// Machine is a pool's platform.nutanix, and defaultMachinePlatform.
type Machine struct {
	CPUs           int32       `json:"cpus" min:"0" doc:"Number of virtual sockets; 8 for the control plane and 4 for workers when absent."`
	CoresPerSocket int32       `json:"coresPerSocket" min:"0" default:"1" doc:"Number of cores in each socket."`
	MemoryMiB      int32       `json:"memoryMiB" min:"0" default:"16384" doc:"Memory, in MiB."`
	OSDisk         OSDisk      `json:"osDisk" doc:"The disk that holds the operating system."`
	BootType       string      `json:"bootType" enum:"Legacy,UEFI,SecureBoot" doc:"The firmware; Prism's choice when absent."`
	Project        *Identifier `json:"project" doc:"The project that the machines belong to. One that is given by name needs a fact."`
	Categories     []Category  `json:"categories" doc:"Existing categories to give the machines."`
	FailureDomains []string    `json:"failureDomains" doc:"Names of the failure domains to spread over, in order. When absent, machines are on prismElements and subnetUUIDs."`
	GPUs           []GPU       `json:"gpus" doc:"GPUs of each machine. Only in a compute pool's own section."`
	DataDisks      []DataDisk  `json:"dataDisks" doc:"Further disks of each machine. Only in a compute pool's own section."`
}

// OSDisk is the disk that holds the operating system.
type OSDisk struct {
	DiskSizeGiB int32 `json:"diskSizeGiB" min:"0" default:"120" doc:"Size, in GiB."`
}

// The types of an [Identifier] and of a [GPU].
const (
	ByUUID        = "uuid"
	ByName        = "name"
	GPUByName     = "Name"
	GPUByDeviceID = "DeviceID"
)

// An Identifier names something in Prism Central.
type Identifier struct {
	Type string `json:"type" required:"true" enum:"uuid,name" doc:"Which of the other two fields counts."`
	UUID string `json:"uuid,omitempty" doc:"Its UUID. Required with the type uuid."`
	Name string `json:"name,omitempty" doc:"Its name. Required with the type name."`
}

// A Category is a key and one of its values.
type Category struct {
	Key   string `json:"key" required:"true" doc:"The category's key, of up to 64 bytes."`
	Value string `json:"value" required:"true" doc:"One of its values, of up to 64 bytes."`
}

// A GPU is a kind of graphics processor.
type GPU struct {
	Type     string `json:"type" required:"true" enum:"Name,DeviceID" doc:"Which of the other two fields counts."`
	Name     string `json:"name,omitempty" doc:"The model's name. Required with the type Name."`
	DeviceID *int32 `json:"deviceID,omitempty" doc:"Its device ID. Required with the type DeviceID."`
}

// Disk is what a data disk has both in the install-config and in capigen.yaml.
type Disk struct {
	DiskSize         string            `json:"diskSize" required:"true" doc:"Size, at least 1Gi: a quantity such as 100Gi, or a number of bytes."`
	DeviceProperties *DeviceProperties `json:"deviceProperties,omitempty" doc:"How the disk is attached."`
}

// DeviceProperties say how a disk is attached.
type DeviceProperties struct {
	DeviceType  string `json:"deviceType" required:"true" enum:"Disk,CDRom" doc:"The kind of device."`
	AdapterType string `json:"adapterType" required:"true" enum:"SCSI,IDE,PCI,SATA,SPAPR" doc:"The bus. A CDRom needs IDE or SATA."`
	DeviceIndex int32  `json:"deviceIndex,omitempty" min:"0" doc:"The device's number on that bus."`
}

// A DataDisk is a further disk of each machine in a pool.
type DataDisk struct {
	Disk
	StorageConfig   *StorageConfig `json:"storageConfig" doc:"Where the disk is stored."`
	DataSourceImage *Reference     `json:"dataSourceImage" doc:"The image that the disk is a copy of: by uuid, else by referenceName, else by name."`
}

// StorageConfig says where a disk is stored.
type StorageConfig struct {
	DiskMode         string     `json:"diskMode" required:"true" enum:"Standard,Flash" doc:"Flash pins the disk to SSDs."`
	StorageContainer *Reference `json:"storageContainer" doc:"The storage container: by uuid, else by referenceName."`
}

// Container returns the disk's storage container, or nil.
func (d DataDisk) Container() *Reference {
	if d.StorageConfig == nil {
		return nil
	}
	return d.StorageConfig.StorageContainer
}
