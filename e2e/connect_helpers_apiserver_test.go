//go:build apiserver

package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/capigen/capigen/e2e/internal/apiserver"
	"github.com/capigen/capigen/e2e/internal/object"
	"github.com/capigen/capigen/e2e/internal/sandbox"
)

// An apiCluster is a real API server with the objects of [renamedCluster], and their Machines.
type apiCluster struct {
	managementCluster
	// address, authority and token are its administrator's way to it.
	address, authority, token string
}

// startCluster starts one that does not serve the kinds that are named.
func startCluster(t *testing.T, s *sandbox.Sandbox, name string, without ...string) apiCluster {
	t.Helper()
	crds := pinnedCRDs(t, s, clouds[0])
	api := goList(t, "plugins/aws", "-m", "-f", "{{.Dir}}", "github.com/openshift/api")[0]
	for _, file := range []string{"0000_00_cluster-version-operator_01_clusterversions", "0000_10_config-operator_01_infrastructures"} {
		crd := s.ReadYAML(filepath.Join(api, "config/v1/zz_generated.crd-manifests", file+"-Default.crd.yaml"))
		crds[crd.Text("spec.group", "spec.names.kind")] = crd
	}
	m := managementCluster{apiserver.Start(t, program(t, "kube-apiserver"), program(t, "etcd")), t, crds}
	m.offer(s.Stream("{apiVersion: v1, kind: Namespace, metadata: {name: " + machineAPINamespace + "}}"))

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
	admin := object.Object(m.AdminConfig())
	return apiCluster{m, admin.Text("clusters.cluster.server"), admin.Text("clusters.cluster.certificate-authority"),
		admin.Text("users.user.token")}
}

// editSet changes one field of the last worker set, by hand.
func (c apiCluster) editSet(path string, value any) {
	c.t.Helper()
	sets := c.List(object.Object{
		"apiVersion": "machine.openshift.io/v1beta1", "kind": "MachineSet", "metadata": map[string]any{"namespace": machineAPINamespace},
	})
	set := sets[len(sets)-1]
	set.Set(path, value)
	c.Update(set)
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

func (c apiCluster) login(name, token string) login {
	return login{name, c.address, c.authority, map[string]any{"token": token}}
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
