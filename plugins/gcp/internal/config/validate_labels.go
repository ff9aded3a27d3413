package config

import (
	"strings"

	"github.com/capigen/capigen/sdk"
)

const (
	maxLabels = 32
	maxTags   = 50
)

var (
	labelKey   = sdk.NewFormat(`^[a-z][a-z0-9_-]{0,62}$`, `1 to 63 lowercase letters, digits, "_" and "-", with a letter first`)
	labelValue = sdk.NewFormat(`^[a-z0-9_-]{1,63}$`, `1 to 63 lowercase letters, digits, "_" and "-"`)

	tagParent = sdk.NewFormat(`^([1-9][0-9]{0,31}|[a-z][a-z0-9-]{4,28}[a-z0-9])$`, "an organization's number or a project's ID")
	tagKey    = sdk.NewFormat(`^[[:alnum:]]([\w.-]{0,61}[[:alnum:]])?$`,
		`1 to 63 letters, digits and "_.-", with a letter or digit at both ends`)
	tagValue = sdk.NewFormat(`^[[:alnum:]]([\w .@%=+:,*#&()\[\]{}-]{0,61}[[:alnum:]])?$`,
		`1 to 63 letters, digits, spaces and "_.-@%=+:,*#&()[]{}", with a letter or digit at both ends`)
)

func (c *Cluster) validateLabels(out *sdk.Diagnostics) {
	list, labels := c.PlatformPath.Child("userLabels"), c.Platform.UserLabels
	if len(labels) > maxLabels {
		out.Error(list, sdk.CodeInvalid, "has %d labels; the limit is %d", len(labels), maxLabels)
	}
	for i, label := range labels {
		key := list.Index(i).Child("key")
		labelKey.Check(out, key, label.Key)
		labelValue.Check(out, list.Index(i).Child("value"), label.Value)
		if strings.HasPrefix(label.Key, "kubernetes-io") || strings.HasPrefix(label.Key, "openshift-io") {
			out.Error(key, sdk.CodeInvalid, "cannot start with kubernetes-io or openshift-io, which the cluster's own labels use")
		}
	}
	for i, first := range sdk.RepeatsFunc(labels, func(l Label) string { return l.Key }) {
		out.Warning(list.Index(i).Child("key"), sdk.CodeDuplicate, "repeats the key of item %d; the last value wins", first)
	}
}

func (c *Cluster) validateTags(out *sdk.Diagnostics) {
	list, tags := c.PlatformPath.Child("userTags"), c.Platform.UserTags
	if len(tags) > maxTags {
		out.Error(list, sdk.CodeInvalid, "has %d tags; the limit is %d", len(tags), maxTags)
	}
	for i, tag := range tags {
		tagParent.Check(out, list.Index(i).Child("parentID"), tag.ParentID)
		tagKey.Check(out, list.Index(i).Child("key"), tag.Key)
		tagValue.Check(out, list.Index(i).Child("value"), tag.Value)
	}
}
