package e2e

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/capigen/capigen/e2e/internal/object"
	"github.com/capigen/capigen/e2e/internal/sandbox"
)

const (
	machineSpec     = "spec.template.spec"
	setProviderSpec = machineSpec + ".providerSpec.value"
	machineAPILabel = "machine.openshift.io/cluster-api-"
)

// specFields has, for each cloud, a field of the machine's size with another value, and the field of the boot image.
var specFields = map[string]struct {
	size  string
	other any
	image func(spec object.Object) string
}{
	"aws":       {"instanceType", "r6i.4xlarge", func(object.Object) string { return "ami.id" }},
	"azure":     {"vmSize", "Standard_E16s_v5", func(object.Object) string { return "image.resourceID" }},
	"gcp":       {"machineType", "n2d-highmem-16", func(object.Object) string { return "disks.0.image" }},
	"baremetal": {"hostSelector", map[string]any{}, func(object.Object) string { return "image.url" }},
	"nutanix":   {"vcpuSockets", 24.0, func(spec object.Object) string { return "image." + cmp.Or(spec.Text("image.type"), "name") }},
	"vsphere":   {"numCPUs", 24.0, func(object.Object) string { return "template" }},
	"openstack": {"flavor", "m9.huge", func(spec object.Object) string {
		if spec.At("rootVolume") != nil {
			return "rootVolume.sourceUUID"
		}
		return "image"
	}},
}

// zoneFields has the field that names a machine's zone, on the clouds that have only one.
var zoneFields = map[string]string{"aws": "placement.availabilityZone", "azure": "zone", "gcp": "zone"}

const osLabel = "machine.openshift.io/os-id"

// keepsItsImage reports whether the Machine Config Operator leaves a set alone.
func keepsItsImage(set object.Object) bool {
	return set.At("spec.template.metadata.labels")[osLabel] != nil || strings.Contains(object.YAML(set), "osstream: rhel-10") ||
		set.Text(setProviderSpec+".securityProfile.settings.securityType") != ""
}

// A runningCluster is objects as people leave them after some years.
type runningCluster struct {
	*rand.Rand
	cloud   cloud
	objects []object.Object
}

// rename changes a set's name everywhere, or only where a person must.
func (c *runningCluster) rename(set object.Object, name string) {
	old := set.Name()
	set.Set("metadata.name", name)
	for _, o := range c.objects {
		if o.Text("spec.scaleTargetRef.name") == old {
			o.Set("spec.scaleTargetRef.name", name)
		}
	}
	if len(name) < 64 && c.IntN(2) == 0 {
		set.At("spec.selector.matchLabels")[machineAPILabel+"machineset"] = name
		set.At("spec.template.metadata.labels")[machineAPILabel+"machineset"] = name
	}
}

// aboveAnyMinimum is for an autoscaled set: to be below its minimum is drift that no file can mend.
const aboveAnyMinimum = 100

// disturb makes one change by hand to a set.
func (c *runningCluster) disturb(set object.Object) {
	n, spec, labels := c.Uint32(), set.At(setProviderSpec), set.At("spec.template.metadata.labels")
	changes := []func(){
		func() { c.rename(set, fmt.Sprint("by-hand-", n)) },
		func() { c.rename(set, fmt.Sprintf("%.50s-copy%d", set.Name(), n)) },
		func() { c.rename(set, fmt.Sprint("very.", strings.Repeat("long-", 12), n)) },
		func() {
			replicas := float64(n % 9)
			if old, fixed := set.At("spec")["replicas"].(float64); !fixed || old >= aboveAnyMinimum {
				replicas += aboveAnyMinimum
			}
			set.Set("spec.replicas", replicas)
		},
		func() { delete(set.At("spec"), "replicas") },
		func() { spec[specFields[c.cloud.name].size] = specFields[c.cloud.name].other },
		func() { spec.Set(specFields[c.cloud.name].image(spec), fmt.Sprint("custom-", n)) },
		func() {
			spec["future"] = map[string]any{"on": false, "empty": map[string]any{}, "list": []any{0.5, "010", "no", " a: b #"}}
		},
		func() { delete(spec, slices.Sorted(maps.Keys(spec))[c.IntN(len(spec))]) },
		func() { delete(labels, machineAPILabel+"machine-role") },
		func() { delete(labels, machineAPILabel+"machine-type") },
		func() { labels[machineAPILabel+"machine-role"] = []string{"master", "", "App_1"}[n%3] },
		func() { delete(set.At("metadata"), "labels") },
		func() {
			set.Set("metadata.annotations", map[string]any{"note": "two\nlines, “quoted” $HOME", "empty": ""})
			if n%2 == 0 {
				annotate(set, labelsAnnotation, "team=a,kubernetes.io/arch=amd64,rack=1")
			}
		},
		func() {
			set.Set(machineSpec+".metadata.labels", map[string]any{"rack": fmt.Sprint(n % 2), "Not Valid": "x"})
		},
		func() {
			set.Set(machineSpec+".taints", []any{map[string]any{"key": "a", "effect": "NoExecute", "timeAdded": "2024-01-01T00:00:00Z"}})
		},
		func() {
			set.Set(machineSpec+".lifecycleHooks.preDrain", []any{map[string]any{"name": "Backup", "owner": "ops"}})
		},
		func() { set.Set("spec.deletePolicy", "Newest") },
		func() {
			if field := zoneFields[c.cloud.name]; field != "" {
				spec.Set(field, fmt.Sprint(c.cloud.zones[0], n%3))
			} else if c.cloud.name == "nutanix" {
				spec.Set("failureDomain.name", fmt.Sprint("domain-", n%3))
			} else {
				spec["availabilityZone"] = fmt.Sprint("zone ", n%3)
			}
		},
		func() {
			labels[osLabel] = "Windows"
			spec.Set("userDataSecret.name", "windows-user-data")
		},
		func() { delete(set.At("spec.selector.matchLabels"), machineAPILabel+"cluster") },
		func() {
			twin, _ := object.Parse(object.YAML(set))
			twin.Set("metadata.name", "twin")
			c.rename(twin, fmt.Sprintf("%.50s-%d", set.Name(), n))
			c.objects = append(c.objects, twin)
		},
	}
	changes[c.IntN(len(changes))]()
}

// addHealthChecks adds some as people write them: for one set, for a role, or for whatever is no master.
func (c *runningCluster) addHealthChecks(sets []object.Object) {
	for i := range c.IntN(4) {
		set := sets[c.IntN(len(sets))]
		selectors := []string{
			fmt.Sprintf("{matchLabels: {%smachineset: %.60s}}", machineAPILabel, set.Name()),
			fmt.Sprintf("{matchLabels: {%smachine-role: worker}}", machineAPILabel),
			fmt.Sprintf("{matchExpressions: [{key: %smachine-role, operator: NotIn, values: [master]}]}", machineAPILabel),
			"{}",
		}
		limits := []string{"", "maxUnhealthy: 40%,", "maxUnhealthy: '1',", "maxUnhealthy: 3, nodeStartupTimeout: 15m,"}
		check, _ := object.Parse(fmt.Sprintf(`{apiVersion: machine.openshift.io/v1beta1, kind: MachineHealthCheck,
  metadata: {name: by-hand-%d, namespace: openshift-machine-api},
  spec: {selector: %s, %s unhealthyConditions: [{type: Ready, status: Unknown, timeout: 300s}]}}`,
			i, selectors[c.IntN(len(selectors))], limits[c.IntN(len(limits))]))
		c.objects = append(c.objects, check)
	}
}

func (c *runningCluster) age() {
	sets := ofKind(c.objects, "MachineSet")
	for range c.IntN(2 * len(sets)) {
		c.disturb(sets[c.IntN(len(sets))])
	}
	for i, o := range c.objects {
		if o.Kind() == "MachineAutoscaler" && c.IntN(4) == 0 {
			o.Set("metadata.name", fmt.Sprint("scaler-", i))
			o.Set("spec.maxReplicas", 40.0)
		}
		if o.Kind() == "MachineHealthCheck" && c.IntN(3) == 0 {
			o.Set("metadata.name", fmt.Sprint("check-", i))
			o.All("spec.unhealthyConditions")[0]["timeout"] = "90s"
		}
	}
	c.addHealthChecks(sets)
	c.Shuffle(len(c.objects), func(i, j int) { c.objects[i], c.objects[j] = c.objects[j], c.objects[i] })
}

// writeDump writes objects as `oc get` lists them, with what a server adds.
func writeDump(s *sandbox.Sandbox, name string, objects []object.Object) {
	var items []object.Object
	for _, o := range objects {
		item := s.Parse(object.YAML(o))
		item.Set("metadata.resourceVersion", "1")
		item.Set("status.observedGeneration", 1)
		items = append(items, item)
	}
	s.WriteYAML(name, map[string]any{"apiVersion": "v1", "kind": "List", "items": items})
}

// withoutNulls returns data as a cluster stores it.
func withoutNulls(value any) any {
	switch v := value.(type) {
	case object.Object:
		return withoutNulls(map[string]any(v))
	case map[string]any:
		kept := map[string]any{}
		for key, child := range v {
			if child != nil {
				kept[key] = withoutNulls(child)
			}
		}
		return kept
	case []any:
		kept := []any{}
		for _, item := range v {
			kept = append(kept, withoutNulls(item))
		}
		return kept
	}
	return value
}

// asStored returns an object without its nulls, and without the label of its architecture, which a controller
// adds to an annotation. The other labels there are sorted, since their order does not count.
func asStored(o object.Object) any {
	stored := withoutNulls(o).(map[string]any)
	metadata := object.Object(stored).At("metadata")
	annotations := metadata.At("annotations")
	written, _ := annotations[labelsAnnotation].(string)
	labels := slices.DeleteFunc(strings.Split(written, ","), func(label string) bool {
		return label == "" || strings.HasPrefix(label, "kubernetes.io/arch=")
	})
	delete(annotations, labelsAnnotation)
	if len(labels) > 0 {
		annotations[labelsAnnotation] = slices.Sorted(slices.Values(labels))
	}
	if len(annotations) == 0 {
		delete(metadata, "annotations")
	}
	return stored
}

// wantImported checks that the directory gives exactly the objects, but for an autoscaled set's replicas.
func wantImported(s *sandbox.Sandbox, dir string, objects []object.Object, flags ...string) {
	s.T.Helper()
	got, want := map[string]any{}, map[string]any{}
	for _, o := range s.Stream(s.Capigen(0, append([]string{"generate", dir}, flags...)...).Stdout) {
		got[o.String()] = asStored(o)
	}
	for _, o := range objects {
		want[o.String()] = asStored(o)
	}
	for _, autoscaler := range ofKind(objects, "MachineAutoscaler") {
		delete(object.Object(want["MachineSet/"+autoscaler.Text("spec.scaleTargetRef.name")].(map[string]any)).At("spec"), "replicas")
	}
	wantEqual(s.T, fmt.Sprintf("%s, seed %d:\n%s\nthe objects", dir, *seed, s.Read(dir+"/capigen.yaml")), got, want)
}

func TestImportIsExact(t *testing.T) {
	t.Parallel()
	each(t, everyPlatform, func(s *sandbox.Sandbox, c cloud) {
		logIn(s, markers{})
		for i, name := range slices.Sorted(maps.Keys(c.writeRandomPools(s, "clusters", "plain", 1+*clusters/10))) {
			generated := s.Capigen(0, "generate", filepath.Join("clusters", name), "--only", "workers").Stdout
			running := &runningCluster{rand.New(rand.NewPCG(*seed, uint64(i))), c, s.Stream(generated)}
			running.age()
			writeDump(s, "live.yaml", running.objects)

			// No provider has the second name.
			for _, platform := range []string{c.name, "elsewhere"} {
				dir := filepath.Join(platform, name)
				_, release, _ := strings.Cut(name, "-at-")
				s.Capigen(0, "import", "live.yaml", dir, "--platform", platform, "--release", release)
				wantImported(s, dir, running.objects)
				wantEqual(s.T, "the drift of "+dir, s.Capigen(0, "diff", dir, "--live", "live.yaml").Stdout, "")
				if platform != c.name {
					running.wantSameWithProvider(s, dir)
				}
				running.wantInherited(s, dir, platform == c.name)
				if platform != bareMetal.name { // whose hosts boot what the release has
					running.wantRefreshed(s, dir, platform != c.name)
				}
			}
		}
	})
}

// wantSameWithProvider checks that files which were imported without a provider give the same objects with one.
func (c *runningCluster) wantSameWithProvider(s *sandbox.Sandbox, dir string) {
	s.T.Helper()
	addsZones := s.ReadYAML(dir+"/capigen.yaml").At("zones") != nil
	if addsZones && slices.Contains([]string{"aws", "vsphere"}, c.cloud.name) {
		return // their providers ask for a new zone's subnet or workspace, which disturb leaves as the old zone's
	}
	later := filepath.Join("later", dir)
	for name, text := range s.Files(dir) {
		s.Write(filepath.Join(later, name), strings.ReplaceAll(text, "elsewhere", c.cloud.name))
	}
	wantImported(s, later, c.objects, acceptAll)
}

// wantInherited checks that a new pool would not boot Windows, and that no pool has to patch a set into its zone.
func (c *runningCluster) wantInherited(s *sandbox.Sandbox, dir string, hasProvider bool) {
	s.T.Helper()
	isLinux := func(set object.Object) bool { return set.At("spec.template.metadata.labels")[osLabel] == nil }
	if slices.ContainsFunc(ofKind(c.objects, "MachineSet"), isLinux) {
		for _, set := range s.ReadYAML(dir + "/base.yaml").All("sets") {
			if set["pool"] == "worker" {
				wantNoText(s.T, object.YAML(set), "windows-user-data")
			}
		}
	}
	if field := zoneFields[c.cloud.name]; field != "" && hasProvider {
		_, pools, _ := strings.Cut(s.Read(dir+"/capigen.yaml"), "\npools:\n")
		wantNoText(s.T, pools, " "+field[strings.LastIndex(field, ".")+1:]+": ")
	}
}

// wantRefreshed gives most sets one new image and some another, and checks that Git takes them and keeps its comments.
func (c *runningCluster) wantRefreshed(s *sandbox.Sandbox, dir string, needsFields bool) {
	s.T.Helper()
	var updated []object.Object
	pointers := map[string]bool{}
	for _, o := range c.objects {
		o = s.Parse(object.YAML(o))
		if spec := o.At(setProviderSpec); spec != nil {
			field := specFields[c.cloud.name].image(spec)
			pointers["/"+strings.ReplaceAll(field, ".", "/")] = true
			architecture := strings.Count(o.Text("metadata.annotations"), "arm64") // each has its own images
			if choice := c.IntN(8); choice > 0 && spec.Text(field) != "" && !keepsItsImage(o) {
				spec.Set(field, fmt.Sprint("ami-000000000000000", architecture, min(choice, 2)))
			}
		}
		updated = append(updated, o)
	}
	writeDump(s, "updated.yaml", updated)
	file, mine := dir+"/capigen.yaml", "# Mine.\n\nbootImages: cluster\n"
	if needsFields {
		mine += "bootImageFields: [" + strings.Join(slices.Sorted(maps.Keys(pointers)), ", ") + "]  # mine too\n"
	}
	s.Write(file, mine+s.Read(file))
	s.Capigen(0, "import", "updated.yaml", dir, "--refresh")
	wantText(s.T, s.Read(file), mine)
	wantImported(s, dir, updated)
}

func TestADefaultClusterImportsShort(t *testing.T) {
	t.Parallel()
	each(t, clouds, func(s *sandbox.Sandbox, c cloud) {
		c.copyExample(s, "installed")
		s.Write("live.yaml", s.Capigen(0, "generate", "installed", "--only", "workers", "--infra-id", runningID).Stdout)
		s.Capigen(0, "import", "live.yaml", "imported")
		replicas := s.ReadYAML(configIn("installed")).At("compute.0")["replicas"]
		wantEqual(s.T, "capigen.yaml", s.ReadYAML("imported/capigen.yaml"), object.Object{
			"version": 1.0, "infraID": runningID, "base": "base.yaml", "pools": []any{map[string]any{"name": "worker", "replicas": replicas}},
		})
		s.Capigen(0, "diff", "installed", "--infra-id", runningID, "--live", "live.yaml")

		// A new pool is the same from either base.
		const pool = "- {name: infra, replicas: 2}\n"
		s.Write("imported/capigen.yaml", s.Read("imported/capigen.yaml")+pool)
		s.Write("installed/capigen.yaml", s.Read("installed/capigen.yaml")+"infraID: "+runningID+"\npools:\n"+pool)
		wantImported(s, "imported", s.Stream(s.Capigen(0, "generate", "installed", "--only", "workers").Stdout))
	})
}
