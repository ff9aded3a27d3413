package discover

import (
	"context"
	"slices"
	"strings"

	"github.com/vmware/govmomi/find"
	"github.com/vmware/govmomi/object"
	"github.com/vmware/govmomi/property"
	"github.com/vmware/govmomi/vim25/mo"
	"github.com/vmware/govmomi/vim25/types"

	"github.com/capigen/capigen/plugins/vsphere/internal/config"
	"github.com/capigen/capigen/sdk"
)

// A portGroup is a network that a cluster is connected to.
type portGroup struct {
	ref types.ManagedObjectReference
	// name is as vSphere stores it, with "%", "/" and "\" escaped.
	name string
}

// network checks the domain's port group, and returns its fact if it needs one.
func (c domainCheck) network(ctx context.Context, cluster *object.ClusterComputeResource) config.NetworkFact {
	setting := c.domain.Network
	key, byName := c.domain.NetworkKey()
	search := key.Name
	if byName {
		search = key.ComputeCluster + "/" + key.Name
	}
	found, lookupErr := c.finder().Network(ctx, search)
	if lookupErr == nil && byName { // found through the cluster, so it is one of the cluster's
		c.needPrivilege(ctx, setting.Path, found, "Network.Assign")
		return config.NetworkFact{NetworkKey: key, Path: found.GetInventoryPath()}
	}

	groups, err := c.portGroups(ctx, cluster)
	switch {
	case err != nil:
		c.failed(setting.Path, "list the cluster's networks", err)
	case byName:
		return config.NetworkFact{NetworkKey: key, Path: c.networkByName(ctx, groups)}
	case isNotFound(lookupErr):
		hintNetworks(c.lookupFailed(setting, "network", lookupErr), groups)
	case lookupErr != nil:
		c.lookupFailed(setting, "network", lookupErr)
	case !slices.ContainsFunc(groups, func(g portGroup) bool { return g.ref == found.Reference() }):
		hintNetworks(c.out.Error(setting.Path, sdk.CodeDoesNotFit, "the cluster %q is not connected to this network", key.ComputeCluster), groups)
	default:
		c.needPrivilege(ctx, setting.Path, found, "Network.Assign")
	}
	return config.NetworkFact{}
}

// networkByName returns the path of the one port group that has the domain's name
// for it, or "". The Finder misses a name that vSphere has escaped.
func (c domainCheck) networkByName(ctx context.Context, groups []portGroup) string {
	setting := c.domain.Network
	unescape := strings.NewReplacer("%25", "%", "%2f", "/", "%5c", `\`)
	var match portGroup
	var paths []string
	for _, g := range groups {
		if g.name != setting.Value && unescape.Replace(g.name) != setting.Value {
			continue
		}
		path, err := find.InventoryPath(ctx, c.client, g.ref)
		if err != nil {
			c.failed(setting.Path, "look up the network", err)
			return ""
		}
		match, paths = g, append(paths, path)
	}

	switch cluster := c.domain.Cluster.Value; len(paths) {
	case 0:
		hintNetworks(c.out.Error(setting.Path, sdk.CodeNotFound, "the cluster %q has no network %q that the user can see", cluster, setting.Value), groups)
	case 1:
		c.needPrivilege(ctx, setting.Path, match.ref, "Network.Assign")
		return paths[0]
	default:
		finding := c.out.Error(setting.Path, sdk.CodeDoesNotFit, "the cluster %q has %d networks named %q", cluster, len(paths), setting.Value)
		hintList(finding, "write the path of one, after moving it to a folder of its own if the paths are equal:", paths)
	}
	return ""
}

func (c domainCheck) portGroups(ctx context.Context, cluster *object.ClusterComputeResource) ([]portGroup, error) {
	collector := property.DefaultCollector(c.client)
	var properties mo.ClusterComputeResource
	if err := collector.RetrieveOne(ctx, cluster.Reference(), []string{"network"}, &properties); err != nil || len(properties.Network) == 0 {
		return nil, err
	}
	var networks []mo.Network
	if err := collector.Retrieve(ctx, properties.Network, []string{"name"}, &networks); err != nil {
		return nil, err
	}
	groups := make([]portGroup, len(networks))
	for i, network := range networks {
		groups[i] = portGroup{ref: network.Self, name: network.Name}
	}
	return groups, nil
}

func hintNetworks(finding sdk.Diagnostic, groups []portGroup) {
	names := make([]string, len(groups))
	for i, g := range groups {
		names[i] = g.name
	}
	hintList(finding, "the cluster's networks are:", names)
}
