package provider

import (
	"fmt"
	"slices"

	machinev1 "github.com/openshift/api/machine/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/capigen/capigen/plugins/nutanix/internal/config"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/kube"
)

// A specBuilder makes the provider specs of the install-config's pools, and reports the facts that they lack.
type specBuilder struct {
	*config.Cluster
	out *sdk.Diagnostics
}

func (b specBuilder) spec(pool config.Pool, place *config.Place) *machineSpec {
	m := pool.Platform
	spec := &machineSpec{
		Cluster:           byUUID(place.PrismElement.UUID),
		Subnets:           convert(place.SubnetUUIDs, byUUID),
		Image:             byName(b.BootImage()),
		VCPUSockets:       m.CPUs,
		VCPUsPerSocket:    m.CoresPerSocket,
		MemorySize:        quantity(m.MemoryMiB, mebibyte),
		SystemDiskSize:    quantity(m.OSDisk.DiskSizeGiB, gibibyte),
		BootType:          machinev1.NutanixBootType(m.BootType),
		Project:           b.project(pool),
		Categories:        convert(m.Categories, category),
		GPUs:              convert(m.GPUs, gpu),
		UserDataSecret:    &corev1.LocalObjectReference{Name: kube.UserDataSecret(pool.Name)},
		CredentialsSecret: &corev1.LocalObjectReference{Name: secretName},
	}
	if place != b.Home {
		spec.FailureDomain = &machinev1.NutanixFailureDomainReference{Name: place.Name}
	}
	for i, disk := range m.DataDisks {
		spec.DataDisks = append(spec.DataDisks, b.dataDisk(disk, pool.Origin("dataDisks").Index(i), place))
	}
	return kube.Typed(machinev1.GroupVersion, spec)
}

func (b specBuilder) project(pool config.Pool) identifier {
	switch project := pool.Platform.Project; {
	case project == nil:
		return identifier{}
	case project.Type == config.ByName:
		return b.lookUp("projects", b.Facts.Projects, project.Name, pool.Origin("project", "name"))
	default:
		return byUUID(project.UUID)
	}
}

func (b specBuilder) dataDisk(d config.DataDisk, at sdk.Path, place *config.Place) machinev1.NutanixVMDisk {
	disk := attachedDisk(d.Disk)
	if d.StorageConfig != nil {
		disk.StorageConfig = &machinev1.NutanixVMStorageConfig{DiskMode: machinev1.NutanixDiskMode(d.StorageConfig.DiskMode)}
	}
	if written := d.Container(); written != nil {
		container, _ := place.Containers().Resolve(*written, at)
		disk.StorageConfig.StorageContainer = storageContainer(container.UUID)
	}
	if written := d.DataSourceImage; written != nil {
		image, imagePath := place.Images().Resolve(*written, at.Child("dataSourceImage"))
		disk.DataSource = new(byUUID(image.UUID))
		if image.UUID == "" {
			disk.DataSource = new(b.lookUp("images", b.Facts.Images, image.Name, imagePath.Child("name")))
		}
	}
	return disk
}

// lookUp returns the UUID that the facts under the key have for a name, which was written at the path.
func (b specBuilder) lookUp(key string, facts []config.Named, name string, at sdk.Path) identifier {
	if i := slices.IndexFunc(facts, func(fact config.Named) bool { return fact.Name == name }); i >= 0 {
		return byUUID(facts[i].UUID)
	}
	switch fact := b.FactsPath.Child(key); {
	case name == "" || b.Invalid(fact): // an error of its own
	case b.Assume:
		b.out.Warning(at, sdk.CodeAssumed, "is not in %s, so the objects have this name where the installer's have a UUID", fact).
			Hint("run `capigen discover`")
	default:
		b.out.MissingFact(at, fact, fmt.Sprintf("nutanix:\n  %s:\n  - {name: %q, uuid: <its UUID>}", key, name))
	}
	return byName(name)
}
