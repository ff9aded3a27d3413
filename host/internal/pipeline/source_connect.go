package pipeline

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/engine"
	"github.com/capigen/capigen/host/internal/kubectl"
	"github.com/capigen/capigen/host/internal/machineset"
)

// resources are what a cluster is asked for.
var resources = []kubectl.Resource{
	{Group: "config.openshift.io", Version: "v1", Plural: "infrastructures"},
	{Group: "config.openshift.io", Version: "v1", Plural: "clusterversions"},
	{Group: "machine.openshift.io", Version: "v1beta1", Plural: "machinesets"},
	{Group: "machine.openshift.io", Version: "v1beta1", Plural: "machines"},
	{Group: "machine.openshift.io", Version: "v1beta1", Plural: "machinehealthchecks"},
	{Group: "autoscaling.openshift.io", Version: "v1beta1", Plural: "machineautoscalers"},
	{Group: "autoscaling.openshift.io", Version: "v1", Plural: "clusterautoscalers"},
}

// A Connection asks the clusters themselves, through the contexts of the user's kubeconfig.
type Connection struct {
	client  *kubectl.Client
	context string
}

// Connect returns a connection, and starts nothing yet. The kubeconfig and the context's name may be empty.
func Connect(kubeconfig, contextName string, timeout time.Duration) *Connection {
	return &Connection{&kubectl.Client{Kubeconfig: kubeconfig, Timeout: timeout, MaxSize: engine.MaxDumpSize}, contextName}
}

var errNoServer = diag.WithHint(errors.New("it has no `server`, by which to find its context"),
	"add what `oc whoami --show-server` prints to capigen.yaml as `server`, or choose a context with --context")

func (c *Connection) read(ctx context.Context, r *Runner, t target) (*engine.Dump, error) {
	fail := func(err error) error {
		return refuse(diag.Error(t.name, diag.UnreadableCluster, "the cluster cannot be read: "+err.Error(), diag.Hint(err)))
	}
	from, err := c.choose(ctx, t)
	if errors.Is(err, kubectl.ErrNoContext) {
		return nil, absentError{fail(err)}
	}
	if err != nil {
		return nil, fail(err)
	}
	began := time.Now()
	answer, err := c.client.Get(ctx, from, machineset.Namespace, resources)
	r.Log.Info("asked cluster", "config", t.name, "took", time.Since(began))
	if err != nil {
		return nil, fail(err)
	}
	dump, err := parseDump(ctx, engine.File{Name: t.name, Data: answer}, func(file engine.File) *engine.Dump {
		return engine.ReadAnswer(file, from.Server)
	})
	if err != nil {
		return nil, err
	}
	return dump, t.checkAnswer(dump)
}

// checkAnswer refuses another cluster's.
func (t target) checkAnswer(dump *engine.Dump) error {
	const hint = "correct `server` in capigen.yaml, or choose another context with --context"
	switch {
	case dump.InfraID == "":
		return refuse(diag.Error(t.name, diag.InfraID,
			"the context leads to a cluster that has no infra ID: it has no Infrastructure, and no MachineSet of OpenShift", hint))
	case t.infraID != "" && dump.InfraID != t.infraID:
		return refuse(diag.Error(t.name, diag.InfraID,
			fmt.Sprintf("the context leads to the cluster %q, but the infra ID in Git is %q", dump.InfraID, t.infraID),
			hint+"; if it is that cluster, set `infraID` there"))
	}
	return nil
}

func (c *Connection) choose(ctx context.Context, t target) (kubectl.Context, error) {
	switch {
	case c.context != "":
		return c.client.Named(ctx, c.context)
	case t.server != "":
		return c.client.For(ctx, t.server)
	case t.isNew:
		return c.client.Current(ctx)
	}
	return kubectl.Context{}, errNoServer
}
