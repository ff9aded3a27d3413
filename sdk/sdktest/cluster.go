package sdktest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"
)

// A Cluster is how a test's input differs from a small install-config. Unless it says
// otherwise, a field is what goes between the braces of a YAML mapping: "type: big, zones: [a]".
type Cluster struct {
	// Name is metadata.name, by default "test".
	Name string
	// Release is such as "4.21", by default the provider's oldest.
	Release string
	// Top is more lines for the top level of the install-config.
	Top string
	// Platform is platform.<name>.
	Platform string
	// Defaults is defaultMachinePlatform, and the others are each pool's platform.<name>.
	// An empty one is left out. Only with Edge is there an edge pool.
	Defaults, Master, Worker, Edge string
	// MasterPool and WorkerPool are keys of the pools themselves, such as replicas.
	MasterPool, WorkerPool string
	// Facts is the platform's facts. If it is empty there is no facts.yaml.
	Facts string
	// Settings is the text of capigen.yaml.
	Settings string
	// Options are capigen's flags and environment.
	Options Options
}

// With returns a harness that lays every [Cluster] over base. A cluster's key replaces the
// base's key of that name, so "region: null" takes one away. Top and Options.Environ add up.
func (h *Harness) With(base Cluster) *Harness {
	with := *h
	with.base = base.over(h.base)
	return &with
}

func (c Cluster) over(base Cluster) Cluster {
	return Cluster{
		Name:       cmp.Or(c.Name, base.Name),
		Release:    cmp.Or(c.Release, base.Release),
		Top:        strings.TrimSpace(base.Top + "\n" + c.Top),
		Platform:   overlay(base.Platform, c.Platform),
		Defaults:   overlay(base.Defaults, c.Defaults),
		Master:     overlay(base.Master, c.Master),
		Worker:     overlay(base.Worker, c.Worker),
		Edge:       overlay(base.Edge, c.Edge),
		MasterPool: overlay(base.MasterPool, c.MasterPool),
		WorkerPool: overlay(base.WorkerPool, c.WorkerPool),
		Facts:      overlay(base.Facts, c.Facts),
		Settings:   cmp.Or(c.Settings, base.Settings),
		Options:    c.Options.over(base.Options),
	}
}

func (o Options) over(base Options) Options {
	return Options{
		InfraID:     cmp.Or(o.InfraID, base.InfraID),
		Only:        cmp.Or(o.Only, base.Only),
		Kinds:       slices.Concat(base.Kinds, o.Kinds),
		OmitSecrets: o.OmitSecrets || base.OmitSecrets,
		Lenient:     o.Lenient || base.Lenient,
		Assume:      o.Assume || base.Assume,
		CheckOnly:   o.CheckOnly || base.CheckOnly,
		Environ:     slices.Concat(base.Environ, o.Environ),
		WorkingDir:  cmp.Or(o.WorkingDir, base.WorkingDir),
	}
}

// overlay lets YAML's merge key do the work.
func overlay(base, keys string) string {
	if base == "" || keys == "" {
		return base + keys
	}
	return "<<: {" + base + "}, " + keys
}

// Input returns the files of a cluster.
func (h *Harness) Input(tb testing.TB, c Cluster) Input {
	tb.Helper()
	c = c.over(h.base)
	in := Input{Config: c.config(h.name), Settings: c.Settings, Options: c.Options}
	if c.Facts != "" {
		in.Facts = h.name + ": " + mapping(c.Facts) + "\n"
	}
	if c.Release != "" {
		in.Release = Release(tb, c.Release)
	}
	return in
}

func (c Cluster) config(platform string) string {
	section := func(keys string) string { return entry("platform", entry(platform, keys)) }
	compute := mapping("name: worker", section(c.Worker), c.WorkerPool)
	if c.Edge != "" {
		compute += ", " + mapping("name: edge", section(c.Edge))
	}
	const config = `apiVersion: v1
metadata: {name: %s}
baseDomain: example.com
controlPlane: %s
compute: [%s]
platform: {%s: %s}
%s
`
	return fmt.Sprintf(config, cmp.Or(c.Name, "test"), mapping(section(c.Master), c.MasterPool), compute,
		platform, mapping(entry("defaultMachinePlatform", c.Defaults), c.Platform), c.Top)
}

// entry returns a key whose value is a mapping, or "" if that would be empty.
func entry(key, keys string) string {
	if keys == "" {
		return ""
	}
	return key + ": " + mapping(keys)
}

func mapping(entries ...string) string {
	entries = slices.DeleteFunc(entries, func(entry string) bool { return entry == "" })
	return "{" + strings.Join(entries, ", ") + "}"
}
