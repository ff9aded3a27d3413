package provider

import (
	"slices"

	"github.com/capigen/capigen/sdk"
)

// validateRoles says what becomes of each host whose role does not tell.
func (p *plan) validateRoles(out *sdk.Diagnostics) {
	unknown := func(h placedHost) bool { return p.Invalid(h.Path.Child("role")) }
	if slices.ContainsFunc(p.hosts, unknown) || p.Invalid(p.ControlPlane.Path.Child("replicas"), p.Arbiter().Path) {
		return
	}
	someHaveRoles := slices.ContainsFunc(p.hosts, func(h placedHost) bool { return h.Role != "" })
	for _, h := range p.hosts {
		switch at := h.Path.Child("role"); {
		case h.Role == "" && someHaveRoles:
			out.Warning(at, sdk.CodeRisky, "is not given, though other hosts have one, and this host becomes %s", becomes[h.pool.Name]).
				Hint("write `role: %s`", h.pool.Name)
		case h.Role == sdk.PoolMaster && h.machine == "":
			out.Warning(at, sdk.CodeIgnored, "the control plane has its %d hosts already, so this one becomes %s",
				p.ControlPlane.Replicas, becomes[sdk.PoolWorker])
		}
	}
}

// becomes says what a host of each pool is.
var becomes = map[string]string{
	sdk.PoolMaster:  "a master",
	sdk.PoolArbiter: "an arbiter",
	sdk.PoolWorker:  "a worker, if a MachineSet claims it",
}
