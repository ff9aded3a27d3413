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

// regionAndZone warns if the cloud controller would not find the domain's nodes in
// its region and zone. It reads them from tags on the cluster, or on anything above.
func (c domainCheck) regionAndZone(ctx context.Context, cluster *object.ClusterComputeResource) {
	if !c.zoned {
		return
	}
	categories, err := c.categories()
	var attached []tags.Tag
	if err == nil {
		attached, err = c.inheritedTags(ctx, cluster)
	}
	if err != nil {
		c.unchecked(ctx, c.domain.Zone.Path, "check the tags of the region and the zone", err)
		return
	}

	check := func(s config.Setting, category string) {
		i := slices.IndexFunc(categories, func(c tags.Category) bool { return c.Name == category })
		if i < 0 {
			c.out.Warning(s.Path, sdk.CodeNotFound, "%s has no tag category %s", c.vCenter.Server.Value, category).
				Hint("with several failure domains, OpenShift tells them apart by their tags")
		} else if !slices.ContainsFunc(attached, func(t tags.Tag) bool { return t.CategoryID == categories[i].ID && t.Name == s.Value }) {
			c.out.Warning(s.Path, sdk.CodeNotFound, "neither the cluster nor anything above it has the tag %q of the category %s", s.Value, category)
		}
	}
	check(c.domain.Region, "openshift-region")
	check(c.domain.Zone, "openshift-zone")
}

// inheritedTags returns the tags of the cluster and of its ancestors.
func (c domainCheck) inheritedTags(ctx context.Context, cluster *object.ClusterComputeResource) ([]tags.Tag, error) {
	manager, err := c.tagManager()
	if err != nil {
		return nil, err
	}
	ancestors, err := mo.Ancestors(ctx, c.client, c.client.ServiceContent.PropertyCollector, cluster.Reference())
	if err != nil {
		return nil, err
	}
	refs := make([]mo.Reference, len(ancestors))
	for i, ancestor := range ancestors {
		refs[i] = ancestor.Self
	}
	objects, err := manager.GetAttachedTagsOnObjects(ctx, refs)
	var attached []tags.Tag
	for _, o := range objects {
		attached = append(attached, o.Tags...)
	}
	return attached, err
}
