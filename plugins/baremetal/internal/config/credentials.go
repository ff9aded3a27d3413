package config

import (
	"cmp"
	"strings"

	"github.com/capigen/capigen/sdk"
)

// The variables that supply a login which the config leaves out. Each serves every
// host, unless the same name with "_<HOST>" after it is set too.
const (
	usernameVariable = "BMC_USERNAME"
	passwordVariable = "BMC_PASSWORD"
)

// Env returns the variables that [Cluster.LoadLogins] reads, for [sdk.Provider.GenerateEnv].
func Env() []string {
	return []string{usernameVariable, usernameVariable + "_*", passwordVariable, passwordVariable + "_*"}
}

var underscores = strings.NewReplacer("-", "_", ".", "_")

// LoadLogins completes the hosts' logins from the environment, and reports what is still missing.
func (c *Cluster) LoadLogins(out *sdk.Diagnostics) {
	readers := map[string]*Host{}
	load := func(h *Host, key, shared string, value *string) {
		if *value != "" {
			return
		}
		at, own := h.Path.Child("bmc", key), shared+"_"+strings.ToUpper(underscores.Replace(h.Name))
		*value = cmp.Or(c.Env.Get(own), c.Env.Get(shared))
		switch other := readers[own]; {
		case *value == "":
			out.MissingCredentials(at, "is not given, and neither %s nor %s is set", own, shared).
				Hint("only the Secrets need it: `--secrets omit` leaves them out")
		case other == nil:
			readers[own] = h
		case c.Env.Get(own) != "" && other.Name != h.Name:
			out.Error(at, sdk.CodeConflict, "would come from %s, as that of the host %s does", own, other.Name).
				Hint(`rename one of the two: a variable's name has "_" for both "-" and "."`)
		}
	}
	for _, h := range c.Hosts {
		if sdk.IsDNSName(h.Name) { // another name has been reported, and gives no variable
			load(h, "username", usernameVariable, &h.BMC.Username)
			load(h, "password", passwordVariable, &h.BMC.Password)
		}
	}
}
