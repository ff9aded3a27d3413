package e2e

import (
	"regexp"
	"strings"
	"testing"

	"github.com/capigen/capigen/e2e/internal/sandbox"
)

const workDir = "~/prod-install"

// startInstall follows the guide up to the step that replaces the installer's objects.
func startInstall(t *testing.T, s *sandbox.Sandbox, c cloud) *guide {
	t.Helper()
	g := openGuide(t, s, "install")
	c.copyExample(s, "clusters/prod")
	s.Shell(0, "git add . && git commit -m 'Add prod'")
	logIn(s, markers{})
	s.Write("~/pull-secret.json", `{"auths":{"registry.example.com":{"auth":"bWFkZTp1cA=="}}}`+"\n")

	g.run(0, "Make the work directory")
	s.Shell(0, "cp -R clusters/prod ~/copy && cp "+workDir+"/install-config.yaml ~/copy && capigen validate ~/copy") // with its pull secret
	g.run(0, "Let the installer write its manifests")
	return g
}

func TestInstall(t *testing.T) {
	t.Parallel()
	each(t, clouds, func(s *sandbox.Sandbox, c cloud) {
		t := s.T
		g := startInstall(t, s, c)
		installers := s.Files(workDir)
		out := g.run(1, "Replace its objects")

		// The installer chose five zones, and the config has three.
		removals := regexp.MustCompile(`(?m)\brm .*\.yaml'?$`).FindAllString(out.Stderr, -1)
		wantEqual(t, "commands that remove leftovers", len(removals), 2)
		s.Shell(0, strings.Join(removals, "\n"))
		out = g.run(0, "Replace its objects")
		wantText(t, out.Stderr, "infra ID "+runningID, "cluster-infrastructure-02-config.yml")
		wantNoText(t, out.Stderr, "warning")

		// What is left is our objects with the installer's ID, and the files that only the installer makes.
		s.Capigen(0, "generate", "clusters/prod", "--infra-id", runningID, "-o", s.Path("~/ours"))
		want, got := s.Files("~/ours"), s.Files(workDir)
		for name, text := range installers {
			if strings.HasPrefix(name, ".") || strings.HasPrefix(name, "manifests/") || strings.Contains(name, "user-data") ||
				strings.Contains(name, "machineconfig") {
				want[name] = text
			}
		}
		want[".capigen-state.json"] = got[".capigen-state.json"] // ours records the flag
		wantEqual(t, "the work directory", got, want)

		g.run(0, "Create the cluster")
		wantEqual(t, "changes to the repository", s.Git("status", "--porcelain", "--ignored"), "")
		g.finish()
	})
}

func TestInstallTraps(t *testing.T) {
	t.Parallel()
	refused := func(s *sandbox.Sandbox, script string, parts ...string) {
		s.T.Helper()
		before := s.Files(workDir)
		wantText(s.T, s.Shell(1, script).Stderr, parts...)
		wantEqual(s.T, "the work directory", s.Files(workDir), before)
	}
	for name, trap := range map[string]func(s *sandbox.Sandbox, generate string){
		"another ID in the flag": func(s *sandbox.Sandbox, generate string) {
			refused(s, generate+" --infra-id other-bcdfg", "the infra ID is", "other-bcdfg", runningID)
		},
		"an earlier cluster's metadata.json": func(s *sandbox.Sandbox, generate string) {
			s.Write("clusters/prod/metadata.json", `{"infraID": "prod-bcdfg"}`)
			refused(s, generate, "clusters/prod/metadata.json", "prod-bcdfg", runningID)
		},
		"not a work directory": func(s *sandbox.Sandbox, generate string) {
			s.Remove(workDir + "/manifests/cluster-infrastructure-02-config.yml")
			refused(s, generate, "no infra ID")
		},
		"an installer of another release": func(s *sandbox.Sandbox, generate string) {
			s.Write("clusters/prod/capigen.yaml", `release: "4.22"`)
			s.Write(workDir+"/manifests/cvo-overrides.yaml", "spec: {channel: stable-4.21}")
			refused(s, generate, "the installer is of OpenShift 4.21, but", "asks for 4.22")
		},
		"the installer had other values": func(s *sandbox.Sandbox, generate string) {
			const set = "/openshift/99_openshift-cluster-api_worker-machineset-0.yaml"
			s.Shell(0, strings.Replace(generate, workDir, "~/ours --infra-id "+runningID, 1))
			s.Write(workDir+set, s.Read("~/ours"+set))
			s.Edit(workDir+set, "spec.template.spec.providerSpec.value.ami.id", "ami-newer")
			refused(s, generate, "has other values than capigen's", `ami.id: was "ami-newer"`)
		},
		"the manifests are used up": func(s *sandbox.Sandbox, generate string) {
			s.Shell(0, "openshift-install create cluster --dir "+workDir)
			refused(s, generate, "has no manifests/")
		},
		"no --force": func(s *sandbox.Sandbox, generate string) {
			refused(s, strings.Replace(generate, " --force", "", 1), "not written by capigen", "--force")
		},
		"user data is gone": func(s *sandbox.Sandbox, generate string) {
			s.Shell(0, "rm "+workDir+"/openshift/*")
			refused(s, generate, "master-user-data-secret.yaml", "worker-user-data-secret.yaml", "is missing, so openshift-install will ignore")
		},
		"file names shift": func(s *sandbox.Sandbox, generate string) {
			// Ten machines are numbered 00 to 09, and so replace none of the installer's 0 to 2.
			s.Edit(configIn("clusters/prod"), "controlPlane.replicas", 10)
			refused(s, generate+" --accept refused-by-api-server",
				"master-machines-0.yaml", "master-machines-2.yaml", "would not be replaced, and openshift-install will load it")
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := sandbox.New(t)
			trap(s, strings.TrimSpace(startInstall(t, s, aws).block("Replace its objects")))
		})
	}
}

// The real objects stand in for the installer's, in the zones' order of another of its runs.
func TestInstallHasNoFalseAlarm(t *testing.T) {
	t.Parallel()
	const set = workDir + "/openshift/99_openshift-cluster-api_worker-machineset-"
	s := sandbox.New(t)
	g := startInstall(t, s, aws)
	s.Edit(configIn("clusters/prod"), "compute.0.replicas", 4)
	s.Shell(0, "rm "+set+"*; capigen generate clusters/prod -o "+workDir+" --force && rm "+workDir+"/.capigen-state.json")
	s.Shell(0, "mv "+set+"0.yaml ~/first && mv "+set+"2.yaml "+set+"0.yaml && mv ~/first "+set+"2.yaml")
	s.Edit(set+"0.yaml", "spec.replicas", 2)
	s.Edit(set+"2.yaml", "spec.replicas", 1)

	s.Write("clusters/prod/capigen.yaml", s.Read("clusters/prod/capigen.yaml")+`
options: {only: workers, kustomization: true}
clusterAutoscaler: {}
pools:
- {name: worker, labels: {team: a}, autoscaling: {minReplicas: 3, maxReplicas: 9}}
`)
	wantNoText(t, g.run(0, "Replace its objects").Stderr, "warning")
	wantText(t, s.Read(set+"0.yaml"), "team: a", "\n  replicas: 2\n")
}
