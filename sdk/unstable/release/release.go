// Package release reads and compares the versions of OpenShift.
package release

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/capigen/capigen/sdk/unstable/text"
)

// A Version is a minor release of OpenShift, whether or not capigen knows it.
// The zero Version is an unknown one, and is before every other.
type Version struct{ Major, Minor int }

// First is the oldest release whose install-config capigen reads.
var First = Version{4, 17}

var syntax = text.Pattern(`^v?([1-9]\d{0,2})\.(0|[1-9]\d{0,2})(\.\d+([-+][-+.0-9A-Za-z]+)?)?$`)

// Parse reads a version such as 4.21, v4.21 or 5.0.3-rc.1.
func Parse(s string) (Version, error) {
	match := syntax().FindStringSubmatch(s)
	if match == nil {
		return Version{}, fmt.Errorf("%.40q is not an OpenShift release, such as 4.21", s)
	}
	major, _ := strconv.Atoi(match[1]) // each has three digits at most
	minor, _ := strconv.Atoi(match[2])
	return Version{major, minor}, nil
}

// IsZero reports whether the version is unknown.
func (v Version) IsZero() bool { return v == Version{} }

// Compare returns -1 if v is before w, 1 if it is after, and else 0. 5.0 is after 4.23.
func (v Version) Compare(w Version) int {
	return cmp.Or(cmp.Compare(v.Major, w.Major), cmp.Compare(v.Minor, w.Minor))
}

// Before reports whether v is older than w.
func (v Version) Before(w Version) bool { return v.Compare(w) < 0 }

// String returns the version as users write it, or "" if it is unknown.
func (v Version) String() string {
	if v.IsZero() {
		return ""
	}
	return fmt.Sprintf("%d.%d", v.Major, v.Minor)
}

// MarshalText implements [encoding.TextMarshaler].
func (v Version) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler]. No text is the unknown version.
func (v *Version) UnmarshalText(data []byte) (err error) {
	*v = Version{}
	if len(data) > 0 {
		*v, err = Parse(string(data))
	}
	return err
}

// Needs returns the summary and the hint for something that is newer than the cluster.
func Needs(needed, current Version) (summary, hint string) {
	return fmt.Sprintf("requires OpenShift %s; this cluster is %s", needed, current),
		fmt.Sprintf("choose the release with `--release %s`, or with `release: %[1]q` in capigen.yaml", needed)
}
