package provider

import (
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/capigen/capigen/plugins/vsphere/internal/config"
	"github.com/capigen/capigen/sdk"
)

func (p *plan) validate(out *sdk.Diagnostics) {
	p.ValidateFacts(out)
	p.validateHosts(out)
	if p.Wanted.MachineAPI {
		p.validateMasterTags(out)
	}
}

func (p *plan) validateMasterTags(out *sdk.Diagnostics) {
	for _, d := range p.controlPlane.domains() {
		if last := p.lastMaster().domain; !sets.New(d.TagIDs...).Equal(sets.New(last.TagIDs...)) {
			out.Warning(d.TagsPath(), sdk.CodeNotAsWritten,
				"differs from the tags of %q, so the ControlPlaneMachineSet will replace this domain's masters with ones that have those",
				last.Name.Value).Hint("give all failure domains of the control plane the same tags")
		}
	}
}

func (p *plan) validateHosts(out *sdk.Diagnostics) {
	at, addresses := p.PlatformPath.Child("hosts"), 0
	for i, host := range p.Platform.Hosts {
		if host.Role != config.RoleBootstrap {
			addresses += len(host.NetworkDevice.IPAddrs)
		} else if d, actual := p.Domain(host.FailureDomain), p.bootstrap.domain; d != nil && actual != nil && d != actual {
			out.Warning(at.Index(i).Child("failureDomain"), sdk.CodeNotAsWritten,
				"the bootstrap machine joins the first control-plane machine, in %q", actual.Name.Value).
				Hint("name that failure domain, or none")
		}
	}
	if 2*addresses > sdk.MaxObjects { // the SDK counts objects only after they are built
		out.Error(at, sdk.CodeLimitExceeded, "has %d addresses of two objects each, and the limit is %d objects", addresses, sdk.MaxObjects)
	}
}
