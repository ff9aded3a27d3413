package installconfig

import (
	"net"
	"net/url"
	"strings"

	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

type fencing struct {
	Credentials []fencingLogin `json:"credentials" doc:"One entry for each node."`
}

type fencingLogin struct {
	HostName   string `json:"hostName" doc:"The node. From 4.23, macAddress can name it instead."`
	MACAddress string `json:"macAddress" since:"4.23" noEffect:"true" doc:"The unicast MAC address of one of the node's interfaces."`
	Address    string `json:"address" doc:"URL of its management controller."`
	Username   string `json:"username" secret:"true" doc:"Login of that controller."`
	Password   string `json:"password" secret:"true" doc:"Password of that login."`

	CertificateVerification string `json:"certificateVerification" since:"4.20" noEffect:"true" enum:"Enabled,Disabled" doc:"Whether the controller's certificate is checked; Enabled when absent."`
}

// checkFencing checks the credentials, which no provider sees. Whether a platform may
// have them, and how many, is for its provider to say.
func (c *Config) checkFencing(f *fencing, at sdk.Path, isControlPlane bool) {
	if !isControlPlane {
		c.Checks.Error(at, sdk.CodeUnsupported, "can be set only in controlPlane")
		return
	}
	seen := map[[2]string]bool{}
	for i, login := range f.Credentials {
		entry := at.Child("credentials").Index(i)
		fields := map[string]string{"hostName": login.HostName, "address": login.Address, "username": login.Username, "password": login.Password}
		if c.profile.fencingByMAC && login.HostName == "" {
			delete(fields, "hostName")
			if login.MACAddress == "" && !c.isInvalid(entry.Child("hostName")) && !c.isInvalid(entry.Child("macAddress")) {
				c.Checks.Error(entry, sdk.CodeMissing, "needs hostName or macAddress")
			}
		}
		if login.MACAddress != "" {
			fields["macAddress"] = c.checkMAC(login.MACAddress, entry.Child("macAddress"))
		}
		for key, value := range fields {
			if value == "" && !c.isInvalid(entry.Child(key)) {
				c.Checks.Error(entry.Child(key), sdk.CodeMissing, "is required")
			} else if value != "" && seen[[2]string{key, value}] {
				c.Checks.Error(entry.Child(key), sdk.CodeDuplicate, "an earlier entry has it too")
			}
			seen[[2]string{key, value}] = key != "username" && key != "password"
		}
		if login.Address != "" && c.profile.redfishOnly && !isRedfishURL(login.Address) {
			c.Checks.Error(entry.Child("address"), sdk.CodeInvalid, "must be a Redfish URL").
				Hint("such as redfish+https://192.0.2.10/redfish/v1/Systems/1")
		}
	}
}

// checkMAC checks the address of a network interface, and returns it in its usual spelling.
func (c *Config) checkMAC(typed string, at sdk.Path) string {
	mac, err := net.ParseMAC(typed)
	if err != nil || len(mac) != 6 {
		c.Checks.Error(at, sdk.CodeInvalid, "must be a MAC address of 6 bytes").Hint("such as 02:00:00:00:00:0a")
		return typed
	}
	if mac[0]%2 == 1 {
		c.Checks.Error(at, sdk.CodeInvalid, "is a multicast address, which no interface has")
	}
	return mac.String()
}

func isRedfishURL(address string) bool {
	u, err := url.Parse(address)
	return err == nil && strings.Contains(address, "redfish") &&
		(u.Port() != "" || strings.Contains(u.Scheme, "http") || strings.Contains(u.Scheme, "redfish"))
}

// dropFencing takes the fencing credentials out of what a provider gets. Where fencing
// counts, each stays as an empty mapping, for the provider to count.
func (c *Config) dropFencing() {
	for _, pool := range append([]*tree.Node{c.Tree.Get("controlPlane"), c.Tree.Get("arbiter")}, c.Tree.Get("compute").Items()...) {
		if !c.profile.fencing {
			pool.Take("fencing")
		}
		for _, login := range pool.Get("fencing", "credentials").Items() {
			login.Children = nil
		}
	}
}
