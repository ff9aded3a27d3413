package discover

import (
	"context"
	"net/netip"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/capigen/capigen/plugins/gcp/internal/config"
	"github.com/capigen/capigen/sdk"
)

// findSubnets returns the ranges of an existing network's subnets, by name.
func (d *discoverer) findSubnets(ctx context.Context) map[string]string {
	if !d.ExistingNetwork() {
		return nil
	}
	ranges := map[string]string{}
	for _, subnet := range d.NamedSubnets() {
		if _, found := ranges[subnet.Name]; !found {
			ranges[subnet.Name] = d.findRange(ctx, subnet)
		}
	}
	return ranges
}

func (d *discoverer) findRange(ctx context.Context, named config.NamedSubnet) string {
	var subnet struct {
		Network string       `json:"network"`
		Range   netip.Prefix `json:"ipCidrRange"`
	}
	project, region := d.NetworkProject(), d.Platform.Region
	switch err := d.client.get(ctx, d.client.computeURL(project, "regions", region, "subnetworks", named.Name), &subnet); {
	case notFound(err):
		d.out.Error(named.Path, sdk.CodeNotFound, "the project %s has no subnet %s in %s", project, named.Name, region)
	case err != nil:
		d.failed(sdk.Call{At: named.Path, Action: "read the subnet " + named.Name, Permission: "compute.subnetworks.get"}, err)
	case path.Base(subnet.Network) != d.Platform.Network:
		d.out.Error(named.Path, sdk.CodeDoesNotFit, "is in the network %s, not in %s", path.Base(subnet.Network), d.Platform.Network)
	case !subnet.Range.Addr().Is4():
		d.out.Error(named.Path, sdk.CodeDoesNotFit, "has no IPv4 addresses")
	case !d.HoldsSubnet(subnet.Range):
		d.out.Error(named.Path, sdk.CodeDoesNotFit, "its addresses, %s, are in no machine network", subnet.Range).
			Hint("add them to networking.machineNetwork")
	}
	return subnet.Range.String()
}

// findFirewallPermissions returns that fact if the config needs it. Otherwise it
// only checks that an installer which is to make the firewall rules may do so.
func (d *discoverer) findFirewallPermissions(ctx context.Context) *bool {
	if !d.Profile.FirewallManagement || d.Platform.FirewallRules == config.Unmanaged {
		return nil
	}
	at, isFact := d.PlatformPath.Child("firewallRulesManagement"), d.FirewallDependsOnLogin()
	lacking, err := d.lackingPermissions(ctx, "compute.firewalls.create", "compute.firewalls.delete", "compute.networks.updatePolicy")
	switch {
	case err != nil:
		d.failed(sdk.Call{At: at, Action: "test the login's permissions in the project " + d.NetworkProject(), Advisory: !isFact}, err)
	case isFact:
		permitted := len(lacking) == 0
		d.out.Warning(at, sdk.CodeRisky, "the fact %s is %t for this login, which must therefore be the installer's",
			d.FactsPath.Child("firewallPermissions"), permitted).Hint("or set this field to Managed or Unmanaged")
		return &permitted
	case len(lacking) > 0:
		d.out.Warning(at, sdk.CodeRisky, "the installer is to make the firewall rules, but this login lacks %s", strings.Join(lacking, ", ")).
			Hint("install with another login, or make the rules yourself and set this field to Unmanaged")
	}
	return nil
}

// lackingPermissions returns those that the login does not have in the network's project.
func (d *discoverer) lackingPermissions(ctx context.Context, wanted ...string) ([]string, error) {
	type permissions struct {
		Permissions []string `json:"permissions"`
	}
	var granted permissions
	address := d.client.resourceManager + "v3/projects/" + url.PathEscape(d.NetworkProject()) + ":testIamPermissions"
	err := d.client.post(ctx, address, permissions{wanted}, &granted)
	return slices.DeleteFunc(wanted, func(p string) bool { return slices.Contains(granted.Permissions, p) }), err
}

// validateEndpoint looks for the forwarding rule that a Private Service Connect endpoint is.
func (d *discoverer) validateEndpoint(ctx context.Context) {
	if d.Platform.Endpoint == nil {
		return
	}
	type rule struct {
		Name    string `json:"name"`
		Network string `json:"network"`
	}
	var rules []rule
	at, name := d.PlatformPath.Child("endpoint", "name"), d.Platform.Endpoint.Name
	err := eachPage(ctx, d.client, d.client.computeURL(d.Platform.ProjectID, "global", "forwardingRules"), "",
		func(page []rule) { rules = append(rules, page...) })
	switch i := slices.IndexFunc(rules, func(r rule) bool { return r.Name == name }); {
	case err != nil:
		d.failed(sdk.Call{At: at, Action: "list the endpoints", Permission: "compute.globalForwardingRules.list", Advisory: true}, err)
	case i < 0:
		d.out.Warning(at, sdk.CodeNotFound, "the project %s has no endpoint %s", d.Platform.ProjectID, name)
	case path.Base(rules[i].Network) != d.Platform.Network:
		d.out.Warning(at, sdk.CodeDoesNotFit, "is in the network %s, not in %s", path.Base(rules[i].Network), d.Platform.Network)
	}
}
