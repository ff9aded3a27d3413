package config

import (
	"github.com/capigen/capigen/sdk"
)

// MaxCategory is the most bytes in a category's key or value.
const MaxCategory = 64

// maxCandidates bounds the names that a suggestion is chosen from.
const maxCandidates = 50

func (c *Cluster) validatePools(out *sdk.Diagnostics) {
	for _, layer := range c.Layers() {
		c.validateSection(out, layer)
	}
	for _, pool := range c.Pools() {
		m := pool.Platform
		pool.CheckCPUs(out, pool.Origin("cpus"), int(m.CPUs)*int(m.CoresPerSocket))
		pool.CheckMemory(out, pool.Origin("memoryMiB"), int64(m.MemoryMiB))
		sdk.CheckDiskSize(out, pool.Origin("osDisk", "diskSizeGiB"), int(m.OSDisk.DiskSizeGiB))
	}
	for _, pool := range c.Compute {
		c.validateDiskReferences(out, pool)
	}
	if c.ControlPlane.Platform.BootType == "SecureBoot" && c.Wanted.ClusterAPI {
		out.Warning(c.ControlPlane.Origin("bootType"), sdk.CodeNotAsWritten,
			"Cluster API has no Secure Boot, so the first control-plane machines boot as plain UEFI").
			Hint("only machines that replace them get it")
	}
}

// validateSection checks one section as written, before merging.
func (c *Cluster) validateSection(out *sdk.Diagnostics, layer sdk.Layer[Machine]) {
	m, at := layer.Value, layer.Path
	c.validateDomainNames(out, at.Child("failureDomains"), m.FailureDomains)
	m.Project.validate(out, at.Child("project"))
	validateCategories(out, at.Child("categories"), m.Categories)
	validateGPUs(out, at.Child("gpus"), m.GPUs)
	for i, disk := range m.DataDisks {
		disk.validate(out, at.Child("dataDisks").Index(i))
	}

	reachesMasters := at == c.Defaults.Path || at == c.ControlPlane.Own.Path
	forWorkers := func(key string, n int) {
		if reachesMasters && n > 0 {
			out.Error(at.Child(key), sdk.CodeUnsupported, "would reach the control plane, which cannot have any").
				Hint("move them to the compute pool's own section")
		}
	}
	forWorkers("gpus", len(m.GPUs))
	forWorkers("dataDisks", len(m.DataDisks))
}

func (c *Cluster) validateDomainNames(out *sdk.Diagnostics, at sdk.Path, names []string) {
	for i, first := range sdk.Repeats(names) {
		out.Error(at.Index(i), sdk.CodeDuplicate, "repeats failureDomains[%d]", first)
	}
	// A name may mean a domain that is invalid.
	if c.byName[""] != nil || len(c.Domains) == 0 && c.Invalid(c.PlatformPath.Child("failureDomains")) {
		return
	}
	var known []string
	for _, d := range c.Domains[:min(len(c.Domains), maxCandidates)] {
		known = append(known, d.Name)
	}
	for i, name := range names {
		if c.byName[name] == nil {
			out.Error(at.Index(i), sdk.CodeInvalid, "no failure domain is named %.100q", name).Suggest(name, known)
		}
	}
}

func (id *Identifier) validate(out *sdk.Diagnostics, at sdk.Path) {
	if id != nil && (id.Type == ByUUID && id.UUID == "" || id.Type == ByName && id.Name == "") {
		out.Error(at.Child(id.Type), sdk.CodeMissing, "is required with the type %s", id.Type)
	}
}

func validateCategories(out *sdk.Diagnostics, at sdk.Path, categories []Category) {
	validate := func(at sdk.Path, text string) {
		if len(text) > MaxCategory {
			out.Error(at, sdk.CodeInvalid, "has %d bytes, and may have %d at most", len(text), MaxCategory)
		}
	}
	for i, category := range categories {
		validate(at.Index(i).Child("key"), category.Key)
		validate(at.Index(i).Child("value"), category.Value)
	}
}

func validateGPUs(out *sdk.Diagnostics, at sdk.Path, gpus []GPU) {
	for i, gpu := range gpus {
		switch {
		case gpu.Type == GPUByName && gpu.Name == "":
			out.Error(at.Index(i).Child("name"), sdk.CodeMissing, "is required with the type %s", gpu.Type)
		case gpu.Type == GPUByDeviceID && gpu.DeviceID == nil:
			out.Error(at.Index(i).Child("deviceID"), sdk.CodeMissing, "is required with the type %s", gpu.Type)
		}
	}
}
