package provider

import (
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/capigen/capigen/plugins/vsphere/internal/config"
	"github.com/capigen/capigen/sdk"
)

func (p *plan) validate(out *sdk.Diagnostics) {
	p.ValidateFacts(out)
	p.validateHosts(out)
	for _, d := range p.controlPlane.domains() {
		if last := p.lastMaster().domain; !sets.New(d.TagIDs...).Equal(sets.New(last.TagIDs...)) {
			out.Warning(d.TagsPath(), sdk.CodeRisky, "differs from the tags of %q, which the ControlPlaneMachineSet gives to every master",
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
			out.Warning(at.Index(i).Child("failureDomain"), sdk.CodeIgnored,
				"the bootstrap machine joins the first control-plane machine, in %q", actual.Name.Value)
		}
	}
	if 2*addresses > sdk.MaxObjects { // the SDK counts objects only after they are built
		out.Error(at, sdk.CodeLimitExceeded, "has %d addresses of two objects each, and the limit is %d objects", addresses, sdk.MaxObjects)
	}
}
