package kubectl

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
)

// A Resource is a kind of object, as an API server names it.
type Resource struct{ Group, Version, Plural string }

// String returns the name that a Role and `oc get` take.
func (r Resource) String() string { return r.Plural + "." + r.Group }

// Get returns, as a List in JSON, the resources' objects in the namespace and in none,
// with their managed fields. A resource that the cluster does not serve has no objects.
func (c *Client) Get(ctx context.Context, from Context, namespace string, resources []Resource) ([]byte, error) {
	ctx, cancel := withTimeout(ctx, c.Timeout, "the cluster")
	defer cancel()
	resources = slices.Clone(resources)
	for len(resources) > 0 {
		list, err := c.run(ctx, "get", join(resources), "--namespace="+namespace, "--output=json", "--show-managed-fields",
			"--context="+from.name)
		exit, exited := errors.AsType[*exitError](err)
		if !exited {
			return list, err
		}
		i := slices.IndexFunc(resources, exit.saysUnknown)
		if i < 0 {
			return nil, c.explain(exit, resources)
		}
		if err := c.confirmAbsent(ctx, from, resources[i]); err != nil {
			return nil, err
		}
		resources = slices.Delete(resources, i, i+1)
	}
	return []byte(`{"apiVersion": "v1", "items": [], "kind": "List"}`), nil
}

func join(resources []Resource) string {
	var names []string
	for _, r := range resources {
		names = append(names, r.String())
	}
	return strings.Join(names, ",")
}

// saysUnknown reports whether the program has not found the resource: in the cluster's
// list of them, or where its cache of that list has it.
func (e *exitError) saysUnknown(r Resource) bool {
	return strings.Contains(e.stderr, fmt.Sprintf("doesn't have a resource type %q", r.Plural)) ||
		strings.Contains(e.stderr, fmt.Sprintf(`/%s, Resource=%s": the server could not find`, r.Version, r.Plural))
}

// confirmAbsent asks for the resources of r's group, as any login may. The program also calls
// a resource unknown when it has failed to read that list, and then there may well be objects.
func (c *Client) confirmAbsent(ctx context.Context, from Context, r Resource) error {
	out, err := c.run(ctx, "get", "--raw="+path.Join("/apis", r.Group, r.Version), "--context="+from.name)
	exit, exited := errors.AsType[*exitError](err)
	switch {
	case exited && exit.reason() == "NotFound":
		return nil
	case exited:
		return c.explain(exit, []Resource{r})
	case err != nil:
		return err
	}
	type served struct{ Name string }
	var group struct {
		Kind      string
		Resources []served
	}
	if json.Unmarshal(out, &group) != nil || group.Kind != "APIResourceList" {
		return errors.New("the server is not a Kubernetes API")
	}
	if slices.Contains(group.Resources, served{r.Plural}) {
		return fmt.Errorf("the cluster serves %s, but %s did not find them", r, c.program())
	}
	return nil
}
