package cli_test

import (
	"os"
	"testing"
)

func TestOmittingSecretsOmitsEveryObjectThatHoldsOne(t *testing.T) {
	t.Parallel()
	s := newSandbox(t, "token: hunter3")
	const note = "left out what holds a secret, as Secrets are: AcmeCluster/demo-5rhhg (in spec.token)"
	for _, args := range [][]string{{"generate"}, {"generate", "--secrets", "omit"}, {"generate", "-R", "."}} {
		out := s.Run(0, args...)
		out.Stdout.Has("kind: MachineSet").Lacks("hunter3", "AcmeCluster")
		out.Stderr.Has(note).Lacks("hunter3", "warning")
	}
	s.Run(0, "generate", "--format", "json").Stdout.Lacks("hunter3")
	s.Run(0, "generate", "--secrets", "include").Stdout.Has("token: hunter3")
	s.Run(0, "validate", "--secrets", "omit").Stderr.Has("[secret-in-object]")

	generate(s, 0, "--secrets", "omit").Has(note)
	wantFiles(s, false, clusterFile, ignoreFile)
	diff(s, 0).Stderr.Has(note)
}

func TestASetThatGainsASecretIsNotDropped(t *testing.T) {
	t.Parallel()
	s := newSandbox(t, "region: secret-set")
	useScript(s, runFaulty)
	generate(s, 0, "--secrets", "omit")
	s.Write("install-config.yaml", config("region: secret-set", "token: hunter3"))
	wantUnchanged(s, func() { generate(s, 1).Has("out/openshift/set.yaml: error: would be removed").Lacks("hunter3") })
}

func TestNoSecretIsWrittenWhereGitCannotBeAsked(t *testing.T) {
	t.Parallel()
	s := newSandbox(t, "password: hunter2")
	generate(s, 0)
	git(s, "init", "-q")
	git(s, "add", "--force", secretFile)

	s.Env = append(s.Env, "PATH="+s.Home)
	generate(s, 0).Has("warning: holds a secret, and was not checked")
	s.Write("install-config.yaml", config("password: hunter3"))
	refused := func() { generate(s, 1, "--force").Has(secretFile+": error: would hold a secret", "[unchecked-secret]") }
	wantUnchanged(s, refused)
	s.Must(os.RemoveAll(s.Path("out")))
	wantUnchanged(s, refused)
	generate(s, 0, "--secrets", "omit")
}

func TestAChangedDigestIsNoSecret(t *testing.T) {
	t.Parallel()
	s := newSandbox(t, "note: docker://host:5000/a/img@sha256:0001")
	generate(s, 0)
	s.Write("install-config.yaml", config("note: docker://host:5000/a/img@sha256:0002"))
	diff(s, 1).Stdout.Has("docker://host:5000/a/img@sha256:0001", "docker://host:5000/a/img@sha256:0002").Lacks("secret", "***")
}
