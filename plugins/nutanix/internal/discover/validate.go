package discover

import (
	"context"
	"fmt"
	"strings"

	"github.com/capigen/capigen/plugins/nutanix/internal/config"
	"github.com/capigen/capigen/sdk"
)

// validateConfig checks the install-config, and collects its facts.
func (d *discoverer) validateConfig(ctx context.Context) {
	d.validatePlace(ctx, d.Home)
	for _, domain := range d.Domains {
		d.validatePlace(ctx, domain)
	}
	if name := d.Platform.PreloadedOSImageName; name != "" {
		d.find(ctx, d.PlatformPath.Child("preloadedOSImageName"), "image", name)
	}
	for _, pool := range d.Pools() {
		d.validatePool(ctx, pool)
	}
}

func (d *discoverer) validatePlace(ctx context.Context, place *config.Place) {
	element := place.PrismElement.UUID
	_, hasElement := d.get(ctx, place.ElementPath.Child("uuid"), "cluster", "Prism Element", element)
	for i, uuid := range place.SubnetUUIDs {
		at := place.Path.Child("subnetUUIDs").Index(i)
		subnet, _ := d.get(ctx, at, "subnet", "subnet", uuid)
		// An overlay subnet belongs to no Prism Element.
		if owner := subnet.Spec.Cluster.UUID; hasElement && owner != "" && !strings.EqualFold(owner, element) {
			d.out.Warning(at, sdk.CodeDoesNotFit, "the subnet belongs to the Prism Element %.100q, and not to %.100q", owner, element)
		}
	}
	images := place.Images()
	for i, image := range images.Entries {
		d.validateImage(ctx, images.Path.Index(i), image.UUID, image.Name)
	}
}

func (d *discoverer) validatePool(ctx context.Context, pool config.Pool) {
	m := pool.Platform
	d.validateIdentifier(ctx, pool.Origin("project"), "project", m.Project, d.projects)
	d.validateCategories(ctx, pool.Origin("categories"), m.Categories)
	for i, disk := range m.DataDisks {
		// One that has only a referenceName has been checked in its failure domains.
		if image := disk.DataSourceImage; image != nil && (image.UUID != "" || image.ReferenceName == "") {
			d.validateImage(ctx, pool.Origin("dataDisks").Index(i).Child("dataSourceImage"), image.UUID, image.Name)
		}
	}
	for i, gpu := range m.GPUs {
		d.validateGPU(ctx, pool.Origin("gpus").Index(i), gpu, d.PlacesOf(pool), true)
	}
}

// validateSettings checks a pool of capigen.yaml.
func (d *discoverer) validateSettings(ctx context.Context, pool sdk.PoolSettings[config.PoolSettings]) {
	s, at := pool.Settings, pool.Path
	d.validateIdentifier(ctx, at.Child("image"), "image", s.Image, d.images)
	d.validateIdentifier(ctx, at.Child("project"), "project", s.Project, d.projects)
	d.validateCategories(ctx, at.Child("categories"), s.Categories)
	for i, disk := range s.DataDisks {
		if image := disk.DataSourceImage; image != nil {
			d.validateImage(ctx, at.Child("dataDisks").Index(i).Child("dataSourceImage"), image.UUID, image.Name)
		}
	}
	for i, gpu := range s.GPUs {
		d.validateGPU(ctx, at.Child("gpus").Index(i), gpu, d.PlacesOf(d.Compute[0]), false)
	}
}

// validateImage checks an image whose UUID, if it has one, wins over its name.
func (d *discoverer) validateImage(ctx context.Context, at sdk.Path, uuid, name string) {
	id := config.Identifier{Type: config.ByUUID, UUID: uuid}
	if uuid == "" {
		id = config.Identifier{Type: config.ByName, Name: name}
	}
	d.validateIdentifier(ctx, at, "image", &id, d.images)
}

// validateIdentifier checks a project or an image, and notes in found the UUID of one that is given by name.
func (d *discoverer) validateIdentifier(ctx context.Context, at sdk.Path, kind string, id *config.Identifier, found uuids) {
	switch {
	case id == nil:
	case id.Type == config.ByUUID:
		d.get(ctx, at.Child("uuid"), kind, kind, id.UUID)
	case found[id.Name] == "":
		if uuid, ok := d.find(ctx, at.Child("name"), kind, id.Name); ok {
			found[id.Name] = uuid
		}
	}
}

func (d *discoverer) validateCategories(ctx context.Context, at sdk.Path, categories []config.Category) {
	for i, c := range categories {
		d.call(at.Index(i), fmt.Sprintf("the category %q with the value %q", c.Key, c.Value), func() error {
			return d.client.get(ctx, &struct{}{}, "categories", c.Key, c.Value)
		})
	}
}
