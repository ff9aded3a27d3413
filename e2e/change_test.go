package e2e

import (
	"path"
	"strings"
	"testing"

	"github.com/capigen/capigen/e2e/internal/sandbox"
)

// startChange follows the guide until the MachineSets are in Git. It has no credentials.
func startChange(t *testing.T, s *sandbox.Sandbox, c cloud) *guide {
	t.Helper()
	g := openGuide(t, s, "change")
	c.copyExample(s, "clusters/prod")
	wantText(t, g.run(1, "Generate the MachineSets").Stderr, "no infra ID", "oc get infrastructure cluster")
	g.run(0, "Pin the infra ID")
	wantNoText(t, g.run(0, "Generate the MachineSets").Stderr, "warning")
	return g
}

func TestChange(t *testing.T) {
	t.Parallel()
	eachCloud(t, func(s *sandbox.Sandbox, c cloud) {
		t := s.T
		g := startChange(t, s, c)
		wantMachineSets(t, s, 3)
		wantEqual(t, "the diff of an unchanged cluster", g.run(0, "Make a change").Stdout, "")

		s.Edit(configIn("clusters/prod"), "controlPlane.replicas", 5)
		wantEqual(t, "the diff after a change to the control plane", g.run(0, "Make a change").Stdout, "")

		s.Edit(configIn("clusters/prod"), "compute.0.replicas", 12)
		diff := g.run(1, "Make a change").Stdout
		wantText(t, diff, "# changed: MachineSet/"+runningID, "+  replicas: 4")
		wantNoText(t, diff, "DANGER")
		g.run(0, "Generate the MachineSets")

		c.setWorkerZones(s, "clusters/prod", c.zones[1:])
		diff = g.run(1, "Make a change").Stdout
		wantText(t, diff, "DANGER: a MachineSet is removed")
		wantEqual(t, "a MachineSet is said to change zone", strings.Contains(diff, "DANGER: a MachineSet changes zone"), c.numbered)
		g.run(0, "Generate the MachineSets")
		wantMachineSets(t, s, 2)

		// The guide's advice: a zone at the end moves no other.
		c.setWorkerZones(s, "clusters/prod", []string{c.zones[1], c.zones[2], c.zones[0]})
		wantNoText(t, g.run(1, "Make a change").Stdout, "DANGER")
		g.run(0, "Generate the MachineSets")
		wantEqual(t, "what is not committed", s.Git("status", "--porcelain", "--ignored"), "")

		app := s.Stream(g.block("Apply it"))[0].At("spec")
		set := s.Objects(app.Text("source.path"))[0]
		wantEqual(t, "what Argo CD ignores", app.Text("ignoreDifferences.group", "ignoreDifferences.kind", "syncPolicy.syncOptions"),
			set.Group()+" MachineSet RespectIgnoreDifferences=true")
		var ignored []string
		for _, pointer := range app.Texts("ignoreDifferences.jsonPointers") {
			if field := strings.ReplaceAll(pointer[1:], "/", "."); set.Text(field) != "" {
				ignored = append(ignored, path.Base(pointer))
			}
		}
		bootImage := map[string]string{"aws": "ami", "azure": "image", "openstack": "image", "vsphere": "template"}
		wantEqual(t, "the fields that Argo CD ignores", ignored, []string{"replicas", bootImage[c.name]})
		wantEqual(t, "pruning", app.Text("syncPolicy.automated.prune"), "false")
		g.finish()
	})
}

// wantMachineSets checks that the directory holds and lists n MachineSets of the running cluster, and nothing else.
func wantMachineSets(t *testing.T, s *sandbox.Sandbox, n int) {
	t.Helper()
	listed := s.ReadYAML("live/prod/kustomization.yaml").Texts("resources")
	wantEqual(t, "objects, and files in kustomization.yaml", []int{len(s.Objects("live/prod")), len(listed)}, []int{n, n})
	for _, name := range listed {
		wantText(t, s.ReadYAML("live/prod/"+name).String(), "MachineSet/"+runningID+"-worker-")
	}
}

func TestChangeTraps(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	g := startChange(t, s, clouds[0])

	out := s.Capigen(2, "generate", "clusters/prod", "--kind", "MachineSets")
	wantText(t, out.Stderr, `"MachineSets"`, "AWSMachine", "MachineSet")

	// A run that forgets --kind must not hand the control plane to the GitOps tool.
	listed := s.Read("live/prod/kustomization.yaml")
	wantText(t, s.Capigen(0, "generate", "clusters/prod", "-o", "live/prod").Stderr, "[forgotten-flag]")
	wantEqual(t, "kustomization.yaml", s.Read("live/prod/kustomization.yaml"), listed)

	s.Edit("live/prod/openshift/99_openshift-cluster-api_worker-machineset-0.yaml", "spec.replicas", 9)
	wantText(t, g.run(1, "Generate the MachineSets").Stderr, "machineset-0.yaml", "was edited")

	// With oc logged out, the file gets an empty ID.
	s.Write("clusters/prod/metadata.json", `{"infraID": ""}`)
	wantText(t, g.run(1, "Generate the MachineSets").Stderr, "metadata.json", "[infra-id]")
}

func TestRemovingAStaticWorkerIsDangerous(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	s.Copy(sandbox.Repo("examples/vsphere-static-ips"), "prod")
	s.Capigen(0, "generate", "prod", "-o", "out", "--secrets", "omit")

	hosts := s.ReadYAML(configIn("prod")).All("platform.vsphere.hosts")
	s.Edit(configIn("prod"), "platform.vsphere.hosts", hosts[:len(hosts)-1])
	s.Edit(configIn("prod"), "compute.0.replicas", 1)
	wantText(t, s.Capigen(1, "diff", "prod", "-o", "out").Stdout, "-worker-1\n# DANGER: a Machine is removed")
}
