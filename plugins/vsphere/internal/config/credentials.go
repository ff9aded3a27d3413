package config

import "github.com/capigen/capigen/sdk"

// The variables that supply a login which the config leaves out.
const (
	UserVariable     = "VSPHERE_USERNAME"
	PasswordVariable = "VSPHERE_PASSWORD"
)

// Env returns the variables that [VCenter.LoadLogin] reads.
func Env() []string { return []string{UserVariable, PasswordVariable} }

// LoadLogin completes the vCenter's login from the environment, and reports what is
// still missing, with any advice that the caller has.
func (v *VCenter) LoadLogin(env sdk.Env, out *sdk.Diagnostics, advice string) {
	load := func(s *Setting, variable string) {
		if s.defaultTo(env.Get(variable)); s.Value == "" {
			out.MissingCredentials(s.Path, "is not given, and %s is not set", variable).Hint("%s", advice)
		}
	}
	load(&v.User, UserVariable)
	load(&v.Password, PasswordVariable)
}
