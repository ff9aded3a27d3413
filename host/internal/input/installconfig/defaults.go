package installconfig

import (
	"cmp"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/capigen/capigen/host/internal/input/conform"
	"github.com/capigen/capigen/host/internal/input/source"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/providerv1"
	"github.com/capigen/capigen/sdk/unstable/fieldpath"
	"github.com/capigen/capigen/sdk/unstable/schema"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// foldAliases moves each deprecated field to its successor. A value keeps its
// origin, so a diagnostic about it names the field that the user wrote.
func (c *Config) foldAliases() {
	c.successors = map[string]string{}
	asIs := func(n *tree.Node) *tree.Node { return n }
	asList := func(n *tree.Node) *tree.Node {
		return &tree.Node{Kind: tree.List, Children: []*tree.Node{n}, Origin: n.Origin}
	}
	asEntries := func(n *tree.Node) *tree.Node {
		return asList((&tree.Node{Kind: tree.Map, Origin: n.Origin}).Set("cidr", n))
	}

	if old := c.Tree.Get("imageContentSources"); old != nil && c.Tree.Get("imageDigestSources") != nil {
		c.Refuse(written(old), string(sdk.CodeConflict), "cannot be set together with imageDigestSources", "move its entries there")
	}
	c.fold(c.Tree, "", "imageContentSources", "imageDigestSources", asIs)

	networking := c.Tree.Default("networking", tree.NewMap())
	c.fold(networking, "networking", "type", "networkType", asIs)
	c.fold(networking, "networking", "machineCIDR", "machineNetwork", asEntries)
	c.fold(networking, "networking", "serviceCIDR", "serviceNetwork", asList)
	c.fold(networking, "networking", "clusterNetworks", "clusterNetwork", asIs)

	for i, entry := range networking.Get("clusterNetwork").Items() {
		if hostPrefix := entry.Get("hostPrefix"); hostPrefix != nil && hostPrefix.Text == "0" && entry.Get("hostSubnetLength") != nil {
			entry.Take("hostPrefix")
		}
		cidr, _ := netip.ParsePrefix(entry.Get("cidr").Str())
		c.fold(entry, fieldpath.Index("networking.clusterNetwork", i), "hostSubnetLength", "hostPrefix", func(n *tree.Node) *tree.Node {
			hostPrefix := 0
			if length, _ := strconv.Atoi(n.Text); length != 0 {
				hostPrefix = cidr.Addr().BitLen() - max(length, -128)
			}
			return &tree.Node{Kind: tree.Number, Text: strconv.Itoa(hostPrefix), Origin: n.Origin}
		})
	}
	for i, path := range c.Invalid {
		c.Invalid[i] = c.foldPath(path)
	}
}

func (c *Config) fold(parent *tree.Node, parentPath, alias, successor string, convert func(*tree.Node) *tree.Node) {
	old, superseded := parent.Take(alias), parent.Get(successor) != nil
	if old != nil {
		summary := "deprecated; use " + successor
		if superseded {
			summary = "deprecated, and ignored because " + successor + " is set"
		}
		c.Report(conform.AtKey(written(old), string(sdk.CodeDeprecated), summary, "").AsWarning())
	}
	if superseded {
		return
	}
	if old != nil {
		parent.Set(successor, convert(old))
	}
	if len(c.Invalid) > 0 {
		c.successors[fieldpath.Key(parentPath, alias)] = fieldpath.Key(parentPath, successor)
	}
}

// foldPath returns where a path is once the aliases are folded.
func (c *Config) foldPath(path string) (folded string) {
	steps, _ := fieldpath.Parse(path) // the reader made it
	for _, step := range steps {
		folded = step.From(folded)
		folded = cmp.Or(c.successors[folded], folded)
	}
	return folded
}

func written(n *tree.Node) *source.Node { return n.Origin.(*source.Node) }

func (c *Config) setDefaults() {
	entry := func(cidr string) *tree.Node { return tree.NewMap().Set("cidr", tree.NewString(cidr)) }
	number := func(text string) *tree.Node { return &tree.Node{Kind: tree.Number, Text: text} }

	networking := c.Tree.Get("networking")
	if plugin := networking.Get("networkType"); c.profile.anyCaseOVN && strings.EqualFold(plugin.Str(), ovn) {
		plugin.Text = ovn
	}
	networking.Default("machineNetwork", tree.NewList(entry(providerv1.DefaultMachineNetwork)))
	networking.Default("clusterNetwork", tree.NewList(entry(providerv1.DefaultClusterNetwork).Set("hostPrefix", number("23"))))
	networking.Default("serviceNetwork", tree.NewList(tree.NewString(providerv1.DefaultServiceNetwork)))

	c.Tree.Default("controlPlane", tree.NewMap()).Set("name", tree.NewString(sdk.PoolMaster))
	compute := c.Tree.Default("compute", tree.NewList())
	named := func(name string) int {
		return slices.IndexFunc(compute.Children, func(pool *tree.Node) bool { return pool.Get("name").Str() == name })
	}
	if named(sdk.PoolWorker) < 0 {
		// A pool whose name is invalid was most likely meant to be this one.
		if named("") < 0 {
			compute.Children = append(compute.Children, tree.NewMap())
		}
		compute.Children[named("")].Set("name", tree.NewString(sdk.PoolWorker))
	}
	for _, pool := range compute.Children {
		if pool.Get("name").Str() == sdk.PoolEdge {
			pool.Default("replicas", number("0"))
		}
	}
	applyDefaults(c.Tree, commonSchema())
}

// applyDefaults fills in the schema's defaults wherever their mapping is present.
func applyDefaults(n *tree.Node, s *schema.Schema) {
	if s.Items != nil {
		for _, item := range n.Children {
			applyDefaults(item, s.Items)
		}
	}
	given := len(n.Children)
	for name, property := range s.Properties {
		if child := n.Get(name); child != nil {
			applyDefaults(child, property)
		} else if property.Default != nil {
			value, _ := tree.ParseJSON(property.Default) // schema.Derive wrote it
			n.Set(name, value)
		}
	}
	slices.SortFunc(n.Children[given:], func(a, b *tree.Node) int { return strings.Compare(a.Key, b.Key) })
}
