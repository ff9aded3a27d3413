package clusterfile

import (
	"strings"

	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/unstable/text"
)

const (
	// MaxLabelLength is the longest value of a label, and so the longest name of a MachineSet.
	MaxLabelLength = 63
	// maxNameLength leaves room for the kind in the name of the object's file.
	maxNameLength = 170

	labelRule = `up to 63 letters, digits, "-", "_" and ".", with a letter or a digit at each end`
)

var labelText = text.Pattern(`^[A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?$`)

// IsLabelValue reports whether Kubernetes takes s as the value of a label or a taint.
func IsLabelValue(s string) bool {
	return s == "" || len(s) <= MaxLabelLength && labelText().MatchString(s)
}

// IsLabelKey reports whether Kubernetes takes s as the key of a label or a taint.
func IsLabelKey(s string) bool {
	if prefix, name, ok := strings.Cut(s, "/"); ok {
		return sdk.IsDNSName(prefix) && name != "" && IsLabelValue(name)
	}
	return s != "" && IsLabelValue(s)
}

func (s *Settings) checkLabelKey(at sdk.Path, key string) {
	if !IsLabelKey(key) {
		s.Checks.Error(at, sdk.CodeInvalid, "is not a valid key").Hint(`a key is %s, perhaps after a DNS name and "/"`, labelRule)
	}
}

func (s *Settings) checkLabelValue(at sdk.Path, value string) {
	if !IsLabelValue(value) {
		s.Checks.Error(at, sdk.CodeInvalid, "is not a valid label value").Hint("a value is empty, or %s", labelRule)
	}
}

// checkName checks the name of an object, if one is given.
func (s *Settings) checkName(at sdk.Path, name string, maxLength int) {
	if len(name) > maxLength {
		s.Checks.Error(at, sdk.CodeInvalid, "has %d characters, and may have %d at most", len(name), maxLength)
	} else if name != "" && !sdk.IsDNSName(name) {
		s.Checks.Error(at, sdk.CodeInvalid, "is not a DNS name").
			Hint(`use lowercase letters, digits, "-" and "."; each part starts and ends with a letter or a digit`)
	}
}
