package sdk

import "github.com/capigen/capigen/sdk/providerv1"

// Controllers is what the controllers of a platform's clusters do that others' do not.
type Controllers struct {
	// CountGPUs is set if they write a machine's GPUs into its set's annotations, as they do its processors and memory.
	CountGPUs bool
	// NameComputers is set if they name a computer after its Machine. Windows allows 15 characters for that.
	NameComputers bool
	// KeepImageFields are JSON pointers. They update no boot image in a provider spec that has text in one of these.
	KeepImageFields []string
	// KeepImagesWhere has keys of the platform's section, in the install-config or in the status
	// of the Infrastructure object. They update no boot image in a cluster that has one with its value.
	KeepImagesWhere map[string]string
	// FindImagesByZone is set if they find a set's boot image by its ZoneFields, and degrade if those are no zone's.
	FindImagesByZone bool
}

func (c Controllers) proto() *providerv1.Controllers {
	return &providerv1.Controllers{
		CountGpus: c.CountGPUs, NameComputers: c.NameComputers,
		KeepImageFields: c.KeepImageFields, KeepImagesWhere: c.KeepImagesWhere, FindImagesByZone: c.FindImagesByZone,
	}
}

// Traits are what a provider spec says of its machines. capigen holds them against
// the parts of a set that a provider does not see: its name, labels and health checks.
type Traits struct {
	// Physical machines are slow to start.
	GPUs, Physical, Windows bool
	// ForeignImage is empty unless the cluster degrades when it tries to update the boot
	// image. It then has words for that, such as "an image of the publisher example".
	ForeignImage string
}

func (t Traits) proto() *providerv1.Traits {
	return &providerv1.Traits{Gpus: t.GPUs, Physical: t.Physical, Windows: t.Windows, ForeignImage: validUTF8(t.ForeignImage)}
}
