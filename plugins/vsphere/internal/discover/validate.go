package discover

import (
	"context"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/vmware/govmomi/find"
	"github.com/vmware/govmomi/object"
	"github.com/vmware/govmomi/vim25/types"

	"github.com/capigen/capigen/plugins/vsphere/internal/config"
	"github.com/capigen/capigen/sdk"
)

// A domainValidator looks up the objects of one failure domain.
//
// Paths go to govmomi's Finder as they are, patterns and all, since that is what
// the controllers will do with them.
type domainValidator struct {
	*discoverer
	domain     *config.Domain
	datacenter *object.Datacenter
}

func (d *discoverer) validateDomain(ctx context.Context, domain *config.Domain) {
	v := domainValidator{discoverer: d, domain: domain}
	var err error
	if v.datacenter, err = v.finder().Datacenter(ctx, domain.Datacenter.Value); err != nil {
		v.lookupFailed(domain.Datacenter, "datacenter", err)
		return
	}
	d.parallel(
		func() {
			if cluster := v.findCluster(ctx); cluster != nil {
				d.parallel(
					func() { v.findNetworks(ctx, cluster) },
					func() { v.validateHostGroup(ctx, cluster) },
					func() { v.validateResourcePool(ctx) },
					func() { v.validateRegionAndZone(ctx, cluster) },
				)
			} else if !domain.ResourcePool.Defaulted {
				v.validateResourcePool(ctx)
			}
		},
		func() { v.validateDatastore(ctx) },
		func() { v.validateFolder(ctx) },
		func() { v.validateTemplate(ctx) },
		func() { v.validateTagIDs(ctx) },
	)
}

// finder returns a new Finder, since one is not safe for concurrent use.
func (v domainValidator) finder() *find.Finder {
	return find.NewFinder(v.client, false).SetDatacenter(v.datacenter)
}

func (v domainValidator) findCluster(ctx context.Context) *object.ClusterComputeResource {
	setting := v.domain.Cluster
	cluster, err := v.finder().ClusterComputeResource(ctx, setting.Value)
	if err == nil {
		return cluster
	}
	if isNotFound(err) {
		if _, err := v.finder().ComputeResource(ctx, setting.Value); err == nil {
			v.out.Error(setting.Path, sdk.CodeDoesNotFit, "%q is a stand-alone host, not a cluster", setting.Value)
			return nil
		}
	}
	if diag := v.lookupFailed(setting, "cluster", err); isNotFound(err) {
		v.hintSameName(ctx, diag, setting, "host", "ClusterComputeResource")
	}
	return nil
}

// validateHostGroup does not look for the VM group, which the installer makes.
func (v domainValidator) validateHostGroup(ctx context.Context, cluster *object.ClusterComputeResource) {
	if !v.domain.IsHostGroup() {
		return
	}
	setting := v.domain.HostGroup
	info, err := cluster.Configuration(ctx)
	if err != nil {
		v.failed(setting.Path, "list the cluster's host groups", err)
		return
	}
	var names []string
	for _, group := range info.Group {
		if hosts, ok := group.(*types.ClusterHostGroup); ok {
			names = append(names, hosts.Name)
		}
	}
	if !slices.Contains(names, setting.Value) {
		diag := v.out.Error(setting.Path, sdk.CodeNotFound, "the cluster %q has no host group %q", v.domain.Cluster.Value, setting.Value)
		hintList(diag, "its host groups are:", names)
	}
}

func (v domainValidator) validateDatastore(ctx context.Context) {
	setting := v.domain.Datastore
	if datastore, err := v.finder().Datastore(ctx, setting.Value); err == nil {
		v.needPrivilege(ctx, setting.Path, datastore, "Datastore.AllocateSpace")
	} else if diag := v.lookupFailed(setting, "datastore", err); isNotFound(err) {
		v.hintSameName(ctx, diag, setting, "datastore", "Datastore")
	}
}

func (v domainValidator) validateResourcePool(ctx context.Context) {
	setting := v.domain.ResourcePool
	switch pool, err := v.finder().ResourcePool(ctx, setting.Value); {
	case err == nil:
		v.needPrivilege(ctx, setting.Path, pool, "Resource.AssignVMToPool")
	case setting.Defaulted: // every cluster has it, though the user may not see it
		v.checkFailed(ctx, setting.Path, "look up the cluster's resource pool", err)
	default:
		v.lookupFailed(setting, "resource pool", err)
	}
}

func (v domainValidator) validateFolder(ctx context.Context) {
	const clone = "VirtualMachine.Provisioning.Clone"
	setting := v.domain.Folder
	if setting.Defaulted { // the installer makes it, and it inherits from the datacenter
		v.needPrivilege(ctx, v.domain.Datacenter.Path, v.datacenter, clone)
	} else if folder, err := v.finder().Folder(ctx, setting.Value); err == nil {
		v.needPrivilege(ctx, setting.Path, folder, clone)
	} else if diag := v.lookupFailed(setting, "folder", err); isNotFound(err) {
		v.hintSameName(ctx, diag, setting, "vm", "Folder")
	}
}

func (v domainValidator) validateTemplate(ctx context.Context) {
	if setting := v.domain.Template; !setting.Defaulted { // the installer imports the default one
		if _, err := v.finder().VirtualMachine(ctx, setting.Value); err != nil {
			v.lookupFailed(setting, "template", err)
		}
	}
}

func (v domainValidator) lookupFailed(s config.Setting, what string, err error) sdk.Diagnostic {
	_, ambiguous := errors.AsType[*find.MultipleFoundError](err)
	switch server := v.vCenter.Server.Value; {
	case isNotFound(err):
		return v.out.Error(s.Path, sdk.CodeNotFound, "%s has no %s %q that the user can see", server, what, s.Value)
	case ambiguous:
		return v.out.Error(s.Path, sdk.CodeDoesNotFit, "%q matches more than one %s on %s", s.Value, what, server).
			Hint("write the full path of one")
	default:
		return v.failed(s.Path, "look up the "+what, err)
	}
}

// hintSameName names the objects of a kind, anywhere below one of the datacenter's
// folders, whose paths end as the setting does.
func (v domainValidator) hintSameName(ctx context.Context, diag sdk.Diagnostic, s config.Setting, folder, kind string) {
	elements, _ := v.finder().ManagedObjectList(ctx, path.Join(v.datacenter.InventoryPath, folder, "..."), kind) // no hint, then
	var paths []string
	for _, e := range elements {
		if path.Base(e.Path) == path.Base(s.Value) {
			paths = append(paths, e.Path)
		}
	}
	hintList(diag, "there is one of that name at:", paths)
}

// hintList adds a heading and the items, in order, if there are any.
func hintList(diag sdk.Diagnostic, heading string, items []string) {
	if len(items) > 0 {
		diag.Hint("%s\n  %s", heading, strings.Join(slices.Sorted(slices.Values(items)), "\n  "))
	}
}

// needPrivilege warns if the user, who will be the cluster's too, lacks a privilege on the entity.
func (v domainValidator) needPrivilege(ctx context.Context, at sdk.Path, entity object.Reference, privilege string) {
	refs := []types.ManagedObjectReference{entity.Reference()}
	results, err := object.NewAuthorizationManager(v.client).FetchUserPrivilegeOnEntities(ctx, refs, v.user)
	if err != nil {
		v.checkFailed(ctx, at, "check the privilege "+privilege, err)
	} else if len(results) == 0 || !slices.Contains(results[0].Privileges, privilege) {
		v.out.Warning(at, sdk.CodeDenied, "the user lacks the privilege %s here, which making machines needs", privilege)
	}
}
