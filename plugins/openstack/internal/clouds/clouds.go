// Package clouds reads a login from clouds.yaml, clouds-public.yaml and
// secure.yaml, by the installer's rules. Client libraries have other rules, and
// take their variables and working directory from the process.
//
// No error or warning of this package holds a value from those files.
package clouds

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/capigen/capigen/sdk"
)

// A Cloud is one entry, merged from all three files.
type Cloud struct {
	// CACert is the content of the entry's CA file, or nil.
	CACert []byte
	// Dropped describes each key under auth that is not kept, and where it is.
	Dropped []string

	name, file string
	entry      settings
}

func (c *Cloud) String() string { return fmt.Sprintf("cloud %q of %s", c.name, c.file) }

// Get returns a value of the entry, such as region_name, or "".
func (c *Cloud) Get(key string) string { return c.entry.text(key) }

// Auth returns a value under the entry's auth, or "".
func (c *Cloud) Auth(key string) string {
	auth, _ := c.entry["auth"].(settings)
	return auth.text(key)
}

// Verify reports whether the cloud's certificates are to be checked.
func (c *Cloud) Verify() bool { return c.entry["verify"] == true }

// Incomplete returns what the entry lacks for a login.
func (c *Cloud) Incomplete() []*Problem {
	var problems []*Problem
	if c.Auth("auth_url") == "" {
		problems = append(problems, &Problem{Summary: c.String() + " has no auth_url"})
	}
	if cmp.Or(c.Auth("password"), c.Auth("token"), c.Auth("application_credential_secret")) == "" {
		problems = append(problems, &Problem{
			Summary: c.String() + " has no password, token or application_credential_secret",
			Hint:    searchHint("secure") + ", and not beside the clouds file",
		})
	}
	return problems
}

// A Problem is what is wrong with the user's files.
type Problem struct {
	Summary string
	// Hint may be empty.
	Hint string
}

// Load returns the cloud of that name.
func Load(env sdk.Env, name string) (*Cloud, *Problem) {
	c := &Cloud{name: name, file: find(env, "clouds")}
	if named := env.Get("OS_CLIENT_CONFIG_FILE"); named != "" {
		if c.file = env.Abs(named); !exists(c.file) {
			return nil, &Problem{Summary: fmt.Sprintf("$OS_CLIENT_CONFIG_FILE names %s, which does not exist", c.file)}
		}
	}
	if c.file == "" {
		return nil, &Problem{Summary: "there is no clouds.yaml", Hint: searchHint("clouds") + ", unless $OS_CLIENT_CONFIG_FILE names it"}
	}
	if problem := c.merge(env); problem != nil {
		return nil, problem
	}

	if endpoint, ok := c.entry["interface"]; ok {
		c.entry = settings{"endpoint_type": endpoint}.under(c.entry)
		delete(c.entry, "interface")
	}
	if path := c.Get("cacert"); path != "" {
		var err error
		if c.CACert, err = env.ReadFile(path); err != nil {
			return nil, unreadable("the CA file "+env.Abs(path), err)
		}
		if len(c.CACert) == 0 {
			return nil, &Problem{Summary: fmt.Sprintf("the CA file %s is empty", env.Abs(path))}
		}
	}
	return c, nil
}

// merge lays the entry over its public profile, and secure.yaml over both.
func (c *Cloud) merge(env sdk.Env) *Problem {
	own, problem := c.require(env, c.file, "clouds", "cloud", c.name)
	if problem != nil {
		return problem
	}
	var public, secure settings
	if profile := cmp.Or(own.text("profile"), own.text("cloud")); profile != "" {
		path := find(env, "clouds-public")
		if path == "" {
			return &Problem{
				Summary: fmt.Sprintf("%s has the profile %q, but there is no clouds-public.yaml", c, profile),
				Hint:    searchHint("clouds-public"),
			}
		}
		if public, problem = c.require(env, path, "public-clouds", "profile", profile); problem != nil {
			return problem
		}
	}
	if path := find(env, "secure"); path != "" {
		if secure, _, problem = c.read(env, path, "clouds", c.name); problem != nil {
			return problem
		}
	}
	c.entry = settings{"verify": true}.under(public).under(own).under(secure)
	return nil
}

// require is read for an entry that must be there.
func (c *Cloud) require(env sdk.Env, path, topKey, noun, name string) (settings, *Problem) {
	entry, names, problem := c.read(env, path, topKey, name)
	if entry != nil || problem != nil {
		return entry, problem
	}
	hint := fmt.Sprintf("it has nothing under the key %q", topKey)
	if len(names) > 0 {
		hint = "it has " + strings.Join(names, ", ")
	}
	return nil, &Problem{Summary: fmt.Sprintf("%s has no %s %q", path, noun, name), Hint: hint}
}

// read returns a file's entry of that name, or nil, and the names of all its entries.
func (c *Cloud) read(env sdk.Env, path, topKey, name string) (settings, []string, *Problem) {
	data, err := env.ReadText(path)
	if err != nil {
		return nil, nil, unreadable(path, err)
	}
	r := reader{path: path}
	entries := r.entries(data, topKey)
	var entry settings
	if node, ok := entries[name]; ok {
		entry = r.entry(&node)
	}
	c.Dropped = append(c.Dropped, r.dropped...)
	return entry, slices.Sorted(maps.Keys(entries)), r.problem
}

// find returns the first file with the base name in the search path, or "".
func find(env sdk.Env, base string) string {
	dirs := []string{"."}
	if home := env.Get("HOME"); home != "" {
		dirs = append(dirs, filepath.Join(home, ".config", "openstack"))
	}
	dirs = append(dirs, "/etc/openstack")
	for _, extension := range []string{".yaml", ".yml"} {
		for _, dir := range dirs {
			if path := env.Abs(filepath.Join(dir, base+extension)); exists(path) {
				return path
			}
		}
	}
	return ""
}

func searchHint(base string) string {
	return base + ".yaml is searched for in the working directory, ~/.config/openstack and /etc/openstack"
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func unreadable(what string, err error) *Problem {
	return &Problem{Summary: fmt.Sprintf("cannot read %s: %v", what, cmp.Or(errors.Unwrap(err), err))}
}
