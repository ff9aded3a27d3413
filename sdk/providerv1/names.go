package providerv1

import (
	"github.com/capigen/capigen/sdk/unstable/text"
)

var (
	name    = text.Pattern(`^[a-z][-a-z0-9]*$`)
	infraID = text.Pattern(`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`)
)

// IsName reports whether s may name a provider or a diagnostic code: up to 63
// lowercase letters, digits and "-", with a letter first.
func IsName(s string) bool { return len(s) <= 63 && name().MatchString(s) }

// IsInfraID reports whether s may be an infra ID: 1 to 27 lowercase letters, digits
// and "-", with no "-" at either end.
func IsInfraID(s string) bool { return len(s) <= 27 && infraID().MatchString(s) }
