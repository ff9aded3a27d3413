package discover

import (
	"context"
	"fmt"

	"github.com/capigen/capigen/plugins/openstack/internal/config"
	"github.com/capigen/capigen/sdk"
)

// A resource is what nearly everything in a reply has.
type resource struct {
	ID     string `json:"id"`
	Name   string `json:"name"`
	Status string `json:"status"`
}

type network struct {
	resource
	MTU int `json:"mtu"` // 0 if the cloud does not say
}

func (d *discoverer) validateExternalNetwork(ctx context.Context) {
	if name := d.Platform.ExternalNetwork; name != "" {
		found, err := list[network](ctx, d.cloud, listNetworks, filter{"name": name})
		one(d, d.Path("externalNetwork"), fmt.Sprintf("network named %q", name), found, err)
	}
}

func (d *discoverer) validateFloatingIP(ctx context.Context, setting config.Setting) {
	address, ok := sdk.ParseIP(setting.Value)
	if !ok {
		return
	}
	found, err := list[resource](ctx, d.cloud, listFloatingIPs, filter{"floating_ip_address": address.String()})
	if ip, ok := one(d, setting.Path, "floating IP "+address.String(), found, err); ok && ip.Status != "DOWN" {
		d.out.Error(setting.Path, sdk.CodeDoesNotFit, "the floating IP is in use: its status is %q, not DOWN", ip.Status)
	}
}

func (d *discoverer) validateImage(ctx context.Context, at sdk.Path, name string) {
	if name == "" {
		return
	}
	found, err := list[resource](ctx, d.cloud, listImages, filter{"name": name})
	if image, ok := one(d, at, fmt.Sprintf("image named %q", name), found, err); ok && image.Status != "active" {
		d.out.Error(at, sdk.CodeDoesNotFit, "the image's status is %q, not active", image.Status)
	}
}
