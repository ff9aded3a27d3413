package e2e

import (
	"strings"
	"testing"

	"github.com/capigen/capigen/e2e/internal/sandbox"
)

// useClusterAPI makes the AWS cluster in a directory one whose three sets are the Cluster API's.
func useClusterAPI(s *sandbox.Sandbox, dir string) {
	s.Write(dir+"/capigen.yaml", "release: \"5.0\"\ninfraID: "+runningID)
	s.Edit(configIn(dir), "featureSet", "TechPreviewNoUpgrade")
	s.Edit(configIn(dir), "compute.0.replicas", 9)
}

func TestClusterAPISetsAreWorkers(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	aws.copyExample(s, "prod")
	useClusterAPI(s, "prod")
	for flags, want := range map[string][2]int{
		"--only workers": {3, 3}, "--kind MachineSet": {3, 0}, "--kind awsmachinetemplate": {0, 3},
	} {
		objects := s.Stream(s.Shell(0, "capigen generate prod "+flags).Stdout)
		wantEqual(t, "the sets and templates of "+flags, [2]int{len(ofKind(objects, "MachineSet")), len(ofKind(objects, "AWSMachineTemplate"))},
			want)
		wantEqual(t, "all objects of "+flags, len(objects), want[0]+want[1])
	}

	s.Shell(0, "capigen generate prod -o out --kustomization")
	list := s.Read("out/kustomization.yaml")
	wantEqual(t, "listed files", strings.Count(list, "\n- "), 6)
	wantText(t, list, "worker-capi-machineset-2.yaml", "worker-machinetemplate-2.yaml")

	s.Write("prod/capigen.yaml", `release: "5.0"`)
	wantText(t, s.Shell(1, "capigen generate prod --kind AWSMachineTemplate").Stderr, "[infra-id]")
}

func TestDiffJudgesClusterAPISets(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		field  string
		value  any
		status int
		want   []string
	}{
		"size": {"platform.aws.type", "m7i.4xlarge", 0, []string{
			"| `worker` | `9` | `m6i.2xlarge` → **`m7i.4xlarge`** | `ami-", "reaches only new Machines",
			"oc delete -n openshift-cluster-api awsmachinetemplate/" + runningID + "-worker-",
		}},
		"disk":      {"platform.aws.rootVolume.size", 333, 0, []string{"`rootVolume.size`: "}},
		"halved":    {"replicas", 3, 1, []string{"a pool loses more than half its machines: from 9 to 3"}},
		"zero":      {"replicas", 0, 1, []string{"a pool is scaled to zero"}},
		"a zone":    {"platform.aws.zones", aws.zones[1:], 1, []string{"a MachineSet is removed"}},
		"same name": {"management", "MachineAPI", 1, []string{"a MachineSet is removed", "3 added, 0 changed, 6 removed"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := sandbox.New(t)
			aws.copyExample(s, "prod")
			useClusterAPI(s, "prod")
			s.Shell(0, "capigen generate prod -o out --only workers")
			s.Edit(configIn("prod"), "compute.0."+c.field, c.value)
			wantText(t, s.Shell(c.status, "capigen diff prod -o out --format markdown --fail-on danger").Stdout, c.want...)
		})
	}
}

func TestInstallWithClusterAPISets(t *testing.T) {
	t.Parallel()
	const prefix = workDir + "/openshift/99_openshift-cluster-api_worker-"
	s := sandbox.New(t)
	g := startInstall(t, s, aws)
	useClusterAPI(s, "clusters/prod")
	wantText(t, g.run(1, "Replace its objects").Stderr, "worker-machineset-0.yaml: error: would not be replaced")

	// The real objects stand in for the installer's, in another order.
	asInstallers := "rm " + workDir + "/.capigen-state.json"
	s.Shell(0, "rm "+prefix+"machineset-* && "+strings.TrimSpace(g.block("Replace its objects"))+" && "+asInstallers)
	for _, kind := range []string{"capi-machineset-", "machinetemplate-"} {
		first, last := s.Read(prefix+kind+"0.yaml"), s.Read(prefix+kind+"2.yaml")
		s.Write(prefix+kind+"0.yaml", last)
		s.Write(prefix+kind+"2.yaml", first)
	}
	g.run(0, "Replace its objects")

	s.Shell(0, asInstallers)
	s.Edit(prefix+"machinetemplate-0.yaml", "spec.template.spec.instanceType", "m5.large")
	s.Write(prefix+"capi-machineset-3.yaml", "kind: FromTheInstaller")
	wantText(t, g.run(1, "Replace its objects").Stderr, `instanceType: was "m5.large"`, "capi-machineset-3.yaml: error: would not be replaced")
}
