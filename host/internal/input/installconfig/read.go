package installconfig

import (
	"encoding/json"
	"fmt"
	"strings"
	"sync"

	"github.com/capigen/capigen/host/internal/input/conform"
	"github.com/capigen/capigen/host/internal/input/source"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/unstable/fieldpath"
	"github.com/capigen/capigen/sdk/unstable/release"
	"github.com/capigen/capigen/sdk/unstable/schema"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// Sections is the schemas of a provider's two kinds of section.
type Sections struct {
	Platform, Pool *schema.Schema
}

// A Config is an install-config that has been read.
type Config struct {
	// Reader has the diagnostics about keys and types, and the invalid paths.
	conform.Reader
	// Checks has the other diagnostics, by their paths in Tree.
	Checks sdk.Diagnostics
	// Tree is what a provider gets.
	Tree *tree.Node

	release sdk.Release
	profile profile
	file    file
	invalid fieldpath.Set
	// successors has the path that each folded alias has become.
	successors map[string]string
}

// PlatformNode returns the section that names the provider, or nil unless there
// is exactly one.
func PlatformNode(root *source.Node) *source.Node {
	if sections := platformSections(root.Find("platform")); len(sections) == 1 && sections[0].Key != "" {
		return sections[0]
	}
	return nil
}

// platformSections returns the keys of a platform mapping that are not null, once each.
func platformSections(n *source.Node) (sections []*source.Node) {
	if n == nil || n.Kind != source.Map {
		return nil
	}
	for _, child := range new(conform.Reader).Entries(n, strings.ToLower) {
		if child.Kind != source.Null {
			sections = append(sections, child)
		}
	}
	return sections
}

// Options says how to read an install-config.
type Options struct {
	// Sections is zero if there is no provider. The platform's sections are then skipped.
	Sections
	Release release.Version
	Lenient bool
}

// Read reads a mapping as an install-config, and finds every mistake in its common fields.
func Read(root *source.Node, opts Options) *Config {
	c := &Config{
		Reader:  conform.Reader{Lenient: opts.Lenient, Release: opts.Release, EmptyIsAbsent: true},
		release: knownRelease(opts.Release),
		profile: profileAt(opts.Release),
	}
	c.readTree(root, opts.Sections)
	c.foldAliases()
	c.invalid = fieldpath.NewSet(c.Invalid)
	c.setDefaults()
	if err := json.Unmarshal(c.Tree.AppendJSON(nil), &c.file); err != nil {
		panic(err) // the tree has the schema of that very type
	}
	c.checkNames()
	c.checkPools()
	c.checkNetworking()
	c.checkAccess()
	c.checkFeatures()
	c.checkPKI()

	c.Tree.Take("pullSecret")
	c.dropFencing()
	return c
}

func (c *Config) readTree(root *source.Node, own Sections) {
	name := ""
	if n := PlatformNode(root); n != nil {
		name = strings.ToLower(n.Key)
	}
	platformSlot, poolSlots := platformSlots(commonSchema())
	c.Special = map[*schema.Schema]func(*source.Node, string) *tree.Node{
		platformSlot: func(n *source.Node, path string) *tree.Node {
			if name == "" {
				c.refusePlatforms(n)
			}
			return c.section(n, name, own.Platform, path)
		},
	}
	for _, slot := range poolSlots {
		c.Special[slot] = func(n *source.Node, path string) *tree.Node { return c.section(n, name, own.Pool, path) }
	}
	c.Special[commonSchema().Properties["arbiter"].Properties["platform"]] = c.Special[poolSlots[0]]
	c.Whole = sync.OnceValue(func() *schema.Schema { return SchemaWith(map[string]Sections{name: own}) })
	c.Tree = c.Value(root, commonSchema(), "")
}

func (c *Config) refusePlatforms(n *source.Node) {
	sections := platformSections(n)
	if len(sections) < 2 {
		c.Refuse(n, conform.CodeMissing, "names no platform",
			"it needs one key, a provider's name, with settings under it: see `capigen plugin list`")
		return
	}
	summary := fmt.Sprintf("must name one platform, not both %q and %q", sections[0].Key, sections[1].Key)
	c.Refuse(n, string(sdk.CodeConflict), summary, "if the second is a setting of the first, indent it further")
}

// section reads a platform mapping, whose only key may be name.
func (c *Config) section(n *source.Node, name string, s *schema.Schema, path string) *tree.Node {
	c.EmptyIsAbsent = false
	defer func() { c.EmptyIsAbsent = true }()

	result := tree.NewMap()
	for key, child := range c.Entries(n, strings.ToLower) {
		child.ShowKey()
		if name == "" || child.Kind == source.Null {
			continue
		}
		if key != name {
			c.Report(conform.AtKey(child, string(sdk.CodeConflict), fmt.Sprintf("is not the cluster's platform, which is %q", name), ""))
		} else if s != nil {
			if value := c.Value(child, s, fieldpath.Key(path, name)); value != nil {
				result.Set(name, value)
			}
		}
	}
	return result
}

// isInvalid reports whether a value at, above or below the path did not fit the schema.
func (c *Config) isInvalid(at sdk.Path) bool { return c.invalid.Touches(at.String()) }
