package config

import (
	"cmp"

	"github.com/capigen/capigen/sdk"
)

// The variables that supply a login which the config leaves out.
const (
	UserVariable     = "NUTANIX_USER"
	PasswordVariable = "NUTANIX_PASSWORD"
)

// Env returns the variables that [Cluster.LoadLogin] reads.
func Env() []string { return []string{UserVariable, PasswordVariable} }

// A Login is a user of Prism Central.
type Login struct{ Username, Password string }

// CentralPath returns the path of a field of prismCentral.
func (c *Cluster) CentralPath(keys ...string) sdk.Path {
	return c.PlatformPath.Child("prismCentral").Child(keys...)
}

// LoadLogin completes the config's login from the environment, and reports what is
// still missing, with the caller's advice.
func (c *Cluster) LoadLogin(out *sdk.Diagnostics, advice string) Login {
	load := func(key, written, variable string) string {
		value := cmp.Or(written, c.Env.Get(variable))
		if value == "" {
			out.MissingCredentials(c.CentralPath(key), "is not given, and %s is not set", variable).Hint("%s", advice)
		}
		return value
	}
	return Login{
		Username: load("username", c.Platform.PrismCentral.Username, UserVariable),
		Password: load("password", c.Platform.PrismCentral.Password, PasswordVariable),
	}
}
