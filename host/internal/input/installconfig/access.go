package installconfig

import (
	"bytes"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"maps"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/crypto/ssh"

	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/unstable/text"
)

// checkAccess checks the fields about who reaches the cluster, and what it reaches.
func (c *Config) checkAccess() {
	c.checkPublish()
	c.checkProxy()
	c.checkTrustBundle()
	c.checkMirrors()
	c.checkSSHKey()
	c.checkPullSecret()
}

func (c *Config) checkPublish() {
	at, strategyPath := sdk.Field("publish"), sdk.Field("operatorPublishingStrategy")
	mixed, strategy := c.file.Publish == sdk.PublishMixed, c.file.OperatorPublishingStrategy
	if c.isInvalid(at) || c.isInvalid(strategyPath) {
		return
	}
	switch {
	case !mixed && strategy != nil:
		c.Checks.Error(strategyPath, sdk.CodeConflict, "can be set only with publish: Mixed")
	case mixed && strategy == nil:
		c.Checks.Error(at, sdk.CodeConflict, "Mixed needs operatorPublishingStrategy")
	case mixed && strategy.APIServer == sdk.PublishInternal && strategy.Ingress == sdk.PublishInternal:
		c.Checks.Error(at, sdk.CodeConflict, "is Mixed, but operatorPublishingStrategy makes everything Internal").
			Hint("use publish: Internal")
	}
}

func (c *Config) checkProxy() {
	proxy, at := c.file.Proxy, sdk.Field("proxy")
	if proxy == nil {
		return
	}
	if proxy.HTTPProxy == "" && proxy.HTTPSProxy == "" && !c.isInvalid(at) {
		c.Checks.Error(at, sdk.CodeMissing, "needs httpProxy or httpsProxy")
	}
	c.checkProxyURL(at.Child("httpProxy"), proxy.HTTPProxy, "http")
	c.checkProxyURL(at.Child("httpsProxy"), proxy.HTTPSProxy, "http", "https")

	at = at.Child("noProxy")
	if proxy.NoProxy == "" || proxy.NoProxy == "*" {
		return
	}
	if strings.Contains(proxy.NoProxy, " ") {
		c.Checks.Error(at, sdk.CodeInvalid, "cannot have spaces")
	}
	for item := range strings.SplitSeq(proxy.NoProxy, ",") {
		item = strings.Trim(item, " ")
		_, isIP := sdk.ParseIP(item)
		_, notCIDR := netip.ParsePrefix(item)
		if !isIP && notCIDR != nil && !sdk.IsDNSName(strings.TrimSuffix(strings.TrimPrefix(item, "."), ".")) {
			d := c.Checks.Error(at, sdk.CodeInvalid, "%q is not an IP address, a network or a DNS name", item)
			if strings.HasPrefix(item, "*.") {
				d.Hint("for a domain and all below it, write %q", item[1:])
			}
		}
	}
}

// checkProxyURL never quotes the URL, nor the parser's error, which would.
func (c *Config) checkProxyURL(at sdk.Path, text string, schemes ...string) {
	if text == "" {
		return
	}
	u, err := url.ParseRequestURI(text)
	if err != nil || u.Hostname() == "" || !slices.Contains(schemes, u.Scheme) {
		c.Checks.Error(at, sdk.CodeInvalid, "must be a URL that starts with %s://", strings.Join(schemes, ":// or ")).
			Hint("in a password, write signs such as @, / and # as %%40, %%2F and %%23")
		return
	}
	host, _ := sdk.ParseIP(u.Hostname())
	inside := slices.Clone(c.file.Networking.ServiceNetwork)
	for _, n := range c.file.Networking.ClusterNetwork {
		inside = append(inside, n.CIDR)
	}
	inside = append(inside, c.joinSubnet())
	if i := slices.IndexFunc(inside, func(p netip.Prefix) bool { return p.Contains(host) }); i >= 0 {
		c.Checks.Error(at, sdk.CodeConflict, "its address is in %s, a network inside the cluster", inside[i])
	}
}

func (c *Config) checkTrustBundle() {
	at, rest := sdk.Field("additionalTrustBundle"), []byte(c.file.AdditionalTrustBundle)
	for n := 1; len(rest) > 0; n++ {
		block, after := pem.Decode(rest)
		switch {
		case block == nil && n == 1:
			c.Checks.Error(at, sdk.CodeInvalid, "holds no PEM certificate").
				Hint(`write it as "additionalTrustBundle: |", with the lines indented below`)
			return
		case block == nil:
			if len(bytes.TrimSpace(rest)) > 0 {
				c.Checks.Error(at, sdk.CodeInvalid, "has text after its last certificate")
			}
			return
		}
		// pem.Decode skips a damaged block in silence, and a certificate would be lost.
		_, err := x509.ParseCertificate(block.Bytes)
		if err != nil || bytes.Count(rest[:len(rest)-len(after)], []byte("-----BEGIN ")) > 1 {
			c.Checks.Error(at, sdk.CodeInvalid, "block %d is not an X.509 certificate", n)
		}
		rest = after
	}
}

func (c *Config) checkMirrors() {
	check := func(at sdk.Path, name string) {
		if !isRepository(name) && !c.isInvalid(at) {
			c.Checks.Error(at, sdk.CodeInvalid, "must be host[:port] or host[:port]/path").
				Hint(`it has no scheme, tag, digest, wildcard or final "/", and its path is in lowercase`)
		}
	}
	for i, m := range c.file.ImageDigestSources {
		at := sdk.Field("imageDigestSources").Index(i)
		check(at.Child("source"), m.Source)
		for j, name := range m.Mirrors {
			check(at.Child("mirrors").Index(j), name)
		}
		if m.SourcePolicy != "" && len(m.Mirrors) == 0 && !c.isInvalid(at.Child("mirrors")) {
			c.Checks.Error(at.Child("sourcePolicy"), sdk.CodeConflict, "can be set only with mirrors")
		}
	}
}

// repositoryPath is the grammar of a name in the OCI distribution specification.
var repositoryPath = text.Pattern(`^[a-z0-9]+(([./]|__?|-+)[a-z0-9]+)*$`)

func isRepository(name string) bool {
	registry, path, hasPath := strings.Cut(name, "/")
	host, port, err := net.SplitHostPort(registry)
	if err != nil {
		if host = registry; strings.Contains(host, ":") { // IPv6
			host = strings.TrimSuffix(strings.TrimPrefix(host, "["), "]")
		}
	} else if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return false
	}
	if _, isIP := sdk.ParseIP(host); !isIP && !sdk.IsDNSName(strings.ToLower(host)) {
		return false
	}
	return !hasPath || (strings.ContainsAny(registry, ".:") || registry == "localhost") && repositoryPath().MatchString(path)
}

func (c *Config) checkSSHKey() {
	if c.file.SSHKey == "" {
		return
	}
	at := sdk.Field("sshKey")
	key, _, _, _, err := ssh.ParseAuthorizedKey([]byte(c.file.SSHKey))
	switch {
	case err != nil:
		c.Checks.Error(at, sdk.CodeInvalid, "holds no public key").Hint("give the whole line of a .pub file, or leave the field out")
	case c.file.FIPS && key.Type() != ssh.KeyAlgoRSA && !strings.HasPrefix(key.Type(), "ecdsa-sha2-nistp"):
		c.Checks.Error(at, sdk.CodeConflict, "a key of type %s does not work with fips", key.Type()).Hint("use an RSA or ECDSA key")
	default:
		c.checkSSHLines(at, c.profile.everySSHLine && !c.file.FIPS)
	}
}

func (c *Config) checkSSHLines(at sdk.Path, strict bool) {
	for i, line := range strings.Split(c.file.SSHKey, "\n") {
		content := strings.TrimSpace(line)
		if line == "" || !strict && (content == "" || content[0] == '#') {
			continue
		}
		if _, _, _, _, err := ssh.ParseAuthorizedKey([]byte(line)); err != nil {
			c.report(strict, at, sdk.CodeInvalid, sdk.CodeRisky, "its line %d is not a public key", i+1).
				Hint("give one whole key on each line, and no comments")
		}
	}
}

func (c *Config) checkPullSecret() {
	if c.file.PullSecret == "" {
		return
	}
	var secret struct {
		Auths map[string]map[string]any `json:"auths"`
	}
	lacksLogin := func(entry map[string]any) bool {
		_, auth := entry["auth"]
		_, store := entry["credsStore"]
		return !auth && !store
	}
	err := json.Unmarshal([]byte(c.file.PullSecret), &secret)
	if err != nil || len(secret.Auths) == 0 || slices.ContainsFunc(slices.Collect(maps.Values(secret.Auths)), lacksLogin) {
		c.Checks.Error(sdk.Field("pullSecret"), sdk.CodeInvalid,
			`must be JSON with "auths", and an "auth" or "credsStore" in each of its entries`).
			Hint("capigen does not need a pull secret: it can be left out")
	} else if c.profile.mirrorLogins {
		c.checkMirrorLogins(secret.Auths)
	}
}

// checkMirrorLogins warns once of each mirror's registry that has no login.
func (c *Config) checkMirrorLogins(logins map[string]map[string]any) {
	warned := map[string]bool{}
	for i, m := range c.file.ImageDigestSources {
		for j, name := range m.Mirrors {
			if registry, _, _ := strings.Cut(name, "/"); logins[registry] == nil && !warned[registry] && isRepository(name) {
				warned[registry] = true
				at := sdk.Field("imageDigestSources").Index(i).Child("mirrors").Index(j)
				c.Checks.Warning(at, sdk.CodeRisky, "pullSecret has no login for %s", registry)
			}
		}
	}
}
