package config

import (
	"regexp"

	"github.com/capigen/capigen/sdk"
)

// maxText is longer than any name that Azure takes.
const maxText = 256

// ValidateLength rejects text that is too long to be a name in Azure. Every machine gets
// a copy of some fields, so even those with no stricter rule need this one.
func ValidateLength(out *sdk.Diagnostics, at sdk.Path, text string) (ok bool) {
	if len(text) > maxText {
		out.Error(at, sdk.CodeInvalid, "is longer than %d characters", maxText)
	}
	return len(text) <= maxText
}

// MaxItems is more zones or subnets than any cluster has.
const MaxItems = 1000

// ValidateCount rejects a list that is too long. Objects repeat some lists for each item
// of another, which could take gigabytes before the limit on the output applies.
func ValidateCount(out *sdk.Diagnostics, at sdk.Path, count, limit int) (ok bool) {
	if count > limit {
		out.Error(at, sdk.CodeLimitExceeded, "has more than %d items", limit)
	}
	return count <= limit
}

// A format is one of Azure's rules for a name.
type format struct {
	matches     func(string) bool
	description string
}

func (f format) validate(out *sdk.Diagnostics, at sdk.Path, text string) {
	switch {
	case text == "":
		out.Error(at, sdk.CodeMissing, "is required")
	case !f.matches(text):
		out.Error(at, sdk.CodeInvalid, "must be %s", f.description)
	}
}

var (
	uuidFormat     = format{sdk.IsUUID, "a UUID: 8-4-4-4-12 hex digits"}
	groupFormat    = format{matcher(1, 90, `[\w().-]*[\w()-]`), `1 to 90 letters, digits and "-_().", with no final "."`}
	keySetFormat   = format{matcher(1, 80, `[\w-]+`), `1 to 80 letters, digits and "-_"`}
	keyFormat      = format{matcher(1, 127, `[[:alnum:]-]+`), `1 to 127 letters, digits and "-"`}
	identityFormat = format{matcher(3, 128, `[[:alnum:]][\w-]+`), `3 to 128 letters, digits and "-_", with a letter or digit first`}
	tagValueFormat = format{matcher(1, 256, `[\w+,./:;<=>?@-]+`), `1 to 256 letters, digits and "_+,-./:;<=>?@"`}
	tagKeyFormat   = format{matcher(1, 128, `[[:alpha:]]([\w.-]*\w)?`),
		`1 to 128 letters, digits and "_.-", with a letter first and no final "." or "-"`}
	vaultFormat = format{matcher(3, 24, `[[:alpha:]](-?[[:alnum:]])+`),
		`3 to 24 letters, digits and "-", with a letter first, no final "-" and no "--"`}

	// IsRegion reports whether a string has the form of a location's name.
	IsRegion = matcher(1, maxText, `[a-z0-9-]+`)
)

func matcher(minLen, maxLen int, pattern string) func(string) bool {
	re := regexp.MustCompile("^" + pattern + "$")
	return func(s string) bool { return len(s) >= minLen && len(s) <= maxLen && re.MatchString(s) }
}
