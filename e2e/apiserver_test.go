//go:build apiserver

package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/capigen/capigen/e2e/internal/apiserver"
	"github.com/capigen/capigen/e2e/internal/object"
	"github.com/capigen/capigen/e2e/internal/sandbox"
)

// crdFiles says where each cloud's module ships its CRDs.
var crdFiles = map[string]struct{ module, pattern string }{
	"aws":       {"sigs.k8s.io/cluster-api-provider-aws/v2", "config/crd/bases/*.yaml"},
	"azure":     {"sigs.k8s.io/cluster-api-provider-azure", "config/crd/bases/*.yaml"},
	"gcp":       {"sigs.k8s.io/cluster-api-provider-gcp", "config/crd/bases/*.yaml"},
	"nutanix":   {"github.com/nutanix-cloud-native/cluster-api-provider-nutanix", "config/crd/bases/*.yaml"},
	"openstack": {"sigs.k8s.io/cluster-api-provider-openstack", "config/crd/bases/*.yaml"},
	"vsphere":   {"sigs.k8s.io/cluster-api-provider-vsphere", "config/default/crd/bases/*.yaml"},
}

// autoscalerModule ships the CRDs of both autoscalers. No program imports it, so its version and sum are here.
const (
	autoscalerModule = "github.com/openshift/cluster-autoscaler-operator@v0.0.1-0.20260608074635-5c8643284941"
	autoscalerSum    = "h1:WoIEsMhADq1Qw/biZTdYR7AEsknsOxLxXOfARlbMI/E="
)

// download returns the directory of a module that no program imports, given as path@version.
func download(t *testing.T, module, sum string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "go", "mod", "download", "-json", module)
	cmd.Dir = t.TempDir() // outside any module, whose go.sum it would change
	out, err := cmd.Output()
	var got struct{ Dir, Sum string }
	if err != nil || json.Unmarshal(out, &got) != nil || got.Sum != sum {
		t.Fatalf("%s: %v, want the sum %s:\n%s", cmd, err, sum, out)
	}
	return got.Dir
}

// moduleDir returns the directory of the version of a module that a provider is built with.
func moduleDir(t *testing.T, c cloud, module string) string {
	t.Helper()
	return goList(t, "plugins/"+c.name, "-m", "-f", "{{.Dir}}", module)[0]
}

// pinnedCRDs returns the CRDs of the versions that a provider is built with, by group and kind.
func pinnedCRDs(s *sandbox.Sandbox, c cloud) map[string]object.Object {
	t, crds := s.T, map[string]object.Object{}
	t.Helper()
	api := moduleDir(t, c, "github.com/openshift/api")
	for _, pattern := range []string{
		filepath.Join(moduleDir(t, c, crdFiles[c.name].module), crdFiles[c.name].pattern),
		moduleDir(t, c, "sigs.k8s.io/cluster-api") + "/config/crd/bases/*.yaml",
		api + "/machine/*/zz_generated.crd-manifests/*-Default.crd.yaml",
		api + "/machine/v1beta1/zz_generated.crd-manifests/*_machinehealthchecks.crd.yaml",
		api + "/config/v1/zz_generated.crd-manifests/*_clusterversions-Default.crd.yaml",
		api + "/config/v1/zz_generated.crd-manifests/*_infrastructures-Default.crd.yaml",
		download(t, autoscalerModule, autoscalerSum) + "/install/*autoscaler.crd.yaml",
	} {
		files, _ := filepath.Glob(pattern)
		if len(files) == 0 {
			t.Fatalf("there is no %s", pattern)
		}
		for _, file := range files {
			crd := s.ReadYAML(file)
			crds[crd.Text("spec.group", "spec.names.kind")] = crd
		}
	}
	if c.name == "nutanix" {
		allowOlderFailureDomains(crds["infrastructure.cluster.x-k8s.io NutanixCluster"])
	}
	return crds
}

// allowOlderFailureDomains makes controlPlane optional in spec.failureDomains, as it is in v1.5 of the module.
// Only 4.18 and 4.19 write that list, and their installers leave the field out.
func allowOlderFailureDomains(crd object.Object) {
	for _, domain := range crd.All("spec.versions.schema.openAPIV3Schema.properties.spec.properties.failureDomains.items") {
		domain["required"] = slices.DeleteFunc(domain.Texts("required"), func(key string) bool { return key == "controlPlane" })
	}
}

// A managementCluster takes one cluster's objects at a time.
type managementCluster struct {
	*apiserver.Server
	t    *testing.T
	crds map[string]object.Object
}

// startAPIServer starts one that can serve the cloud's kinds, and has the namespaces of a running cluster.
func startAPIServer(s *sandbox.Sandbox, c cloud) managementCluster {
	t := s.T
	t.Helper()
	m := managementCluster{apiserver.Start(t, program(t, "kube-apiserver"), program(t, "etcd")), t, pinnedCRDs(s, c)}
	for _, name := range []string{machineAPINamespace, clusterAPINamespace} {
		s.Must(m.Create(s.Parse("{apiVersion: v1, kind: Namespace, metadata: {name: " + name + "}}")))
	}
	return m
}

// serve installs the CRD of an object's kind, once.
func (m managementCluster) serve(o object.Object) {
	m.t.Helper()
	if m.Serves(o) {
		return
	}
	crd := m.crds[o.Group()+" "+o.Kind()]
	if crd == nil {
		m.t.Fatalf("no pinned module has the CRD of %s", o)
	}
	m.Install(crd)
}

// offer creates the objects in order, and returns why each that was refused was, by its kind.
// It then deletes them, since some have the same name in every cluster.
func (m managementCluster) offer(objects []object.Object) map[string]string {
	m.t.Helper()
	refused := map[string]string{}
	for _, o := range objects {
		m.serve(o)
		err := m.Create(o)
		refusal, _ := errors.AsType[*apiserver.Refusal](err)
		switch {
		case o.Kind() == "Namespace" && (err == nil || refusal != nil && refusal.Reason == "AlreadyExists"):
			continue // it stays, since only a controller can finish deleting one.
		case err == nil:
			defer m.Delete(o)
		case refusal != nil && (refusal.Reason == "Invalid" || refusal.Reason == "BadRequest"):
			refused[o.Kind()] = refusal.Message
		default:
			m.t.Fatalf("creating %s: %v", o, err)
		}
	}
	return refused
}

// A warnedKind says which objects a refused-by-api-server warning is about, by its path.
type warnedKind struct {
	path  *regexp.Regexp
	kinds string
}

var warnedKinds = []warnedKind{
	{regexp.MustCompile(`^controlPlane\.replicas$|\.openstack\.`), "ControlPlaneMachineSet"},
	{regexp.MustCompile(`^platform\.azure\.computeSubnet$`), "AzureCluster"},
	{regexp.MustCompile(`^platform\.aws\.publicIpv4Pool$`), "AWSCluster AWSMachine"},
	{regexp.MustCompile(`\.aws\.rootVolume\.size$|^proxy\.noProxy$`), "AWSMachine"},
	{regexp.MustCompile(`\.gcp\.osDisk\.encryptionKey\.`), "GCPMachine"},
	{regexp.MustCompile(`\.nutanix\.failureDomains\[\d+\]\.name$`), "NutanixFailureDomain"},
	// Only a webhook refuses these, and this server has none.
	{regexp.MustCompile(`\.azure\.|^networking\.machineNetwork|\.aws\.rootVolume\.(iops|type)$`), ""},
}

func TestAPIServer(t *testing.T) {
	t.Parallel()
	each(t, virtual, func(s *sandbox.Sandbox, c cloud) {
		t := s.T
		m := startAPIServer(s, c)
		generate := func(dir string) []object.Object {
			logInFor(s, dir)
			return s.Stream(s.Capigen(0, "generate", dir, "--secrets", "include", acceptAll).Stdout)
		}

		for _, dir := range c.examples(t) {
			wantEqual(t, "what is refused of "+dir, m.offer(generate(dir)), map[string]string{})
		}

		showWarnings(s, "clusters", c.writeRandom(s, "clusters", *clusters))
		writeKnownRefusals(s, c, "clusters")
		logIn(s, markers{})
		warned := warnedOf(t, s, "clusters")
		configs, err := filepath.Glob(s.Path(configIn("clusters/*")))
		s.Must(err)
		for _, config := range configs {
			dir := filepath.Dir(config)
			name, refused := filepath.Base(dir), m.offer(generate(dir))
			if !slices.Equal(slices.Sorted(maps.Keys(refused)), warned[name]) || strings.HasPrefix(name, "known") && len(refused) == 0 {
				t.Errorf("%s, seed %d: capigen warns of %q, and the API server refuses %q\n%s",
					name, *seed, warned[name], refused, s.Read(config))
			}
		}
		t.Logf("%d configs, of which %d with a warning", len(configs), len(warned))

		wantWrongFieldsRefused(t, m, generate(c.examples(t)[0]))
	})
}

const gcpMasterKey = "controlPlane.platform.gcp.osDisk.encryptionKey"

// knownRefusals are edits to a cloud's example that the installer takes, and an API server does not.
var knownRefusals = map[string][]map[string]any{
	"aws": {
		{"controlPlane.replicas": 2},
		{"controlPlane.platform.aws.rootVolume": map[string]any{"size": 4, "type": "gp3"}},
		{"platform.aws.publicIpv4Pool": "ipv4pool-ec2-" + strings.Repeat("0", 18)},
		{"proxy.httpProxy": "http://proxy.example.com", "proxy.noProxy": strings.Repeat("a.example.com,", 64) + "b.example.com"},
	},
	"azure": {{
		"platform.azure.virtualNetwork": "shared", "platform.azure.networkResourceGroupName": "networks",
		"platform.azure.controlPlaneSubnet": "nodes", "platform.azure.computeSubnet": "nodes",
	}},
	"gcp": {
		{gcpMasterKey + ".kmsKey": map[string]any{"name": "k", "keyRing": "r", "projectID": "example.com:keys"}},
		{gcpMasterKey + ".kmsKey": map[string]any{"name": strings.Repeat("k", 63), "keyRing": strings.Repeat("r", 63)}},
		{gcpMasterKey: map[string]any{
			"kmsKey": map[string]any{"name": "k", "keyRing": "r"}, "kmsKeyServiceAccount": "keys@shop.example.com.iam.gserviceaccount.com",
		}},
	},
	"nutanix": {{
		"platform.nutanix.failureDomains.2.name": "Hall_c", "platform.nutanix.defaultMachinePlatform.failureDomains": []string{"hall-a"},
	}},
	"openstack": {
		{"controlPlane.platform.openstack.zones": []string{"nova a", "nova b"}},
	},
	"vsphere": {{"controlPlane.replicas": 4}},
}

func writeKnownRefusals(s *sandbox.Sandbox, c cloud, dir string) {
	for i, edits := range knownRefusals[c.name] {
		cluster := filepath.Join(dir, fmt.Sprint("known-", i))
		s.Copy(sandbox.Repo("examples/"+c.example), cluster)
		for path, value := range edits {
			s.Edit(configIn(cluster), path, value)
		}
		if edits["controlPlane.replicas"] == 2 || c.name == "azure" { // later releases refuse these themselves
			s.Write(settingsIn(cluster), "release: '4.17'")
		}
	}
}

// warnedOf returns the kinds that capigen says will be refused, by the name of each cluster under dir.
func warnedOf(t *testing.T, s *sandbox.Sandbox, dir string) map[string][]string {
	t.Helper()
	warned := map[string][]string{}
	for name, paths := range saidToBeRefused(s, 0, dir) {
		var kinds []string
		for _, path := range paths {
			i := slices.IndexFunc(warnedKinds, func(w warnedKind) bool { return w.path.MatchString(path) })
			if i < 0 {
				t.Fatalf("%s: warnedKinds does not know the warning at %s", name, path)
			}
			kinds = append(kinds, strings.Fields(warnedKinds[i].kinds)...)
		}
		warned[name] = slices.Compact(slices.Sorted(slices.Values(kinds)))
	}
	return warned
}

// wantWrongFieldsRefused shows that the schema of every kind is in force.
func wantWrongFieldsRefused(t *testing.T, m managementCluster, objects []object.Object) {
	t.Helper()
	for _, o := range objects {
		if o.Kind() == "MachineSet" {
			o.Set("spec.replicas", "three")
			wantText(t, m.offer([]object.Object{o})[o.Kind()], "spec.replicas", "must be of type integer")
		}
		if o.At("spec") != nil {
			o.Set("spec.wrongField", true)
			wantText(t, m.offer([]object.Object{o})[o.Kind()], `unknown field "spec.wrongField"`)
		}
	}
}
