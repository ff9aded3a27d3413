package config

import (
	"net/url"
	"slices"

	"github.com/capigen/capigen/sdk"
)

// GlanceImage returns the name of the existing image that clusterOSImage names,
// or "" if the installer is to upload one. Whatever is not a URL is a name.
func (c *Cluster) GlanceImage() string {
	if _, err := url.ParseRequestURI(c.Platform.ClusterOSImage); err == nil {
		return ""
	}
	return c.Platform.ClusterOSImage
}

func (c *Cluster) checkImage(out *sdk.Diagnostics) {
	u, err := url.ParseRequestURI(c.Platform.ClusterOSImage)
	if err == nil && !slices.Contains([]string{"http", "https", "file"}, u.Scheme) {
		out.Error(c.Path("clusterOSImage"), sdk.CodeInvalid, "reads as a URL, but its scheme is not http, https or file").
			Hint(`write a local path as file:///path; a Glance name cannot start with "/" or with a word and ":"`)
	}
}
