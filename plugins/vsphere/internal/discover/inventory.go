package discover

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/vmware/govmomi/find"
	"github.com/vmware/govmomi/object"
	"github.com/vmware/govmomi/vim25/types"

	"github.com/capigen/capigen/plugins/vsphere/internal/config"
	"github.com/capigen/capigen/sdk"
)

// A domainCheck looks up the objects of one failure domain.
//
// Paths go to govmomi's Finder as they are, patterns and all, since that is what
// the controllers will do with them.
type domainCheck struct {
	*discoverer
	domain     *config.Domain
	datacenter *object.Datacenter
}

func (d *discoverer) checkDomain(ctx context.Context, domain *config.Domain) {
	c := domainCheck{discoverer: d, domain: domain}
	var err error
	if c.datacenter, err = c.finder().Datacenter(ctx, domain.Datacenter.Value); err != nil {
		c.lookupFailed(domain.Datacenter, "datacenter", err)
		return
	}
	d.parallel(
		func() {
			if cluster := c.cluster(ctx); cluster != nil {
				d.parallel(
					func() { c.portGroups(ctx, cluster) },
					func() { c.hostGroup(ctx, cluster) },
					func() { c.resourcePool(ctx) },
					func() { c.regionAndZone(ctx, cluster) },
				)
			} else if !domain.ResourcePool.Defaulted {
				c.resourcePool(ctx)
			}
		},
		func() { c.datastore(ctx) },
		func() { c.folder(ctx) },
		func() { c.template(ctx) },
		func() { c.tagIDs(ctx) },
	)
}

// finder returns a new Finder, since one is not safe for concurrent use.
func (c domainCheck) finder() *find.Finder {
	return find.NewFinder(c.client, false).SetDatacenter(c.datacenter)
}

func (c domainCheck) cluster(ctx context.Context) *object.ClusterComputeResource {
	setting := c.domain.Cluster
	cluster, err := c.finder().ClusterComputeResource(ctx, setting.Value)
	if err == nil {
		return cluster
	}
	if isNotFound(err) {
		if _, err := c.finder().ComputeResource(ctx, setting.Value); err == nil {
			c.out.Error(setting.Path, sdk.CodeDoesNotFit, "%q is a stand-alone host, not a cluster", setting.Value)
			return nil
		}
	}
	if diag := c.lookupFailed(setting, "cluster", err); isNotFound(err) {
		c.hintSameName(ctx, diag, setting, "host", "ClusterComputeResource")
	}
	return nil
}

// hostGroup does not look for the VM group, which the installer makes.
func (c domainCheck) hostGroup(ctx context.Context, cluster *object.ClusterComputeResource) {
	if !c.domain.IsHostGroup() {
		return
	}
	setting := c.domain.HostGroup
	info, err := cluster.Configuration(ctx)
	if err != nil {
		c.failed(setting.Path, "list the cluster's host groups", err)
		return
	}
	var names []string
	for _, group := range info.Group {
		if hosts, ok := group.(*types.ClusterHostGroup); ok {
			names = append(names, hosts.Name)
		}
	}
	if !slices.Contains(names, setting.Value) {
		diag := c.out.Error(setting.Path, sdk.CodeNotFound, "the cluster %q has no host group %q", c.domain.Cluster.Value, setting.Value)
		hintList(diag, "its host groups are:", names)
	}
}

func (c domainCheck) datastore(ctx context.Context) {
	setting := c.domain.Datastore
	if datastore, err := c.finder().Datastore(ctx, setting.Value); err == nil {
		c.needPrivilege(ctx, setting.Path, datastore, "Datastore.AllocateSpace")
	} else if diag := c.lookupFailed(setting, "datastore", err); isNotFound(err) {
		c.hintSameName(ctx, diag, setting, "datastore", "Datastore")
	}
}

func (c domainCheck) resourcePool(ctx context.Context) {
	setting := c.domain.ResourcePool
	switch pool, err := c.finder().ResourcePool(ctx, setting.Value); {
	case err == nil:
		c.needPrivilege(ctx, setting.Path, pool, "Resource.AssignVMToPool")
	case setting.Defaulted: // every cluster has it, though the user may not see it
		c.unchecked(ctx, setting.Path, "look up the cluster's resource pool", err)
	default:
		c.lookupFailed(setting, "resource pool", err)
	}
}

func (c domainCheck) folder(ctx context.Context) {
	const clone = "VirtualMachine.Provisioning.Clone"
	setting := c.domain.Folder
	if setting.Defaulted { // the installer makes it, and it inherits from the datacenter
		c.needPrivilege(ctx, c.domain.Datacenter.Path, c.datacenter, clone)
	} else if folder, err := c.finder().Folder(ctx, setting.Value); err == nil {
		c.needPrivilege(ctx, setting.Path, folder, clone)
	} else if diag := c.lookupFailed(setting, "folder", err); isNotFound(err) {
		c.hintSameName(ctx, diag, setting, "vm", "Folder")
	}
}

func (c domainCheck) template(ctx context.Context) {
	if setting := c.domain.Template; !setting.Defaulted { // the installer imports the default one
		if _, err := c.finder().VirtualMachine(ctx, setting.Value); err != nil {
			c.lookupFailed(setting, "template", err)
		}
	}
}

func (c domainCheck) lookupFailed(s config.Setting, what string, err error) sdk.Diagnostic {
	switch server := c.vCenter.Server.Value; {
	case isNotFound(err):
		return c.out.Error(s.Path, sdk.CodeNotFound, "%s has no %s %q that the user can see", server, what, s.Value)
	case isAmbiguous(err):
		return c.out.Error(s.Path, sdk.CodeDoesNotFit, "%q matches more than one %s on %s", s.Value, what, server).
			Hint("write the full path of one")
	default:
		return c.failed(s.Path, "look up the "+what, err)
	}
}

// hintSameName names the objects of a kind, anywhere below one of the datacenter's
// folders, whose paths end as the setting does.
func (c domainCheck) hintSameName(ctx context.Context, diag sdk.Diagnostic, s config.Setting, folder, kind string) {
	elements, _ := c.finder().ManagedObjectList(ctx, path.Join(c.datacenter.InventoryPath, folder, "..."), kind) // no hint, then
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
func (c domainCheck) needPrivilege(ctx context.Context, at sdk.Path, entity object.Reference, privilege string) {
	refs := []types.ManagedObjectReference{entity.Reference()}
	results, err := object.NewAuthorizationManager(c.client).FetchUserPrivilegeOnEntities(ctx, refs, c.user)
	if err != nil {
		c.unchecked(ctx, at, "check the privilege "+privilege, err)
	} else if len(results) == 0 || !slices.Contains(results[0].Privileges, privilege) {
		c.out.Warning(at, sdk.CodeDenied, "the user lacks the privilege %s here, which making machines needs", privilege)
	}
}
