package config

import (
	"slices"
	"strings"

	"github.com/capigen/capigen/sdk"
)

// validate reports what is wrong regardless of facts and credentials.
func (c *Cluster) validate(out *sdk.Diagnostics) {
	for _, layer := range c.Layers() {
		c.validateLayer(out, layer)
	}
	c.validateSecurityLayers(out)
	for _, pool := range c.Pools() {
		c.validatePool(out, pool)
		c.validateDataDisks(out, pool)
	}
	c.validateName(out)
	c.validateIPFamily(out)
	c.validateVirtualNetwork(out)
	c.validateOutboundType(out)
	c.validatePlatform(out)

	modes := []sdk.CredentialsMode{sdk.CredentialsPassthrough, sdk.CredentialsManual}
	if c.Platform.OnStack() {
		modes = []sdk.CredentialsMode{sdk.CredentialsManual}
	}
	c.CheckRules(out, sdk.Rules{
		DiskSetup:            true,
		NameStartsWithLetter: true,
		Publish:              []sdk.Publish{sdk.PublishInternal, sdk.PublishMixed},
		CredentialsModes:     modes,
		Architectures:        []sdk.Architecture{sdk.AMD64, sdk.ARM64},
		// validateIPFamily has the rules of these two.
		IPv6:               true,
		AnyMachineFamilies: true,
	})
}

// reservedNames are those that Azure allows in no resource with a public endpoint.
var reservedNames = strings.Fields(`access azure bing bizspark biztalk cortana directx dotnet dynamics excel exchange forefront
	groove hololens hyperv kinect lync msdn o365 office office365 onedrive onenote outlook powerpoint sharepoint skype visio
	visualstudio web.config xbox`)

func (c *Cluster) validateName(out *sdk.Diagnostics) {
	name := c.Config.Metadata.Name
	report, code := out.Warning, sdk.CodeCannotWork
	if c.Profile.RejectReservedNames {
		report, code = out.Error, sdk.CodeInvalid
	}
	if slices.Contains(reservedNames, name) || strings.HasPrefix(name, "login") ||
		strings.Contains(name, "microsoft") || strings.Contains(name, "windows") {
		report(sdk.Field("metadata", "name"), code, "has a word that Azure reserves").
			Hint("a name cannot contain microsoft or windows, start with login, or be one of Microsoft's product names, such as azure")
	}
}

// validateNotOnStack rejects a feature that Azure Stack Hub lacks.
func (c *Cluster) validateNotOnStack(out *sdk.Diagnostics, at sdk.Path, used bool) {
	if used && c.Platform.OnStack() {
		out.Error(at, sdk.CodeUnsupported, "is not supported on %s", CloudStack)
	}
}
