package provider

import (
	"strings"

	"github.com/capigen/capigen/sdk"
)

// checkSpec checks a pool's finished spec.
func checkSpec(req *poolRequest, spec *machineSpec, out *sdk.Diagnostics) {
	webhook := req.Webhook(out)
	for _, r := range refusals(spec) {
		// What a setting has given was checked as it was written.
		if req.Patches(r.topField()) || !req.Settings.Replaces(r.topField()) {
			webhook.Require(false, r.field, r.rule)
		}
	}
	if req.Architecture != req.BaseArchitecture && req.Architecture != sdk.AMD64 {
		out.Warning(req.ArchitecturePath, sdk.CodeCannotWork, "is %s, but OpenShift has an image for Nutanix only for amd64", req.Architecture)
	}
	checkSize(req, spec, out)
}

func checkSize(req *poolRequest, spec *machineSpec, out *sdk.Diagnostics) {
	atLeast := func(least string, n int64, field string, setting ...string) sdk.Path {
		at := req.Origin(field, setting...)
		if n < 1 {
			out.Warning(at, sdk.CodeCannotWork, "is below %s, so no machine can be made", least)
		}
		return at
	}
	cpus, memoryMiB := capacity(spec)
	diskGiB := spec.SystemDiskSize.Value() / gibibyte
	atLeast("1", int64(spec.VCPUsPerSocket), "vcpusPerSocket", "coresPerSocket")
	var worker sdk.PoolSpec
	worker.CheckCPUs(out, atLeast("1", int64(spec.VCPUSockets), "vcpuSockets", "cpus"), cpus)
	worker.CheckMemory(out, atLeast("1Mi", int64(memoryMiB), "memorySize", "memoryMiB"), int64(memoryMiB))
	sdk.CheckDiskSize(out, atLeast("1Gi", diskGiB, "systemDiskSize", "osDisk", "diskSizeGiB"), int(diskGiB))
}

func (r refusal) topField() string {
	top, _, _ := strings.Cut(strings.ReplaceAll(r.field, "[", "."), ".")
	return top
}
