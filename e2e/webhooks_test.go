//go:build apiserver

package e2e

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/capigen/capigen/e2e/internal/object"
	"github.com/capigen/capigen/e2e/internal/sandbox"
)

// TestWebhooks runs the Machine API's validating webhooks. They are those of the newest
// release, and have no rule for OpenStack's provider spec.
func TestWebhooks(t *testing.T) {
	t.Parallel()
	w := buildWebhooks(t)
	t.Run("configs", func(t *testing.T) { each(t, virtual, w.wantRefusalsWarnedOf) })
	t.Run("patches", func(t *testing.T) { each(t, virtual, w.wantSameVerdictOnPatches) })
	t.Run("defaults", w.wantDefaultsAreNoDrift)
}

func (w webhooks) wantRefusalsWarnedOf(s *sandbox.Sandbox, c cloud) {
	t := s.T
	logIn(s, markers{})
	wantRefused := writeWebhookCases(s, c, "clusters")
	names := slices.Collect(maps.Keys(wantRefused))
	random := c.writeRandom(s, "clusters", *clusters)
	showWarnings(s, "clusters", random)
	names = slices.AppendSeq(names, maps.Keys(random))
	s.Capigen(0, "generate", "-R", "clusters", "-o", "out", "--secrets", "omit", acceptAll)
	input := map[string]webhookCluster{}
	for _, name := range names {
		input[name] = readWebhookCluster(s, c, "clusters/"+name, "out/"+name)
	}

	warned, refused := saidToBeRefused(s, 0, "clusters"), w.offer(s, input)
	for _, name := range names {
		paths, reasons, files := warned[name], slices.Compact(slices.Sorted(maps.Values(refused[name]))), s.Files("clusters/"+name)
		if slices.ContainsFunc(reasons, func(reason string) bool { return !explains(paths, reason) }) {
			t.Errorf("%s, seed %d: capigen warns of %q, and the webhooks refuse %q\n%s", name, *seed, paths, reasons, files)
		}
		if want, known := wantRefused[name]; known && (len(reasons) > 0 != want || len(paths) > 0 != want) {
			t.Errorf("%s: want refused to be %t; capigen warns of %q, and the webhooks refuse %q\n%s", name, want, paths, reasons, files)
		}
	}
}

// wantSameVerdictOnPatches compares the providers' copies of the webhooks' rules, by which
// they reject a pool, with the originals. Each patch goes onto a set of the cloud's example.
func (w webhooks) wantSameVerdictOnPatches(s *sandbox.Sandbox, c cloud) {
	t := s.T
	example := sandbox.Repo("examples/" + c.example)
	s.Capigen(0, "generate", example, "-o", "base", "--only", "workers", "--infra-id", runningID)
	patches := s.ReadYAML(sandbox.Repo("e2e/testdata/patches.yaml")).All(c.name)
	input := map[string]webhookCluster{}
	for i, patch := range patches {
		name := fmt.Sprint("patch-", i)
		s.Copy(example, "clusters/"+name)
		s.Edit(settingsIn("clusters/"+name), "pools", []any{
			object.Object{"name": "patched", "replicas": 1, "platform": object.Object{c.name: object.Object{"providerSpec": patch}}},
		})
		input[name] = readWebhookCluster(s, c, example, "base")
		for _, set := range input[name].Objects {
			mergePatch(set.At(setProviderSpec), patch)
		}
	}
	// This one is refused on every cloud, and so shows that the webhooks ran.
	input["selector"] = readWebhookCluster(s, c, example, "base")
	input["selector"].Objects[0].Set("spec.selector.matchLabels.team", "a")

	rejected, refused := saidToBeRefused(s, sandbox.AnyStatus, "clusters"), w.offer(s, input)
	wantText(t, fmt.Sprint(refused["selector"]), "`selector` does not match")
	for i, patch := range patches {
		if name := fmt.Sprint("patch-", i); len(rejected[name]) > 0 != (len(refused[name]) > 0) {
			t.Errorf("%v: capigen rejects %q, and the webhooks refuse %q", patch, rejected[name], refused[name])
		}
	}
	t.Logf("%d patches, of which %d rejected", len(patches), len(rejected))
}

func mergePatch(target, patch map[string]any) {
	for key, value := range patch {
		from, isMapping := value.(map[string]any)
		if to, ok := target[key].(map[string]any); ok && isMapping {
			mergePatch(to, from)
		} else {
			target[key] = value // the webhooks read null as absent
		}
	}
}

// A webhookCase is a change to an example that capigen accepts, just inside or outside a rule of the webhooks.
type webhookCase struct {
	example string
	refused bool
	// config is edits to install-config.yaml, and settings replaces capigen.yaml. Both are YAML.
	config, settings string
}

const (
	vsphereDomain = "platform.vsphere.failureDomains.0"
	vsphereDisks  = "platform.vsphere.defaultMachinePlatform.dataDisks: [{name: images, sizeGiB: 100}]"
	azureWorker   = "compute.0.platform.azure"
)

func vsphereHostGroup(name string) string {
	return fmt.Sprintf("{%[1]s.name: %[2]s, %[1]s.regionType: ComputeCluster, %[1]s.zoneType: HostGroup, "+
		"%[1]s.topology.hostGroup: rack, %[1]s.topology.template: rhcos}", vsphereDomain, name)
}

var webhookCases = []webhookCase{
	{"azure", false, azureWorker + ".osDisk.diskSizeGB: 32767", ""},
	{"azure", true, azureWorker + ".osDisk.diskSizeGB: 32768", ""},
	{"azure", true, azureWorker + ".settings: {securityType: TrustedLaunch, trustedLaunch: {}}", ""},
	{"azure-confidential", true, azureWorker + ".settings.confidentialVM.uefiSettings: {secureBoot: Enabled}",
		"{release: '4.17', options: {assume: true}}"},
	{
		"azure-confidential", true,
		azureWorker + ".settings.confidentialVM.uefiSettings: {virtualizedTrustedPlatformModule: Enabled}",
		"{release: '4.17', options: {assume: true}}",
	},
	{"azure-confidential", true, "platform.azure.defaultMachinePlatform: {encryptionAtHost: true}",
		"{release: '4.17', options: {assume: true}}"},

	{"vsphere", false, vsphereDomain + ".topology.folder: /lab/vm/team/vm/x", ""},
	{"vsphere", true, vsphereDomain + ".topology.folder: /lab/team/vm/x", ""},
	{"vsphere", true, vsphereDomain + ".topology.folder: /lab//vm/x", ""},
	{"vsphere", true, "{" + vsphereDomain + ".topology.datacenter: /lab, platform.vsphere.vcenters.0.datacenters: [/lab]}", ""},
	{"vsphere", false, vsphereDisks, "release: '4.20'"},
	{"vsphere", true, vsphereDisks, "release: '4.19'"},
	{"vsphere", false, vsphereHostGroup(strings.Repeat("x", 67)), "{release: '4.22', infraID: office-x7k2p}"},
	{"vsphere", true, vsphereHostGroup(strings.Repeat("x", 68)), "{release: '4.22', infraID: campus-x7k2p}"},
}

// writeWebhookCases writes the cloud's examples and cases under dir, and returns whether each must be refused.
func writeWebhookCases(s *sandbox.Sandbox, c cloud, dir string) map[string]bool {
	refused := map[string]bool{}
	for _, example := range c.examples(s.T) {
		s.Copy(example, filepath.Join(dir, filepath.Base(example)))
		refused[filepath.Base(example)] = false
	}
	for i, known := range webhookCases {
		if !strings.HasPrefix(known.example, c.name) {
			continue
		}
		name := fmt.Sprint("case-", i)
		cluster := filepath.Join(dir, name)
		s.Copy(sandbox.Repo("examples/"+known.example), cluster)
		s.Edit(configIn(cluster), "metadata.name", name)
		for _, edits := range s.Stream(known.config) {
			for path, value := range edits {
				s.Edit(configIn(cluster), path, value)
			}
		}
		if known.settings != "" {
			s.Write(settingsIn(cluster), known.settings)
		}
		refused[name] = known.refused
	}
	return refused
}

var (
	// refusedKey finds the last key of each field that a refusal names.
	refusedKey = regexp.MustCompile(`(?:providerSpec|spec)[\w.\[\]]*\.(\w+)(?:\[\d+\])?: `)
	// writtenAs has the keys of provider specs that come from a key of another name.
	writtenAs = map[string]string{
		"folder":           "folder|datacenter",
		"vmGroup":          `vmGroup|failureDomains\[\d+\]\.name`,
		"disks":            "dataDisks",
		"encryptionAtHost": "encryptionAtHost|securityEncryptionType",
	}
)

// explains reports whether there is a warning at each field that the refusal names.
func explains(paths []string, refusal string) bool {
	keys := refusedKey.FindAllStringSubmatch(refusal, -1)
	for _, key := range keys {
		if !slices.ContainsFunc(paths, regexp.MustCompile(cmp.Or(writtenAs[key[1]], key[1])).MatchString) {
			return false
		}
	}
	return len(keys) > 0
}
