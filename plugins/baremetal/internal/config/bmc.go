package config

import (
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/capigen/capigen/sdk"
)

// A driver is a way to talk to a BMC.
type driver struct {
	// transports are what the scheme may add after a "+".
	transports []string
	// virtualMedia boots a host with no provisioning network.
	virtualMedia bool
	secureBoot   bool
}

var (
	httpOrHTTPS = []string{"http", "https"}
	httpsOnly   = []string{"https"}
)

// drivers has those that the installer knows, by their schemes.
var drivers = map[string]driver{
	"redfish-virtualmedia": {transports: httpOrHTTPS, virtualMedia: true, secureBoot: true},
	"idrac-virtualmedia":   {transports: httpOrHTTPS, virtualMedia: true, secureBoot: true},
	"ilo5-virtualmedia":    {transports: httpOrHTTPS, virtualMedia: true, secureBoot: true},
	"ilo4-virtualmedia":    {transports: httpsOnly, virtualMedia: true, secureBoot: true},
	"redfish":              {transports: httpOrHTTPS, secureBoot: true},
	"idrac-redfish":        {transports: httpOrHTTPS, secureBoot: true},
	"ilo5-redfish":         {transports: httpOrHTTPS, secureBoot: true},
	"ilo4":                 {transports: httpsOnly, secureBoot: true},
	"ilo5":                 {transports: httpsOnly, secureBoot: true},
	"irmc":                 {secureBoot: true},
	"idrac":                {transports: httpOrHTTPS},
	"ibmc":                 {transports: httpOrHTTPS},
	"ipmi":                 {},
	"libvirt":              {},
}

const exampleAddress = "redfish-virtualmedia://192.0.2.10/redfish/v1/Systems/1"

// parseBMCAddress returns the name of an address's driver, or reports the address and
// returns "". It never quotes more than the scheme, since the rest may hold a password.
func parseBMCAddress(out *sdk.Diagnostics, at sdk.Path, address string) string {
	bare := !strings.Contains(address, "://")
	if bare {
		address = "ipmi://" + address
	}
	u, err := url.Parse(address)
	switch {
	case err == nil && u.User != nil:
		out.Error(at, sdk.CodeInvalid, "has a login in it, which would be written into the BareMetalHost").
			Hint("give the login as bmc.username and bmc.password, or in the environment")
	case err != nil || bare && "ipmi://"+u.Host != address:
		out.Error(at, sdk.CodeInvalid, "is neither a URL nor a host with an optional port").Hint("write it as %s", exampleAddress)
	case !hasValidHost(u):
		out.Error(at, sdk.CodeInvalid, "must have a DNS name or an IP address, and any port from 1 to 65535").
			Hint("an IPv6 address goes in brackets")
	default:
		return parseScheme(out, at, u.Scheme)
	}
	return ""
}

func hasValidHost(u *url.URL) bool {
	if port, err := strconv.ParseUint(u.Port(), 10, 16); u.Port() != "" && (err != nil || port == 0) {
		return false
	}
	if strings.HasPrefix(u.Host, "[") {
		_, isIP := sdk.ParseIP(u.Hostname())
		return isIP
	}
	return sdk.IsDNSName(strings.ToLower(u.Hostname())) // as an IPv4 address is
}

func parseScheme(out *sdk.Diagnostics, at sdk.Path, scheme string) string {
	name, transport, hasTransport := strings.Cut(scheme, "+")
	d, known := drivers[name]
	switch {
	case !known:
		names := slices.Sorted(maps.Keys(drivers))
		out.Error(at, sdk.CodeInvalid, "has the scheme %.40q, which names no driver", name).
			Suggest(name, names).Hint("the drivers are %s", strings.Join(names, ", "))
	case hasTransport && !slices.Contains(d.transports, transport):
		allowed := append([]string{name}, d.transports...)
		out.Error(at, sdk.CodeInvalid, "has the scheme %.40q, but that driver has no such transport", scheme).
			Hint("use %s", strings.Join(allowed, " or "+name+"+"))
	default:
		return name
	}
	return ""
}
