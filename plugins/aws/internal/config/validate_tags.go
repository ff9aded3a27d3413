package config

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	capa "sigs.k8s.io/cluster-api-provider-aws/v2/api/v1beta2"

	"github.com/capigen/capigen/sdk"
)

// ClusterTagPrefix starts the key of the tag that marks a cluster's resources.
const ClusterTagPrefix = "kubernetes.io/cluster/"

const (
	maxTags = 25
	// An S3 object takes 10 tags, of which the installer needs two.
	maxS3Tags = 8

	maxKeyLength   = 128
	maxValueLength = 256
)

var (
	tagText = regexp.MustCompile(`^[\w\pZ+,\-./:;<=>?@]*$`)
	space   = regexp.MustCompile(`\pZ`)
)

func (c *Cluster) validateTags(out *sdk.Diagnostics) {
	at, tags := c.PlatformPath.Child("userTags"), c.Platform.UserTags
	if len(tags) > maxTags {
		out.Error(at, sdk.CodeInvalid, "has %d tags, but at most %d are allowed", len(tags), maxTags)
	} else if len(tags) > maxS3Tags {
		out.Warning(at, sdk.CodeRisky, "has %d tags, but the bootstrap object in S3 gets only the first %d", len(tags), maxS3Tags)
	}
	for _, key := range slices.Sorted(maps.Keys(tags)) {
		if isReservedTag(key) {
			out.Error(at.Child(key), sdk.CodeInvalid, reservedTag, key)
			continue
		}
		switch problem := c.tagProblem(key, tags[key]); {
		case problem != "" && c.Profile.StrictTags:
			out.Error(at.Child(key), sdk.CodeInvalid, "the tag %q %s", key, problem)
		case problem != "" && c.propagatesTags():
			out.Error(at.Child(key), sdk.CodeInvalid, "the tag %q %s", key, problem).
				Hint("this rule holds because the tags are propagated")
		default:
			c.validateTagAccepted(out, at.Child(key), key, tags[key])
		}
	}
}

// validateTagAccepted warns of a tag that the installer takes, and Cluster API or EC2 does not.
func (c *Cluster) validateTagAccepted(out *sdk.Diagnostics, at sdk.Path, key, value string) {
	inClusterAPI := slices.ContainsFunc(c.Pools(), func(pool Pool) bool { return c.WantsClusterAPISpec(pool.PoolSpec) })
	switch refusals := (capa.Tags{key: value}).Validate(); {
	case len(refusals) > 0 && inClusterAPI:
		out.Warning(at, sdk.CodeRefusedByAPIServer, "an API server refuses the tag %.128q: its %s",
			key, strings.TrimSuffix(strings.TrimPrefix(refusals[0].Detail, "user created tag's "), " ."))
	case isTagOfAWS(key):
		out.Warning(at, sdk.CodeCannotWork, tagOfAWS)
	}
}

const (
	reservedTag = "the key %q is reserved: the cluster finds its resources by it"
	tagOfAWS    = `AWS reserves the keys that start with "aws:"`
)

func isReservedTag(key string) bool {
	return strings.EqualFold(key, "Name") || strings.HasPrefix(key, ClusterTagPrefix)
}

func isTagOfAWS(key string) bool { return strings.HasPrefix(strings.ToLower(key), "aws:") }

// validatePoolTag applies only EC2's rules, since no operator propagates a pool's tags.
func validatePoolTag(out *sdk.Diagnostics, at sdk.Path, key, value string) {
	switch {
	case isReservedTag(key):
		out.Error(at, sdk.CodeInvalid, reservedTag, key)
	case isTagOfAWS(key):
		out.Error(at, sdk.CodeInvalid, tagOfAWS)
	case key == "" || utf8.RuneCountInString(key) > maxKeyLength:
		out.Error(at, sdk.CodeInvalid, "must have a key of 1 to %d characters", maxKeyLength)
	case utf8.RuneCountInString(value) > maxValueLength:
		out.Error(at, sdk.CodeInvalid, "must have at most %d characters", maxValueLength)
	}
}

func (c *Cluster) propagatesTags() bool {
	if legacy := c.Platform.ExperimentalPropagateUserTags; legacy != nil {
		return *legacy
	}
	return c.Platform.PropagateUserTags && !c.Invalid(c.PlatformPath.Child("experimentalPropagateUserTags"))
}

// tagProblem returns why the cluster's operators would not take a tag, or "".
func (c *Cluster) tagProblem(key, value string) string {
	domain, _, hasDomain := strings.Cut("."+key, "/")
	switch {
	case key == "":
		return "has an empty key"
	case value == "":
		return "has an empty value"
	case len(key) > maxKeyLength:
		return "has a key of over 128 bytes"
	case len(value) > maxValueLength:
		return "has a value of over 256 bytes"
	case !tagText.MatchString(key + value):
		return "has a character other than ASCII letters, digits and _+,-./:;<=>?@"
	case !c.Profile.StrictTags && space.MatchString(key+value):
		return "has a space"
	case hasDomain && (strings.HasSuffix(domain, ".kubernetes.io") || strings.HasSuffix(domain, ".openshift.io")):
		return "is in a domain that Kubernetes or OpenShift reserves"
	}
	return ""
}
