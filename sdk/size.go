package sdk

// MinimumDiskGiB is the least that OpenShift asks of a machine's root disk.
const MinimumDiskGiB = 100

// MinimumSize returns the least that OpenShift asks of each machine in the pool.
func (p PoolSpec) MinimumSize() (vCPUs, memoryMiB int) {
	if p.IsControlPlane() {
		return 4, 16 << 10
	}
	return 2, 8 << 10
}

// CheckCPUs warns if the pool's machines have too few. Like the other checks of a size,
// it takes 0 for unknown. The zero PoolSpec stands for any compute pool.
func (p PoolSpec) CheckCPUs(out *Diagnostics, at Path, vCPUs int) {
	if least, _ := p.MinimumSize(); 0 < vCPUs && vCPUs < least {
		out.Warning(at, CodeRisky, "OpenShift needs %d CPUs for a %s machine, not %d", least, p.role(), vCPUs)
	}
}

// CheckMemory warns if the pool's machines have too little.
func (p PoolSpec) CheckMemory(out *Diagnostics, at Path, miB int64) {
	if _, least := p.MinimumSize(); 0 < miB && miB < int64(least) {
		d := out.Warning(at, CodeRisky, "OpenShift needs %d MiB of memory for a %s machine, not %d", least, p.role(), miB)
		if miB < 512 {
			d.Hint("the unit is MiB: %d GiB is %d", miB, miB<<10)
		}
	}
}

// Hardware is what is known of a cloud's machine type. A zero field is unknown.
type Hardware struct {
	Architecture    Architecture
	CPUs, MemoryMiB int
}

// CheckHardware warns if the named machine type is too small for the pool. One of another
// architecture is [CodeCannotWork], unless the pool has no Architecture.
func (p PoolSpec) CheckHardware(out *Diagnostics, at Path, name string, has Hardware) {
	if has.Architecture != "" && p.Architecture != "" && has.Architecture != p.Architecture {
		out.Warning(at, CodeCannotWork, "%.64s is %s, and cannot boot the pool's %s image", name, has.Architecture, p.Architecture).
			Hint("choose another type, or set the pool's architecture to %s", has.Architecture)
	}
	if cpus, miB := p.MinimumSize(); 0 < has.CPUs && has.CPUs < cpus || 0 < has.MemoryMiB && has.MemoryMiB < miB {
		out.Warning(at, CodeRisky, "%.64s is too small: OpenShift needs %d CPUs and %d GiB of memory for a %s machine",
			name, cpus, miB>>10, p.role())
	}
}

// CheckDiskSize warns of a root disk that is too small.
func CheckDiskSize(out *Diagnostics, at Path, giB int) {
	if 0 < giB && giB < MinimumDiskGiB {
		out.Warning(at, CodeRisky, "OpenShift needs a disk of %d GiB, not %d", MinimumDiskGiB, giB).
			Hint("a smaller one fills up with images and logs, and the node then evicts its pods")
	}
}

func (p PoolSpec) role() string {
	if p.IsControlPlane() {
		return "control-plane"
	}
	return "compute"
}
