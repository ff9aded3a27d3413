package clitest

import (
	"context"
	"fmt"
	"strings"

	"github.com/capigen/capigen/sdk"
)

// AcmeConfig generates on [Acme] as it is. More fields of platform.acme may be
// appended to it, indented by four spaces.
const AcmeConfig = `apiVersion: v1
baseDomain: example.com
metadata:
  name: demo
platform:
  acme:
    region: north
`

// AcmePlatform is the platform section of [Acme].
type AcmePlatform struct {
	Region   string   `json:"region" required:"true" doc:"Region that holds the cluster."`
	Zones    []string `json:"zones" doc:"One MachineSet each; those of the facts, or a and b, when absent."`
	Password string   `json:"password" secret:"true" doc:"Goes into a Secret. With fromEnv, it is $ACME_PASSWORD."`
	FromEnv  bool     `json:"fromEnv" doc:"Whether the password comes from the environment."`
	Token    string   `json:"token" secret:"true" doc:"Goes into the AcmeCluster."`
	Note     string   `json:"note" doc:"Any text; goes into the AcmeCluster and a warning."`
}

// AcmePool is the pool section of [Acme].
type AcmePool struct {
	Size string `json:"size" enum:"small,medium,large" default:"medium" doc:"Size of each machine."`
	Disk int32  `json:"disk" since:"4.20" min:"1" doc:"Has no effect."`
}

// AcmeFacts is the facts of [Acme].
type AcmeFacts struct {
	Zones []string `json:"zones,omitempty" doc:"Zones that the region offers."`
	Image string   `json:"image,omitempty" doc:"Boot image, which only the stream tells."`
}

type (
	acmeRequest   = sdk.Request[AcmePlatform, AcmePool, AcmeFacts]
	acmeDiscovery = sdk.DiscoverRequest[AcmePlatform, AcmePool, AcmeFacts]
	object        = map[string]any
)

// Acme returns a well-behaved provider for a cloud that does not exist. Its
// "cloud" is the variable ACME_ZONES.
func Acme() sdk.Provider[AcmePlatform, AcmePool, AcmeFacts] {
	return sdk.Provider[AcmePlatform, AcmePool, AcmeFacts]{
		Name: "acme", Version: "1.2.3", StarterConfig: AcmeConfig,
		Generate: generateAcme, GenerateEnv: []string{"ACME_PASSWORD"}, ClusterAPIKinds: []string{"AcmeCluster"},
		Discover: discoverAcme, DiscoverEnv: []string{"ACME_*"},
		DiscoverOffline: func(req *acmeDiscovery, out *sdk.DiscoverResponse[AcmeFacts]) {
			out.Facts.Image = strings.TrimSpace(string(req.Stream))
		},
	}
}

func discoverAcme(_ context.Context, req *acmeDiscovery, out *sdk.DiscoverResponse[AcmeFacts]) {
	if out.Facts.Zones = strings.Fields(req.Env.Get("ACME_ZONES")); len(out.Facts.Zones) == 0 {
		out.Error(req.PlatformPath.Child("region"), sdk.CodeNotFound, "the cloud has no such region")
	}
}

func generateAcme(req *acmeRequest, out *sdk.Response) {
	p := req.Platform
	if p.Note != "" {
		out.Warning(req.PlatformPath.Child("note"), sdk.CodeIgnored, "says %s", p.Note).Hint("%s", p.Note)
	}
	if p.FromEnv {
		out.AccountSource = "$ACME_PASSWORD"
		if p.Password = req.Env.Get("ACME_PASSWORD"); p.Password == "" && req.Wanted.Secrets && req.Wanted.ClusterAPI {
			out.MissingCredentials(req.PlatformPath.Child("fromEnv"), "ACME_PASSWORD is not set")
		}
	}
	if out.HasErrors() {
		return
	}

	cluster := acmeObject("cluster-api/02_cluster.yaml", "AcmeCluster", req.InfraID,
		object{"region": p.Region, "note": p.Note, "token": p.Token})
	if p.Token != "" {
		cluster.Sensitive = []sdk.Path{sdk.Field("spec", "token")}
	}
	out.Add(cluster, acmeObject("openshift/control-plane.yaml", "ControlPlaneMachineSet", "cluster",
		object{"size": req.ControlPlane.Platform.Size}))
	if p.Password != "" || p.FromEnv {
		secret := acmeObject("cluster-api/01_secret.yaml", "Secret", "login", nil)
		secret.Value.(object)["stringData"] = object{"password": p.Password}
		out.Add(secret)
	}

	zones := []string{"a", "b"}
	for _, given := range [][]string{req.Facts.Zones, p.Zones} {
		if len(given) > 0 {
			zones = given
		}
	}
	workers := req.Compute[0]
	for i, replicas := range sdk.Spread(workers.Replicas, len(zones)) {
		path := fmt.Sprintf("openshift/99_openshift-cluster-api_worker-machineset-%0*d.yaml", len(fmt.Sprint(len(zones))), i)
		set := acmeObject(path, "MachineSet", fmt.Sprintf("%s-worker-%d", req.InfraID, i),
			object{"zone": zones[i], "replicas": replicas, "size": workers.Platform.Size})
		set.Zone = []sdk.Path{sdk.Field("spec", "zone")}
		out.Add(set)
	}
}

func acmeObject(path, kind, name string, spec object) sdk.Object {
	return sdk.Object{Path: path, Value: object{"apiVersion": "acme.example.com/v1", "kind": kind, "metadata": object{"name": name},
		"spec": spec}}
}
