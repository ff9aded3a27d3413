package pools_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/sdktest"
)

// The provider of these tests, cirrus, makes one worker set for each zone, and has settings for pools.

type cirrusPlatform struct {
	Zones     []string `json:"zones"`
	EdgeZones []string `json:"edgeZones"`
	Token     string   `json:"token" secret:"true"`
	Static    bool     `json:"static"`
}

type cirrusFacts struct {
	Images map[string]string `json:"images,omitempty"`
	Sizes  []string          `json:"sizes,omitempty"`
}

type cirrusSettings struct {
	Size string `json:"size"`
	Disk struct {
		GiB   int32 `json:"gib" min:"10"`
		Turbo bool  `json:"turbo" since:"4.20"`
	} `json:"disk"`
	Image   string      `json:"image"`
	Spot    *cirrusSpot `json:"spot"`
	License string      `json:"license" secret:"true"`
}

type cirrusSpot struct {
	MaxPrice string `json:"maxPrice,omitempty"`
}

type cirrusSpec struct {
	Kind        string       `json:"kind"`
	Size        string       `json:"size"`
	Image       string       `json:"image"`
	Zone        string       `json:"zone"`
	Disks       []cirrusDisk `json:"disks"`
	Spot        *cirrusSpot  `json:"spot,omitempty"`
	Reservation string       `json:"reservation,omitempty"`
	Token       string       `json:"token,omitempty"`
	License     string       `json:"license,omitempty"`
	Public      bool         `json:"public"`
	Network     any          `json:"network,omitempty"`
}

type cirrusDisk struct {
	GiB       int32 `json:"gib"`
	Encrypted bool  `json:"encrypted"`
	IOPS      int32 `json:"iops"`
}

type (
	cirrusProvider = sdk.Provider[cirrusPlatform, struct{}, cirrusFacts]
	cirrusPools    = sdk.Pools[cirrusSettings, cirrusSpec, cirrusFacts]
	cirrusPool     = sdk.PoolRequest[cirrusSettings, cirrusFacts]
)

const (
	specPath    = "spec.template.spec.providerSpec.value"
	machineType = `"apiVersion": "machine.openshift.io/v1beta1", "kind": "MachineSet"`
)

// cirrusSet has keys that cirrusSpec lacks, and lacks some that it has.
func cirrusSet(infraID, pool, suffix, zone string, replicas int32, node, spec string) string {
	return fmt.Sprintf(`{%[8]s, "metadata": {"name": "%[1]s-%[2]s-%[3]s", "namespace": "openshift-machine-api", "labels": {
		"machine.openshift.io/cluster-api-cluster": %[1]q, "machine.openshift.io/cluster-api-machine-role": %[2]q, "os": "9"}},
	"spec": {"replicas": %[5]d, "selector": {"matchLabels": {
		"machine.openshift.io/cluster-api-cluster": %[1]q, "machine.openshift.io/cluster-api-machineset": "%[1]s-%[2]s-%[3]s"}},
	"template": {"metadata": {"labels": {"os": "9",
		"machine.openshift.io/cluster-api-cluster": %[1]q, "machine.openshift.io/cluster-api-machineset": "%[1]s-%[2]s-%[3]s",
		"machine.openshift.io/cluster-api-machine-role": %[2]q, "machine.openshift.io/cluster-api-machine-type": %[2]q}},
	"spec": {%[6]s "providerSpec": {"value": {%[7]s "kind": "cirrusSpec", "size": "m", "image": "x86", "zone": %[4]q,
		"future": {"id": 9007199254740993}, "disks": [{"gib": 120, "encrypted": true, "tier": "gold"}]}}}}}}`,
		infraID, pool, suffix, zone, replicas, node, spec, machineType)
}

func generateCirrus(req *sdk.Request[cirrusPlatform, struct{}, cirrusFacts], out *sdk.Response) {
	out.Add(sdk.Object{Path: "openshift/master.yaml", Value: json.RawMessage(
		`{"apiVersion": "machine.openshift.io/v1beta1", "kind": "Machine", "metadata": {"name": "master-0"}}`)})
	inSpec := sdk.Field(strings.Split(specPath, ".")...)
	spec, sensitive := "", []sdk.Path(nil)
	if req.Platform.Token != "" {
		spec, sensitive = fmt.Sprintf(`"token": %q,`, req.Platform.Token), []sdk.Path{inSpec.Child("token")}
	}
	if req.Platform.Static {
		spec += `"network": {"devices": [{"from": [{"group": "installer.openshift.io"}]}]},`
	}
	for _, pool := range req.Compute {
		zones, node := req.Platform.Zones, ""
		if pool.Name == sdk.PoolEdge {
			zones = req.Platform.EdgeZones
			node = `"metadata": {"labels": {"edge": ""}}, "taints": [{"key": "edge", "effect": "NoSchedule"}],`
		}
		for i, replicas := range sdk.Spread(pool.Replicas, len(zones)) {
			out.Add(sdk.Object{
				Path:  fmt.Sprintf("openshift/%s-%03d.yaml", pool.Name, i),
				Value: json.RawMessage(cirrusSet(req.InfraID, pool.Name, fmt.Sprint(i), zones[i], replicas, node, spec)),
				Zone:  []sdk.Path{inSpec.Child("zone")}, Sensitive: sensitive,
			})
		}
	}
}

func newCirrusPools() cirrusPools {
	return cirrusPools{
		ZoneFields: []string{"/zone"}, BootImageFields: []string{"/image"}, PoolOnlyFields: []string{"/spot"},
		Apply: func(req *cirrusPool, spec *cirrusSpec, out *sdk.Diagnostics) {
			s := req.Settings
			if s.Size == "tiny" {
				out.Error(req.Path.Child("size"), sdk.CodeInvalid, "is too small")
			}
			for to, from := range map[*string]string{&spec.Size: s.Size, &spec.Image: s.Image, &spec.License: s.License} {
				if from != "" {
					*to = from
				}
			}
			if s.Disk.GiB > 0 && len(spec.Disks) > 0 {
				spec.Disks[0].GiB = s.Disk.GiB
			}
			if s.Spot != nil {
				spec.Spot = s.Spot
			}
		},
		Image: func(req *cirrusPool, spec *cirrusSpec, out *sdk.Diagnostics) {
			if spec.Image = req.Facts.Images[string(req.Architecture)]; spec.Image == "" {
				out.MissingFact(req.ArchitecturePath, req.FactsPath.Child("images"), "cirrus: {images: {arm64: ID}}")
			}
		},
		Check: func(req *cirrusPool, spec *cirrusSpec, out *sdk.Diagnostics) {
			if spec.Spot != nil && spec.Reservation != "" {
				out.Error(req.Origin("reservation"), sdk.CodeConflict, "spot excludes a reservation")
			}
		},
		Zone:   func(_ *sdk.LiveCluster, spec *cirrusSpec) string { return spec.Zone },
		Traits: func(_, spec *cirrusSpec) sdk.Traits { return sdk.Traits{Physical: spec.Size == "metal"} },
		Lift: func(base, spec *cirrusSpec) (s cirrusSettings) {
			if s.Spot = spec.Spot; spec.Size != base.Size {
				s.Size = spec.Size
			}
			return s
		},
		Default: func(cluster *sdk.LiveCluster, spec *cirrusSpec) {
			if spec.Image == "" {
				spec.Image = cluster.InfraID + "-image"
			}
		},
	}
}

func cirrus() cirrusProvider {
	return cirrusProvider{Name: "cirrus", Version: "1.0.0", Releases: sdk.Releases(), Generate: generateCirrus, Pools: newCirrusPools()}
}

// cirrusWithoutPools is the provider as it would have been built before pools existed.
func cirrusWithoutPools() cirrusProvider {
	p := cirrus()
	p.Pools = nil
	return p
}

// cirrusInput has four workers in the zones a, b and c, unless the platform's settings say otherwise.
func cirrusInput(settings string, platform ...string) sdktest.Input {
	section := strings.Join(platform, ", ")
	if !strings.Contains(section, "zones:") {
		section = strings.Join(append(platform, "zones: [a, b, c]"), ", ")
	}
	compute := "{name: worker, replicas: 4}"
	if strings.Contains(section, "edgeZones") {
		compute += ", {name: edge, replicas: 1}"
	}
	return sdktest.Input{
		Config: "apiVersion: v1\nmetadata: {name: c}\nbaseDomain: example.com\ncompute: [" + compute + "]\nplatform: {cirrus: {" + section +
			"}}\n",
		Settings: settings,
	}
}

// wantFields compares fields of the object of a kind whose file ends in the name. Each field's path is followed by its JSON.
func wantFields(t *testing.T, r sdktest.Result, kind, name string, fields ...string) {
	t.Helper()
	o := r.Object(t, kind, name+".yaml")
	for i := 0; i < len(fields); i += 2 {
		sdktest.WantField(t, o, fields[i], fields[i+1])
	}
}
