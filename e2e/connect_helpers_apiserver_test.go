//go:build apiserver

package e2e

import (
	"os"
	"slices"

	"github.com/capigen/capigen/e2e/internal/object"
	"github.com/capigen/capigen/e2e/internal/sandbox"
)

// startCluster starts a real API server with the objects of [renamedCluster], and their Machines.
// It does not serve the kinds that are named.
func startCluster(s *sandbox.Sandbox, name string, without ...string) managementCluster {
	s.T.Helper()
	m := startAPIServer(s, aws)
	objects := renamedCluster(s, name)
	for _, set := range ofKind(objects, "MachineSet") {
		for i := range int(set.At("spec")["replicas"].(float64)) {
			objects = append(objects, machineOf(s, set, i))
		}
	}
	for _, o := range objects {
		if slices.Contains(without, o.Kind()) {
			continue
		}
		if o.Kind() == "ClusterVersion" { // the example leaves out what capigen does not read
			o.Set("spec.clusterID", o.Text("metadata.uid"))
			o.Set("status", map[string]any{
				"desired":          map[string]any{"version": o.Text("status.desired.version"), "image": "example.com/release"},
				"availableUpdates": nil, "observedGeneration": 1, "versionHash": "0",
			})
		}
		delete(o.At("metadata"), "resourceVersion")
		delete(o.At("metadata"), "finalizers") // no controller would remove them
		m.serve(o)
		m.CreateWithStatus(o)
	}
	return m
}

// editSet changes one field of the last worker set, by hand.
func (m managementCluster) editSet(path string, value any) {
	m.t.Helper()
	sets := m.List(object.Object{
		"apiVersion": "machine.openshift.io/v1beta1", "kind": "MachineSet", "metadata": map[string]any{"namespace": machineAPINamespace},
	})
	set := sets[len(sets)-1]
	set.Set(path, value)
	m.Update(set)
}

// useKubectl gives the sandbox the real kubectl under a name, and no other way to a cluster.
func useKubectl(s *sandbox.Sandbox, name string) {
	s.Must(os.MkdirAll(s.Path("~/bin"), 0o700))
	s.Must(os.Symlink(program(s.T, "kubectl"), s.Path("~/bin/"+name)))
	host := s.Shell(0, `printf %s "$(dirname "$(command -v capigen)")"`).Stdout
	s.Env = append(s.Env, "PATH="+s.Path("~/bin")+":"+host+":/usr/bin:/bin")
}

// A login is one context of a kubeconfig.
type login struct {
	name, address, authority string
	user                     map[string]any
}

func (m managementCluster) login(name, token string) login {
	return login{name, m.URL, m.CAFile, map[string]any{"token": token}}
}

// writeKubeconfig writes one whose current context is the first.
func writeKubeconfig(s *sandbox.Sandbox, file string, logins ...login) {
	var clusters, users, contexts []any
	for _, l := range logins {
		clusters = append(clusters, map[string]any{"name": l.name,
			"cluster": map[string]any{"server": l.address, "certificate-authority": l.authority}})
		users = append(users, map[string]any{"name": l.name, "user": l.user})
		contexts = append(contexts, map[string]any{"name": l.name, "context": map[string]any{"cluster": l.name, "user": l.name}})
	}
	s.WriteYAML(file, map[string]any{
		"apiVersion": "v1", "kind": "Config", "current-context": logins[0].name, "clusters": clusters, "users": users, "contexts": contexts,
	})
}
