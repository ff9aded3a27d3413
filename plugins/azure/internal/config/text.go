package config

import (
	"strings"

	"github.com/capigen/capigen/sdk"
)

const (
	letters      = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	digits       = "0123456789"
	alphanumeric = letters + digits
)

// maxText is longer than any name that Azure takes.
const maxText = 256

// CheckLength refuses text that is too long to be a name in Azure. Every machine gets
// a copy of some fields, so even those with no stricter rule need this one.
func CheckLength(out *sdk.Diagnostics, at sdk.Path, text string) (ok bool) {
	if len(text) > maxText {
		out.Error(at, sdk.CodeInvalid, "is longer than %d characters", maxText)
	}
	return len(text) <= maxText
}

// A format is one of Azure's rules for a name.
type format struct {
	matches     func(string) bool
	description string
}

func (f format) check(out *sdk.Diagnostics, at sdk.Path, text string) {
	switch {
	case text == "":
		out.Error(at, sdk.CodeMissing, "is required")
	case !f.matches(text):
		out.Error(at, sdk.CodeInvalid, "must be %s", f.description)
	}
}

var (
	uuidFormat     = format{sdk.IsUUID, "a UUID: 8-4-4-4-12 hex digits"}
	groupFormat    = format{isGroupName, `1 to 90 letters, digits and "-_().", with no final "."`}
	keySetFormat   = format{isKeySetName, `1 to 80 letters, digits and "-_"`}
	vaultFormat    = format{isVaultName, `3 to 24 letters, digits and "-", with a letter first, no final "-" and no "--"`}
	keyFormat      = format{isKeyName, `1 to 127 letters, digits and "-"`}
	identityFormat = format{isIdentityName, `3 to 128 letters, digits and "-_", with a letter or digit first`}
	tagKeyFormat   = format{isTagKey, `1 to 128 letters, digits and "_.-", with a letter first and no final "." or "-"`}
	tagValueFormat = format{isTagValue, `1 to 256 letters, digits and "_+,-./:;<=>?@"`}
)

func isGroupName(s string) bool { return madeOf(s, 1, 90, alphanumeric+"-_().") && !endsIn(s, ".") }

func isKeySetName(s string) bool { return madeOf(s, 1, 80, alphanumeric+"-_") }

func isVaultName(s string) bool {
	return madeOf(s, 3, 24, alphanumeric+"-") && startsIn(s, letters) && !endsIn(s, "-") && !strings.Contains(s, "--")
}

func isKeyName(s string) bool { return madeOf(s, 1, 127, alphanumeric+"-") }

func isIdentityName(s string) bool {
	return madeOf(s, 3, 128, alphanumeric+"-_") && startsIn(s, alphanumeric)
}

func isTagKey(s string) bool {
	return madeOf(s, 1, 128, alphanumeric+"_.-") && startsIn(s, letters) && !endsIn(s, ".-")
}

func isTagValue(s string) bool { return madeOf(s, 1, 256, alphanumeric+"_+,-./:;<=>?@") }

// IsRegion reports whether s has the form of a location's name.
func IsRegion(s string) bool {
	return madeOf(s, 1, maxText, alphanumeric+"-") && s == strings.ToLower(s)
}

func madeOf(s string, shortest, longest int, allowed string) bool {
	return len(s) >= shortest && len(s) <= longest && strings.Trim(s, allowed) == ""
}

func startsIn(s, set string) bool { return strings.TrimLeft(s, set) != s }

func endsIn(s, set string) bool { return strings.TrimRight(s, set) != s }
