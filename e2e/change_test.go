package e2e

import (
	"path"
	"strings"
	"testing"

	"github.com/capigen/capigen/e2e/internal/sandbox"
)

const (
	// clusterFile has what the stand-in for oc prints.
	clusterFile = "~/cluster.yaml"

	generateStep = "Commit the objects"
	reviewStep   = "Review a change"
	driftStep    = "Check for drift"
	adoptStep    = "Adopt the cluster"
	imagesStep   = "Take new boot images"
	updateStep   = "Keep a change that was made by hand"
	listStep     = "See what runs where"
	roleStep     = "Give a job an account that only reads"
	loginsStep   = "Collect its logins"
	nightlyStep  = "Report drift every night"
	pinStep      = "Or start from the install-config"
)

func TestChangeAnImportedCluster(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	g, settings := openGuide(t, s, "change"), settingsIn("clusters/prod")
	s.Write(clusterFile, oldCluster(s))

	wantNoText(t, g.run(0, adoptStep).Stderr, "warning")
	wantEqual(t, "the drift of a cluster that was just adopted", g.run(0, driftStep).Stdout, "")
	s.Write(settings, s.Read(settings)+g.block("Add a pool"))
	wantNoText(t, g.run(0, generateStep).Stderr, "warning")
	wantEqual(t, "what is not committed", s.Git("status", "--porcelain", "--ignored"), "")

	gpuFile := "manifests/prod/openshift/machineset_" + runningID + "-gpu-us-east-2a.yaml"
	gpu := s.ReadYAML(gpuFile).At(setProviderSpec)
	wantEqual(t, "the new pool's machines",
		gpu.Texts("instanceType", "blockDevices.ebs.volumeSize", "subnet.filters.values", "securityGroups.filters.values"),
		[]string{"g6.2xlarge", "300", runningID + "-private-us-east-2a", runningID + "-worker-sg"})
	wantEqual(t, "the other pool's spot terms, in the new one", gpu["spotMarketOptions"], nil)
	wantText(t, g.run(1, driftStep).Stdout, "# added: MachineSet/"+runningID+"-gpu-us-east-2a")

	g.run(0, reviewStep)
	committed := s.Read(settings)
	s.Write(settings, strings.Replace(committed, "replicas: 4", "autoscaling: {minReplicas: 3, maxReplicas: 9}", 1))
	wantText(t, g.run(1, reviewStep).Stdout, "DANGER: a MachineSet loses its replicas")
	s.Write(settings, committed)

	// The pools are applied, and then an upgrade brings another image.
	writeDump(s, clusterFile, s.Objects("manifests/prod"))
	s.Write(clusterFile, strings.ReplaceAll(s.Read(clusterFile), oldImage, newImage))
	wantText(t, g.run(0, driftStep).Stderr, "the cluster owns its boot image", newImage)
	g.run(0, imagesStep)
	g.run(0, generateStep)
	wantEqual(t, "capigen.yaml", s.Read(settings), committed)
	wantEqual(t, "the new pool's image", s.ReadYAML(gpuFile).Text(setProviderSpec+".ami.id"), newImage)
	wantNoText(t, g.run(0, driftStep).Stderr, "boot image")

	wantText(t, g.run(0, listStep).Stdout, "gpu", "g6.2xlarge", newImage)

	s.Remove(clusterFile) // so oc fails
	wantText(t, g.run(2, driftStep).Stderr, "clusters/prod/capigen.yaml: error: the cluster cannot be read: oc has failed")

	wantArgoCDToLeave(g, "ami")
	for _, step := range []string{pinStep, updateStep, roleStep, loginsStep, nightlyStep} {
		g.block(step) // the next test runs the first, and TestAPIServerFleetFollowsTheGuide the others
	}
	g.finish()
}

// wantArgoCDToLeave checks that the guide's Application ignores one field of the committed sets, and deletes none.
func wantArgoCDToLeave(g *guide, bootImage string) {
	t, s := g.t, g.sandbox
	t.Helper()
	app := s.Parse(g.block("Apply with Argo CD")).At("spec")
	set := ofKind(s.Objects(app.Text("source.path")), "MachineSet")[0]
	wantEqual(t, "what Argo CD ignores", app.Text("ignoreDifferences.group", "ignoreDifferences.kind", "syncPolicy.syncOptions"),
		set.Group()+" MachineSet RespectIgnoreDifferences=true")
	var ignored []string
	for _, pointer := range app.Texts("ignoreDifferences.jsonPointers") {
		if field := strings.ReplaceAll(pointer[1:], "/", "."); set.Text(field) != "" {
			ignored = append(ignored, path.Base(pointer))
		}
	}
	wantEqual(t, "the fields that Argo CD ignores", ignored, []string{bootImage})
	wantEqual(t, "pruning", app.Text("syncPolicy.automated.prune"), "false")
}

// startChange follows the guide with the cloud's example, until its MachineSets are in Git. It has no credentials.
func startChange(t *testing.T, s *sandbox.Sandbox, c cloud) *guide {
	t.Helper()
	g := openGuide(t, s, "change")
	c.copyExample(s, "clusters/prod")
	config := s.ReadYAML(configIn("clusters/prod"))
	s.Env = append(s.Env, "SERVER=https://api."+config.Text("metadata.name")+"."+config.Text("baseDomain")+":6443")
	g.run(0, pinStep)
	wantNoText(t, g.run(0, generateStep).Stderr, "warning")
	return g
}

func TestChangeAnInstalledCluster(t *testing.T) {
	t.Parallel()
	each(t, clouds, func(s *sandbox.Sandbox, c cloud) {
		t := s.T
		g := startChange(t, s, c)
		wantMachineSets(t, s, 3)
		wantEqual(t, "the diff of an unchanged cluster", g.run(0, reviewStep).Stdout, "")
		writeDump(s, clusterFile, s.Objects("manifests/prod"))
		g.run(0, driftStep)

		s.Edit(configIn("clusters/prod"), "controlPlane.hyperthreading", "Disabled")
		wantEqual(t, "the diff after a change to the control plane", g.run(0, reviewStep).Stdout, "")

		s.Edit(configIn("clusters/prod"), "compute.0.replicas", 12)
		diff := g.run(1, reviewStep).Stdout
		wantText(t, diff, "# changed: MachineSet/"+runningID, "+  replicas: 4")
		wantNoText(t, diff, "DANGER")
		g.run(0, generateStep)
		wantText(t, g.run(1, driftStep).Stdout, "+spec.replicas: 4")

		c.setWorkerZones(s, "clusters/prod", c.zones[1:])
		diff = g.run(1, reviewStep).Stdout
		wantText(t, diff, "DANGER: a MachineSet is removed")
		wantEqual(t, "a MachineSet is said to change zone", strings.Contains(diff, "DANGER: a MachineSet changes zone"), c.numbered)
		g.run(0, generateStep)
		wantMachineSets(t, s, 2)

		// The guide's advice: a zone at the end moves no other.
		c.setWorkerZones(s, "clusters/prod", []string{c.zones[1], c.zones[2], c.zones[0]})
		wantNoText(t, g.run(1, reviewStep).Stdout, "DANGER")
		g.run(0, generateStep)
		wantEqual(t, "what is not committed", s.Git("status", "--porcelain", "--ignored"), "")

		imageKeys := map[string]string{"aws": "ami", "azure": "image", "gcp": "image", "openstack": "image", "vsphere": "template"}
		wantArgoCDToLeave(g, imageKeys[c.name])
	})
}

// wantMachineSets checks that the directory holds and lists n MachineSets of the running cluster, and nothing else.
func wantMachineSets(t *testing.T, s *sandbox.Sandbox, n int) {
	t.Helper()
	listed := s.ReadYAML("manifests/prod/kustomization.yaml").Texts("resources")
	wantEqual(t, "objects, and files in kustomization.yaml", []int{len(s.Objects("manifests/prod")), len(listed)}, []int{n, n})
	for _, name := range listed {
		wantText(t, s.ReadYAML("manifests/prod/"+name).String(), "MachineSet/"+runningID+"-worker-")
	}
}

func TestChangeTraps(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	g := startChange(t, s, aws)

	out := s.Capigen(2, "generate", "clusters/prod", "--kind", "MachineSets")
	wantText(t, out.Stderr, `"MachineSets"`, "AWSMachine", "MachineSet")

	// A run that forgets --only must not hand the control plane to the GitOps tool.
	listed := s.Read("manifests/prod/kustomization.yaml")
	wantText(t, s.Capigen(0, "generate", "clusters/prod", "-o", "manifests/prod").Stderr, "last run: --only workers")
	wantEqual(t, "kustomization.yaml", s.Read("manifests/prod/kustomization.yaml"), listed)

	s.Edit("manifests/prod/openshift/99_openshift-cluster-api_worker-machineset-0.yaml", "spec.replicas", 9)
	wantText(t, g.run(1, generateStep).Stderr, "machineset-0.yaml", "was edited")

	s.Write("clusters/prod/metadata.json", `{"infraID": ""}`)
	wantText(t, g.run(1, generateStep).Stderr, "metadata.json", "[infra-id]")

	unpinned := s.Capigen(1, "generate", sandbox.Repo("examples/aws"), "--require-infra-id")
	wantText(t, unpinned.Stderr, "no infra ID", "oc get infrastructure cluster")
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
