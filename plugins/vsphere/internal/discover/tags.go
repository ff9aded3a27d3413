package discover

import (
	"context"
	"net/http"
	"slices"

	"github.com/vmware/govmomi/object"
	"github.com/vmware/govmomi/vapi/tags"
	"github.com/vmware/govmomi/vim25/mo"

	"github.com/capigen/capigen/plugins/vsphere/internal/config"
	"github.com/capigen/capigen/sdk"
)

func (c domainCheck) tagIDs(ctx context.Context) {
	for i, id := range c.domain.TagIDs {
		manager, err := c.tagManager()
		if err != nil {
			c.failed(c.domain.TagsPath(), "log in to read tags", err)
			return
		}
		at := c.domain.TagsPath().Index(i)
		if _, err := manager.GetTag(ctx, id); hasRESTStatus(err, http.StatusNotFound) {
			c.out.Error(at, sdk.CodeNotFound, "%s has no tag with this ID", c.vCenter.Server.Value)
		} else if err != nil {
			c.failed(at, "look up the tag", err)
		}
	}
}

// A tagHolder is the objects of which one must have the tag of a region or zone.
type tagHolder struct {
	description string
	objects     []mo.Reference
}

// regionAndZone warns if the cloud controller would not find the domain's nodes in its
// region and zone. It needs their tags only to tell several domains apart.
func (c domainCheck) regionAndZone(ctx context.Context, cluster *object.ClusterComputeResource) {
	if len(c.Domains) < 2 {
		return
	}
	region, zone, err := c.tagHolders(ctx, cluster)
	if err == nil {
		err = c.needTag(ctx, c.domain.Region, config.RegionCategory, region)
	}
	if err == nil {
		err = c.needTag(ctx, c.domain.Zone, config.ZoneCategory, zone)
	}
	if err != nil {
		c.unchecked(ctx, c.domain.Zone.Path, "check the tags of the region and the zone", err)
	}
}

func (c domainCheck) tagHolders(ctx context.Context, cluster *object.ClusterComputeResource) (region, zone tagHolder, err error) {
	itself := tagHolder{"the cluster", []mo.Reference{cluster}}
	switch {
	case c.Profile.InheritedTags:
		ancestors, err := mo.Ancestors(ctx, c.client, c.client.ServiceContent.PropertyCollector, cluster.Reference())
		lineage := tagHolder{"the cluster or anything above it", references(ancestors)}
		return lineage, lineage, err
	case c.domain.IsHostGroup():
		hosts, err := cluster.Hosts(ctx)
		return itself, tagHolder{"any host of the cluster", references(hosts)}, err
	default:
		return tagHolder{"the datacenter", []mo.Reference{c.datacenter}}, itself, nil
	}
}

func references[T mo.Reference](objects []T) (refs []mo.Reference) {
	for _, o := range objects {
		refs = append(refs, o)
	}
	return refs
}

// needTag warns if the holder lacks the tag. An error means that it could not tell.
func (c domainCheck) needTag(ctx context.Context, name config.Setting, category string, holder tagHolder) error {
	manager, err := c.tagManager()
	if err != nil {
		return err
	}
	categories, err := c.categories()
	if err != nil {
		return err
	}
	i := slices.IndexFunc(categories, func(c tags.Category) bool { return c.Name == category })
	if i < 0 {
		c.out.Warning(name.Path, sdk.CodeNotFound, "%s has no tag category %s", c.vCenter.Server.Value, category).
			Hint("with several failure domains, OpenShift tells them apart by their tags")
		return nil
	}
	attached, err := manager.GetAttachedTagsOnObjects(ctx, holder.objects)
	if err != nil {
		return err
	}
	for _, o := range attached {
		if slices.ContainsFunc(o.Tags, func(t tags.Tag) bool { return t.CategoryID == categories[i].ID && t.Name == name.Value }) {
			return nil
		}
	}
	c.out.Warning(name.Path, sdk.CodeNotFound, "the tag %q of the category %s is not on %s", name.Value, category, holder.description)
	return nil
}
