package discover

import (
	"context"
	"slices"
	"strings"

	"github.com/vmware/govmomi/find"
	"github.com/vmware/govmomi/object"
	"github.com/vmware/govmomi/property"
	"github.com/vmware/govmomi/vim25/mo"

	"github.com/capigen/capigen/plugins/vsphere/internal/config"
	"github.com/capigen/capigen/sdk"
)

// findNetworks checks each of the domain's networks, and records those that need a fact.
func (v domainValidator) findNetworks(ctx context.Context, cluster *object.ClusterComputeResource) {
	for _, setting := range v.domain.Networks {
		if path := v.findNetwork(ctx, cluster, setting); path != "" {
			key, _ := v.domain.NetworkKey(setting)
			v.mu.Lock()
			v.networks = append(v.networks, config.NetworkFact{NetworkKey: key, Path: path})
			v.mu.Unlock()
		}
	}
}

// findNetwork returns the path of a network that is given by name, or "".
func (v domainValidator) findNetwork(ctx context.Context, cluster *object.ClusterComputeResource, setting config.Setting) string {
	key, byName := v.domain.NetworkKey(setting)
	search := key.Name
	if byName {
		search = key.ComputeCluster + "/" + key.Name
	}
	found, lookupErr := v.finder().Network(ctx, search)
	if lookupErr == nil && byName { // found through the cluster, so it is one of the cluster's
		v.needPrivilege(ctx, setting.Path, found, "Network.Assign")
		return found.GetInventoryPath()
	}

	groups, err := v.clusterNetworks(ctx, cluster)
	switch {
	case err != nil:
		v.failed(setting.Path, "list the cluster's networks", err)
	case byName:
		return v.networkByName(ctx, setting, groups)
	case isNotFound(lookupErr):
		hintNetworks(v.lookupFailed(setting, "network", lookupErr), groups)
	case lookupErr != nil:
		v.lookupFailed(setting, "network", lookupErr)
	case !slices.ContainsFunc(groups, func(g mo.Network) bool { return g.Self == found.Reference() }):
		hintNetworks(v.out.Error(setting.Path, sdk.CodeDoesNotFit, "the cluster %q is not connected to this network", key.ComputeCluster), groups)
	default:
		v.needPrivilege(ctx, setting.Path, found, "Network.Assign")
	}
	return ""
}

// networkByName returns the path of the one port group that has the name, or "".
// The Finder misses a name that vSphere has escaped.
func (v domainValidator) networkByName(ctx context.Context, setting config.Setting, groups []mo.Network) string {
	unescape := strings.NewReplacer("%25", "%", "%2f", "/", "%5c", `\`)
	var match mo.Network
	var paths []string
	for _, g := range groups {
		if g.Name != setting.Value && unescape.Replace(g.Name) != setting.Value {
			continue
		}
		path, err := find.InventoryPath(ctx, v.client, g.Self)
		if err != nil {
			v.failed(setting.Path, "look up the network", err)
			return ""
		}
		match, paths = g, append(paths, path)
	}

	switch cluster := v.domain.Cluster.Value; len(paths) {
	case 0:
		diag := v.out.Error(setting.Path, sdk.CodeNotFound, "the cluster %q has no network %q that the user can see", cluster, setting.Value)
		hintNetworks(diag, groups)
	case 1:
		v.needPrivilege(ctx, setting.Path, match.Self, "Network.Assign")
		return paths[0]
	default:
		diag := v.out.Error(setting.Path, sdk.CodeDoesNotFit, "the cluster %q has %d networks named %q", cluster, len(paths), setting.Value)
		hintList(diag, "write the path of one, after moving it to a folder of its own if the paths are equal:", paths)
	}
	return ""
}

func (v domainValidator) clusterNetworks(ctx context.Context, cluster *object.ClusterComputeResource) ([]mo.Network, error) {
	collector := property.DefaultCollector(v.client)
	var properties mo.ClusterComputeResource
	if err := collector.RetrieveOne(ctx, cluster.Reference(), []string{"network"}, &properties); err != nil || len(properties.Network) == 0 {
		return nil, err
	}
	var networks []mo.Network
	err := collector.Retrieve(ctx, properties.Network, []string{"name"}, &networks)
	return networks, err
}

func hintNetworks(diag sdk.Diagnostic, groups []mo.Network) {
	names := make([]string, len(groups))
	for i, g := range groups {
		names[i] = g.Name
	}
	hintList(diag, "the cluster's networks are:", names)
}
