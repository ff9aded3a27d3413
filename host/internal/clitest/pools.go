package clitest

import (
	"cmp"

	"github.com/capigen/capigen/sdk"
)

// AcmeSpec is the provider spec of [AcmeWithPools].
type AcmeSpec struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Size       string `json:"size"`
	Zone       string `json:"zone"`
}

type acmeSettings struct {
	Size  string `json:"size" enum:"small,medium,large,huge" enumSince:"huge=4.21" doc:"Size of each machine."`
	Label string `json:"label" pattern:"^[a-z]+$" maxLength:"8" doc:"Has no effect."`
}

// AcmeWithPools returns [Acme] at every release, with pool settings, and with one real MachineSet for its objects.
func AcmeWithPools() sdk.Provider[AcmePlatform, AcmePool, AcmeFacts] {
	p := Acme()
	p.Releases, p.Generate = sdk.Releases(), generateAcmeSet
	p.Pools = sdk.Pools[acmeSettings, AcmeSpec, AcmeFacts]{
		ZoneFields: []string{"/zone"},
		Apply: func(req *sdk.PoolRequest[acmeSettings, AcmeFacts], spec *AcmeSpec, _ *sdk.Diagnostics) {
			spec.Size = cmp.Or(req.Settings.Size, spec.Size)
		},
	}
	return p
}

func generateAcmeSet(req *acmeRequest, out *sdk.Response) {
	name := req.InfraID + "-worker-a"
	labels := object{"machine.openshift.io/cluster-api-cluster": req.InfraID, "machine.openshift.io/cluster-api-machineset": name}
	spec := AcmeSpec{APIVersion: "acme.example.com/v1", Kind: "AcmeSpec", Size: req.Compute[0].Platform.Size, Zone: "a"}
	set := acmeObject("openshift/99_openshift-cluster-api_worker-machineset-0.yaml", "MachineSet", name, object{
		"selector": object{"matchLabels": labels},
		"template": object{"metadata": object{"labels": labels}, "spec": object{"providerSpec": object{"value": spec}}},
	})
	set.Value.(object)["apiVersion"] = "machine.openshift.io/v1beta1"
	out.Add(set)
}
