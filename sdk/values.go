package sdk

import (
	"iter"
	"net/netip"

	"github.com/capigen/capigen/sdk/unstable/text"
)

var (
	dnsName = text.Pattern(`^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$`)
	uuid    = text.Pattern(`^[[:xdigit:]]{8}(-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}$`)
)

// IsDNSName reports whether s is at most 253 characters of labels joined by dots.
// A label has lowercase letters, digits and "-", and neither starts nor ends with "-".
// This is Kubernetes' "DNS-1123 subdomain".
func IsDNSName(s string) bool { return len(s) <= 253 && dnsName().MatchString(s) }

// IsUUID reports whether s is 8-4-4-4-12 hex digits, in either letter case.
func IsUUID(s string) bool { return uuid().MatchString(s) }

// ParseIP reads a plain IP address: one with no prefix length and no %zone.
// An IPv4 address written in IPv6's form counts as IPv4.
func ParseIP(s string) (netip.Addr, bool) {
	address, err := netip.ParseAddr(s)
	return address.Unmap(), err == nil && address.Zone() == ""
}

// Repeats yields the index of each item that equals an earlier one, with the
// index of the first of them.
func Repeats[T comparable](items []T) iter.Seq2[int, int] {
	return RepeatsFunc(items, func(item T) T { return item })
}

// RepeatsFunc is [Repeats] for items that are told apart by a key.
func RepeatsFunc[T any, K comparable](items []T, key func(T) K) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		firsts := make(map[K]int, len(items))
		for i, item := range items {
			k := key(item)
			if first, seen := firsts[k]; !seen {
				firsts[k] = i
			} else if !yield(i, first) {
				return
			}
		}
	}
}
