package config

import (
	"regexp"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/capigen/capigen/sdk"
)

// MinDataDisk is the least size of a data disk, in bytes.
const MinDataDisk = 1 << 30

// hugeExponent matches a quantity that would take hours to compute with.
var hugeExponent = regexp.MustCompile(`[eE][-+]?0*[1-9]\d\d`)

// Size returns the disk's size, and reports whether that is a quantity.
func (d Disk) Size() (resource.Quantity, bool) {
	if hugeExponent.MatchString(d.DiskSize) {
		return resource.Quantity{}, false
	}
	size, err := resource.ParseQuantity(d.DiskSize)
	return size, err == nil
}

// FitsCDRom reports whether a CD-ROM drive can be on a bus.
func FitsCDRom(adapter string) bool { return adapter == "IDE" || adapter == "SATA" }

func (d Disk) validate(out *sdk.Diagnostics, at sdk.Path) {
	switch size, ok := d.Size(); {
	case !ok:
		out.Error(at.Child("diskSize"), sdk.CodeInvalid, "must be a quantity such as 100Gi, or a number of bytes")
	case size.CmpInt64(MinDataDisk) < 0:
		out.Error(at.Child("diskSize"), sdk.CodeInvalid, "must be at least 1Gi").Hint("1G is less, and a number with no unit counts bytes")
	}
	if p := d.DeviceProperties; p != nil && p.DeviceType == "CDRom" && !FitsCDRom(p.AdapterType) {
		out.Error(at.Child("deviceProperties", "adapterType"), sdk.CodeConflict, "must be IDE or SATA for a CDRom")
	}
}

func (d DataDisk) validate(out *sdk.Diagnostics, at sdk.Path) {
	d.Disk.validate(out, at)
	if r := d.Container(); r != nil && r.UUID == "" && r.ReferenceName == "" {
		out.Error(at.Child("storageConfig", "storageContainer", "uuid"), sdk.CodeMissing, "is required without a referenceName").
			Hint("a storage container cannot be found by its name")
	}
	if r := d.DataSourceImage; r != nil && *r == (Reference{}) {
		out.Error(at.Child("dataSourceImage"), sdk.CodeMissing, "needs a uuid, a referenceName or a name")
	}
}

// validateDiskReferences checks each referenceName against the pool's failure domains.
func (c *Cluster) validateDiskReferences(out *sdk.Diagnostics, pool Pool) {
	domains := c.DomainsOf(pool)
	if len(domains) != len(pool.Platform.FailureDomains) || c.InvalidSetting(pool.PoolSpec, "failureDomains") {
		return // an error of its own
	}
	validate := func(r *Reference, at sdk.Path, catalog func(*Place) Catalog) {
		if r == nil || r.ReferenceName == "" {
			return
		}
		if len(domains) == 0 && r.UUID == "" {
			out.Error(at.Child("referenceName"), sdk.CodeConflict, "means nothing, since the pool names no failure domain").
				Hint("give a uuid, or list the pool's failureDomains")
		}
		for _, d := range domains {
			if entries := catalog(d); !c.Invalid(entries.Path) {
				entries.validateUse(out, *r, at)
			}
		}
	}
	for i, disk := range pool.Platform.DataDisks {
		at := pool.Origin("dataDisks").Index(i)
		validate(disk.Container(), at.Child("storageConfig", "storageContainer"), (*Place).Containers)
		validate(disk.DataSourceImage, at.Child("dataSourceImage"), (*Place).Images)
	}
}

func (c Catalog) validateUse(out *sdk.Diagnostics, r Reference, at sdk.Path) {
	switch i := c.index(r.ReferenceName); {
	case i < 0:
		out.Error(at.Child("referenceName"), sdk.CodeInvalid, "is not in %s", c.Path).
			Hint("each of the pool's failure domains needs an entry with this referenceName")
	case r.UUID != "" && c.Entries[i].UUID != "" && c.Entries[i].UUID != r.UUID:
		out.Warning(at.Child("uuid"), sdk.CodeNotAsWritten, "is used in every failure domain, though %s has another", c.Path.Index(i)).
			Hint("remove the uuid or the referenceName")
	}
}
