package installconfig

import (
	"cmp"
	"crypto/sha256"
	"strings"

	"github.com/capigen/capigen/host/internal/input/source"
	"github.com/capigen/capigen/sdk"
)

const (
	maxNameLength   = 54
	maxDomainLength = 253
	dnsNameHint     = `use lowercase letters, digits, "-" and "."; each part starts and ends with a letter or a digit`

	// The installer's rules for an infra ID.
	maxInfraIDBase  = 21
	infraIDAlphabet = "bcdfghjklmnpqrstvwxz2456789"
)

func (c *Config) checkNames() {
	name, namePath := c.file.Metadata.Name, sdk.Field("metadata", "name")
	switch {
	case name != "" && !sdk.IsDNSName(name):
		c.Checks.Error(namePath, sdk.CodeInvalid, "is not a DNS name").Hint(dnsNameHint)
	case len(name) > maxNameLength:
		c.Checks.Error(namePath, sdk.CodeInvalid, "has %d characters, and may have %d at most", len(name), maxNameLength)
	}
	switch at := sdk.Field("baseDomain"); {
	case c.file.BaseDomain != "" && !sdk.IsDNSName(strings.TrimSuffix(c.file.BaseDomain, ".")):
		c.Checks.Error(at, sdk.CodeInvalid, "is not a DNS name").Hint(dnsNameHint)
	case c.file.BaseDomain != "" && len(c.clusterDomain()) > maxDomainLength:
		c.Checks.Error(at, sdk.CodeInvalid, "with the cluster's name in front, it has more than %d characters", maxDomainLength)
	}
}

func (c *Config) clusterDomain() string {
	config := sdk.InstallConfig{Metadata: c.file.Metadata.Metadata, BaseDomain: c.file.BaseDomain}
	return config.ClusterDomain()
}

// DeriveInfraID returns the infra ID of a cluster that is given none. It has the
// installer's form, with a hash of the cluster's domain for its random part.
func (c *Config) DeriveInfraID() string {
	words := strings.FieldsFunc(c.file.Metadata.Name, func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') })
	base := cmp.Or(strings.Join(words, "-"), "cluster") // empty only for an invalid name
	if len(base) > maxInfraIDBase {
		base = strings.TrimSuffix(base[:maxInfraIDBase], "-")
		c.Checks.Warning(sdk.Field("metadata", "name"), sdk.CodeRisky, "is cut to %q in the infra ID, and so in the names of objects", base)
	}
	id := []byte(base + "-")
	digest := sha256.Sum256([]byte(c.clusterDomain()))
	for _, b := range digest[:5] {
		id = append(id, infraIDAlphabet[int(b)%len(infraIDAlphabet)])
	}
	return string(id)
}

// Server returns the address that the installer gives the API of a config's cluster, or "" if the config lacks a name for it.
func Server(root *source.Node) string {
	name, domain := root.Find("metadata", "name"), root.Find("baseDomain")
	if name == nil || domain == nil {
		return ""
	}
	config := sdk.InstallConfig{Metadata: sdk.Metadata{Name: name.Text}, BaseDomain: domain.Text}
	return "https://api." + config.ClusterDomain() + ":6443"
}
