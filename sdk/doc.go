// Package sdk is what a capigen provider is written with.
//
// A provider is three structs and a function. The structs say what users may
// write under platform.<name>, under a pool's platform.<name>, and in facts.yaml.
// The function gets one cluster as a [Request], and fills a [Response] with
// objects or diagnostics. [Serve] does the rest. Package sdk/kube builds the
// objects that all clouds share, and package sdk/sdktest tests a provider.
//
// # Struct tags
//
// The structs yield the provider's JSON Schemas, and with them the checks of
// keys and types, `capigen explain` and completion in editors. A field may be a
// string, bool, int, int32, int64, float64, struct, slice, map with string keys,
// any, json.RawMessage, or a pointer to one of these. A type that reads itself from text, such as
// [net/netip.Addr] or resource.Quantity, counts as a string, and text that it
// refuses is an error at the user's line. The tags are:
//
//	json:"name"        the key; users may write it in any letter case
//	doc:"…"            a description for people
//	required:"true"    refused when absent, "" or []
//	enum:"a,b"         the allowed values of a string, or of a list's strings; "" means unset
//	pattern:"^[a-z]+$" a regular expression that such a string must match; write \\d for \d
//	minLength:"3"      the fewest characters of such a string
//	maxLength:"63"     the most
//	min:"0" max:"9"    the range of an integer
//	default:"…"        the value of a string, an integer or a *bool that is unset
//	secret:"true"      never shown in a diagnostic
//	deprecated:"true"  marked so in the docs; the provider warns with [Diagnostics.Deprecated]
//	merge:"…"          see [Pool.Merge]
//
// These say which OpenShift releases have a field or a value. At any other it is an
// error that names the release, and the provider does not see it:
//
//	since:"4.19"              the first release that has the field
//	until:"4.19"              the last one; its doc should name the successor
//	enumSince:"a=4.20,b=4.21" the first release that has each of these values
//	allowEmpty:"true"         at other releases, ignore the field if it is "", [] or a mapping of such
//	noEffect:"true"           it changes no object, so --lenient makes that error a warning
//
// A value that breaks one of these rules is reported, and reaches the provider
// as if it had not been written: see [Cluster.Invalid].
//
// Other libraries' tags are left alone. One that is a slip away from a tag above,
// as secrt is, stops the provider at its start.
package sdk
