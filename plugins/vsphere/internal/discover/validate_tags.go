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

func (v domainValidator) validateTagIDs(ctx context.Context) {
	for i, id := range v.domain.TagIDs {
		manager, err := v.tagManager()
		if err != nil {
			v.failed(v.domain.TagsPath(), "log in to read tags", err)
			return
		}
		at := v.domain.TagsPath().Index(i)
		if _, err := manager.GetTag(ctx, id); hasRESTStatus(err, http.StatusNotFound) {
			v.out.Error(at, sdk.CodeNotFound, "%s has no tag with this ID", v.vCenter.Server.Value)
		} else if err != nil {
			v.failed(at, "look up the tag", err)
		}
	}
}

// A tagHolder is the objects of which one must have the tag of a region or zone.
type tagHolder struct {
	description string
	objects     []mo.Reference
}

// validateRegionAndZone reports if the cloud controller would not find the domain's nodes in its
// region and zone. It needs their tags only to tell several domains apart.
func (v domainValidator) validateRegionAndZone(ctx context.Context, cluster *object.ClusterComputeResource) {
	if len(v.Domains) < 2 {
		return
	}
	region, zone, err := v.tagHolders(ctx, cluster)
	if err == nil {
		err = v.needTag(ctx, v.domain.Region, config.RegionCategory, region)
	}
	if err == nil {
		err = v.needTag(ctx, v.domain.Zone, config.ZoneCategory, zone)
	}
	if err != nil {
		v.checkFailed(ctx, v.domain.Zone.Path, "check the tags of the region and the zone", err)
	}
}

func (v domainValidator) tagHolders(ctx context.Context, cluster *object.ClusterComputeResource) (region, zone tagHolder, err error) {
	itself := tagHolder{"the cluster", []mo.Reference{cluster}}
	switch {
	case v.Profile.InheritedTags:
		ancestors, err := mo.Ancestors(ctx, v.client, v.client.ServiceContent.PropertyCollector, cluster.Reference())
		lineage := tagHolder{"the cluster or anything above it", references(ancestors)}
		return lineage, lineage, err
	case v.domain.IsHostGroup():
		hosts, err := cluster.Hosts(ctx)
		return itself, tagHolder{"any host of the cluster", references(hosts)}, err
	default:
		return tagHolder{"the datacenter", []mo.Reference{v.datacenter}}, itself, nil
	}
}

func references[T mo.Reference](objects []T) (refs []mo.Reference) {
	for _, o := range objects {
		refs = append(refs, o)
	}
	return refs
}

// needTag reports if the holder lacks the tag. An error means that it could not tell.
func (v domainValidator) needTag(ctx context.Context, name config.Setting, category string, holder tagHolder) error {
	manager, err := v.tagManager()
	if err != nil {
		return err
	}
	categories, err := v.categories()
	if err != nil {
		return err
	}
	i := slices.IndexFunc(categories, func(c tags.Category) bool { return c.Name == category })
	if i < 0 {
		v.out.Warning(name.Path, sdk.CodeCannotWork, "%s has no tag category %s", v.vCenter.Server.Value, category).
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
	v.out.Warning(name.Path, sdk.CodeCannotWork, "the tag %q of the category %s is not on %s", name.Value, category, holder.description)
	return nil
}
