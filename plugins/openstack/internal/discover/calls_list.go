package discover

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/gophercloud/gophercloud/v2"
)

// A call is one kind of GET request.
type call struct {
	service service
	path    string // below the service's endpoint
	key     string // of what is wanted, in the reply
	policy  string // the service's rule that allows it, if it has one
}

// The calls that are made, besides the login. Without is_public=None, an
// administrator is not shown every private flavor or volume type.
var (
	listFlavors        = call{nova, "flavors/detail?is_public=None", "flavors", ""}
	getExtraSpecs      = call{nova, "flavors/{id}/os-extra_specs", "extra_specs", "os_compute_api:os-flavor-extra-specs:index"}
	listComputeZones   = call{nova, "os-availability-zone", "availabilityZoneInfo", "os_compute_api:os-availability-zone:list"}
	listSubnets        = call{neutron, "subnets", "subnets", "get_subnet"}
	listNetworks       = call{neutron, "networks", "networks", "get_network"}
	listFloatingIPs    = call{neutron, "floatingips", "floatingips", "get_floatingip"}
	listSecurityGroups = call{neutron, "security-groups", "security_groups", "get_security_group"}
	listVolumeZones    = call{cinder, "os-availability-zone", "availabilityZoneInfo", ""}
	listVolumeTypes    = call{cinder, "types?is_public=None", "volume_types", "volume_extension:type_get_all"}
	listImages         = call{glance, "images", "images", "get_images"}
)

func (c call) String() string {
	path, _, _ := strings.Cut(c.path, "?")
	return fmt.Sprintf("%s's GET /%s", c.service, path)
}

// A callError is a call that has failed.
type callError struct {
	call call
	err  error
}

func (e *callError) Error() string { return fmt.Sprintf("%s: %v", e.call, e.err) }
func (e *callError) Unwrap() error { return e.err }

// A filter is the query of a list call. Its empty values are left out.
type filter map[string]string

func (f filter) query() string {
	values := url.Values{}
	for key, value := range f {
		if value != "" {
			values.Set(key, value)
		}
	}
	if len(values) == 0 {
		return ""
	}
	return "?" + values.Encode()
}

// list returns the items of every page.
//
// gophercloud's own pagers do not serve here. They stop at an empty page, which
// Neutron sends when its policy hides a page's items; they read a reply without
// the list as an empty list; and they follow a loop of links forever.
func list[T any](ctx context.Context, c *cloud, call call, f filter) ([]T, error) {
	var all []T
	err := eachPage(ctx, c, call, f, func(items []T) { all = append(all, items...) })
	return all, err
}

func listOnce[T any](ctx context.Context, c *cloud, call call) func() ([]T, error) {
	return sync.OnceValues(func() ([]T, error) { return list[T](ctx, c, call, nil) })
}

// eachPage calls visit with each page's value. Its error is a *callError.
func eachPage[T any](ctx context.Context, c *cloud, call call, f filter, visit func(T)) error {
	client, err := c.locate(call.service)
	if err != nil {
		return &callError{call, err}
	}
	seen := map[string]bool{}
	for address := client.ServiceURL(call.path) + f.query(); address != ""; {
		if seen[address] {
			return &callError{call, errors.New("pagination link repeated")}
		}
		seen[address] = true

		var reply page
		if _, err := client.Get(ctx, address, &reply, nil); err != nil { //nolint:bodyclose // gophercloud has closed it
			return &callError{call, err}
		}
		var value T
		if json.Unmarshal(reply[call.key], &value) != nil {
			return &callError{call, fmt.Errorf("the reply has no %q of the expected type", call.key)}
		}
		visit(value)
		if address, err = reply.next(client); err != nil {
			return &callError{call, err}
		}
	}
	return nil
}

// A page is a reply, by its top keys.
type page map[string]json.RawMessage

// next returns the address of the following page, or "".
func (p page) next(client *gophercloud.ServiceClient) (string, error) {
	var path string // Glance's way; the others have a list of links
	if json.Unmarshal(p["next"], &path) == nil && path != "" {
		return client.Endpoint + strings.TrimPrefix(path, "/"), nil
	}
	for _, key := range slices.Sorted(maps.Keys(p)) {
		if strings.HasSuffix(key, "_links") { // not always after the list's own key
			var links []gophercloud.Link
			if err := json.Unmarshal(p[key], &links); err != nil {
				return "", fmt.Errorf("the reply has no %q of the expected type", key)
			}
			return gophercloud.ExtractNextURL(links)
		}
	}
	return "", nil
}
