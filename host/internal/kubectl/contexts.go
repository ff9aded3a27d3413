package kubectl

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/capigen/capigen/host/internal/diag"
)

// A Context is one of the kubeconfig's: a way to one cluster, with a login.
type Context struct {
	// Server is the address of the cluster's API, as [Address] spells it.
	Server string

	name string
}

// ErrNoContext says that no context leads to a server.
var ErrNoContext = errors.New("no context of the kubeconfig has the server")

// config is what is needed of a kubeconfig.
type config struct {
	current  string
	contexts []Context
}

// readConfig leaves it to the program to find and merge the files. Without --raw it prints no token or key.
func (c *Client) readConfig(ctx context.Context) (config, error) {
	if c.Kubeconfig != "" {
		if _, err := os.Stat(c.Kubeconfig); err != nil {
			return config{}, fmt.Errorf("the kubeconfig cannot be read: %w", err)
		}
	}
	ctx, cancel := withTimeout(ctx, max(c.Timeout, time.Minute), c.program()) // no cluster is asked yet
	defer cancel()
	out, err := c.run(ctx, "config", "view", "--output=json")
	if _, exited := errors.AsType[*exitError](err); err != nil && !exited {
		return config{}, err
	}
	var view struct {
		Current  string `json:"current-context"`
		Clusters []struct {
			Name    string
			Cluster struct{ Server string }
		}
		Contexts []struct {
			Name    string
			Context struct{ Cluster string }
		}
	}
	if err != nil || json.Unmarshal(out, &view) != nil {
		return config{}, diag.WithHint(errors.New("the kubeconfig cannot be read"), "`"+c.program()+" config view` says why")
	}
	servers := map[string]string{}
	for _, cluster := range view.Clusters {
		servers[cluster.Name] = Address(cluster.Cluster.Server)
	}
	read := config{current: view.Current}
	for _, entry := range view.Contexts {
		if entry.Name != "" { // to --context, "" means the current one
			read.contexts = append(read.contexts, Context{Server: servers[entry.Context.Cluster], name: entry.Name})
		}
	}
	return read, nil
}

// Current returns the context that the user is logged in to.
func (c *Client) Current(ctx context.Context) (Context, error) {
	if err := c.load(ctx); err != nil {
		return Context{}, err
	}
	return c.named(c.config.current, "current context")
}

// Named returns the context of that name.
func (c *Client) Named(ctx context.Context, name string) (Context, error) {
	if err := c.load(ctx); err != nil {
		return Context{}, err
	}
	return c.named(name, fmt.Sprintf("context %q", name))
}

func (c *Client) named(name, what string) (Context, error) {
	i := slices.IndexFunc(c.config.contexts, func(k Context) bool { return k.name == name })
	if i < 0 {
		return Context{}, diag.WithHint(errors.New("the kubeconfig has no "+what),
			"log in to the cluster; `"+c.program()+" config get-contexts` lists those that --context can choose")
	}
	found := c.config.contexts[i]
	if found.Server == "" { // the program would try localhost
		return Context{}, fmt.Errorf("the kubeconfig's %s has no valid server", what)
	}
	return found, nil
}

// For returns a context that has the server: the current one if it does, and else the first by name.
func (c *Client) For(ctx context.Context, server string) (Context, error) {
	if err := c.load(ctx); err != nil {
		return Context{}, err
	}
	address := Address(server)
	var found []Context
	for _, k := range c.config.contexts {
		if k.Server != address || address == "" {
			continue
		}
		if k.name == c.config.current {
			return k, nil
		}
		found = append(found, k)
	}
	if len(found) == 0 {
		return Context{}, diag.WithHint(fmt.Errorf("%w %s", ErrNoContext, address),
			"log in to it; if you reach it under another address, choose that context with --context")
	}
	return found[0], nil
}

// Address returns the one spelling of a server's URL, without any login or query. It is "" if there is no host.
func Address(server string) string {
	if !strings.Contains(server, "://") {
		server = "https://" + server
	}
	u, err := url.Parse(server)
	if err != nil || u.Hostname() == "" {
		return ""
	}
	defaultPort := map[string]string{"https": ":443", "http": ":80"}[u.Scheme]
	host := strings.TrimSuffix(strings.ToLower(u.Host), defaultPort)
	return (&url.URL{Scheme: u.Scheme, Host: host, Path: strings.TrimRight(u.Path, "/")}).String()
}
