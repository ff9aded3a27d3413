// Command webhooks offers objects to the Machine API's real webhooks. It is
// a module of its own, so that only `make e2e` has to build the operator's dependencies.
//
// Its argument is a JSON file of clusters by name. It prints why each refused object
// was refused, by its cluster's name and then by Kind/name. With -default, it prints
// each cluster's MachineSets as the mutating webhook leaves them.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"

	configv1 "github.com/openshift/api/config/v1"
	"github.com/openshift/machine-api-operator/pkg/webhooks"
	admissionv1 "k8s.io/api/admission/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/component-base/featuregate"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"
)

// A cluster is what the webhooks know of one, and the Machines and MachineSets to create in it.
type cluster struct {
	Platform configv1.PlatformType
	InfraID  string
	// Private says that the cluster has no public DNS zone.
	Private bool
	// Gates must have each feature gate that the webhooks ask about.
	Gates   map[featuregate.Feature]bool
	Objects []unstructured.Unstructured
}

func main() {
	var err error
	switch args := os.Args[1:]; {
	case len(args) == 1:
		err = run(args[0], (*cluster).offer)
	case len(args) == 2 && args[0] == "-default":
		err = run(args[1], (*cluster).withDefaults)
	default:
		log.Fatal("usage: webhooks [-default] FILE")
	}
	if err != nil {
		log.Fatal(err)
	}
}

func run[Result any](file string, try func(*cluster) (Result, error)) error {
	data, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	var clusters map[string]*cluster
	if err := json.Unmarshal(data, &clusters); err != nil {
		return err
	}

	// The webhooks' constructors read the cluster's settings from the server that $KUBECONFIG names.
	var current atomic.Pointer[cluster]
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { current.Load().serve(w, r) }))
	defer server.Close()
	if err := useServer(server.URL, file+".kubeconfig"); err != nil {
		return err
	}

	results := map[string]Result{}
	for name, c := range clusters {
		current.Store(c)
		if results[name], err = try(c); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return json.NewEncoder(os.Stdout).Encode(results)
}

func useServer(url, kubeconfig string) error {
	const format = "{current-context: c, contexts: [{name: c, context: {cluster: c}}], clusters: [{name: c, cluster: {server: %q}}]}"
	if err := os.WriteFile(kubeconfig, fmt.Appendf(nil, format, url), 0o600); err != nil {
		return err
	}
	return os.Setenv("KUBECONFIG", kubeconfig)
}

// serve answers for the cluster's Infrastructure and DNS objects.
func (c *cluster) serve(w http.ResponseWriter, r *http.Request) {
	var reply any = configv1.Infrastructure{Status: configv1.InfrastructureStatus{
		InfrastructureName: c.InfraID, PlatformStatus: &configv1.PlatformStatus{Type: c.Platform},
	}}
	if strings.Contains(r.URL.Path, "/dnses/") {
		var dns configv1.DNS
		if !c.Private {
			dns.Spec.PublicZone = &configv1.DNSZone{}
		}
		reply = dns
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(reply) // the client reports a broken reply
}

func (c *cluster) offer() (refused map[string]string, err error) {
	validators, err := c.validators()
	if err != nil {
		return nil, err
	}
	refused = map[string]string{}
	for _, o := range c.Objects {
		name := o.GetKind() + "/" + o.GetName()
		data, err := o.MarshalJSON()
		if err != nil {
			return nil, err
		}
		request := admissionv1.AdmissionRequest{Operation: admissionv1.Create, Object: runtime.RawExtension{Raw: data}}
		switch reply := validators[o.GetKind()].Handle(context.Background(), admission.Request{AdmissionRequest: request}); {
		case reply.Result.Code == http.StatusForbidden:
			refused[name] = reply.Result.Message
		case !reply.Allowed:
			return nil, fmt.Errorf("%s: %s", name, reply.Result.Message)
		}
	}
	return refused, nil
}

// validators returns the cluster's webhooks, by the kind that each checks.
func (c *cluster) validators() (map[string]*admission.Webhook, error) {
	specs := map[featuregate.Feature]featuregate.FeatureSpec{}
	for name, on := range c.Gates {
		specs[name] = featuregate.FeatureSpec{Default: on}
	}
	gates := featuregate.NewFeatureGate()
	if err := gates.Add(specs); err != nil {
		return nil, err
	}
	machines, err := webhooks.NewMachineValidator(everySecret{}, gates)
	if err != nil {
		return nil, err
	}
	sets, err := webhooks.NewMachineSetValidator(everySecret{}, gates)
	return map[string]*admission.Webhook{"Machine": machines, "MachineSet": sets}, err
}

// everySecret finds any Secret. The webhooks use their client for nothing else.
type everySecret struct{ client.Client }

func (everySecret) Get(context.Context, client.ObjectKey, client.Object, ...client.GetOption) error {
	return nil
}
