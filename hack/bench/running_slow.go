package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v4"
)

// slowClusters times the drift of clusters that each take a second to answer the real kubectl.
func (b bench) slowClusters() error {
	const n = 24
	api, err := newSlowAPI()
	if err != nil {
		return err
	}
	server := httptest.NewServer(api)
	defer server.Close()
	dir := filepath.Join(b.scratch, "slow")
	if err := b.writeSlow(dir, server.URL, n); err != nil {
		return err
	}
	// With dir for PATH and HOME, there is no other program, kubeconfig or cache to find.
	sideBySide := command{"env", "-i", "PATH=" + dir, "HOME=" + dir, b.capigen, "diff", "-R", filepath.Join(dir, "clusters"), "--connect"}
	inTurn := append(slices.Clip(sideBySide), "--jobs", "1")
	times, err := timeInTurns(3, []command{sideBySide, inTurn}, nil)
	if err != nil {
		return err
	}
	header("clusters that take a second", "side by side", "in turn", "ratio")
	row(fmt.Sprint(n), ms(times[0]), ms(times[1]), times[0].against(times[1]))
	return nil
}

// writeSlow makes n copies of the example, each with its own path on the server, and a home for kubectl.
func (b bench) writeSlow(dir, server string, n int) error {
	imported, err := b.importExample()
	if err != nil {
		return err
	}
	files := map[string]string{}
	clusters, contexts := "clusters:\n", "contexts:\n"
	for i := range n {
		id := clusterID(i)
		for name, text := range imported {
			files["clusters/"+id+"/"+name] = strings.NewReplacer(exampleID, id, exampleServer, server+"/"+id).Replace(text)
		}
		clusters += fmt.Sprintf("- {name: %s, cluster: {server: %q}}\n", id, server+"/"+id)
		contexts += fmt.Sprintf("- {name: %s, context: {cluster: %[1]s}}\n", id)
	}
	files[".kube/config"] = "apiVersion: v1\nkind: Config\n" + clusters + contexts
	kubectl, err := exec.LookPath(b.kubectl)
	if err != nil {
		return err
	}
	kubectl, err = filepath.Abs(kubectl)
	return errors.Join(err, writeFiles(dir, files), os.Symlink(kubectl, filepath.Join(dir, "kubectl")))
}

type object = map[string]any

// servedKinds are by their API versions.
var servedKinds = map[string][]string{
	"config.openshift.io/v1":           {"Infrastructure", "ClusterVersion"},
	"machine.openshift.io/v1beta1":     {"MachineSet", "Machine", "MachineHealthCheck"},
	"autoscaling.openshift.io/v1beta1": {"MachineAutoscaler"},
	"autoscaling.openshift.io/v1":      {"ClusterAutoscaler"},
}

// newSlowAPI serves the example under /<infra ID>, as far as `kubectl get` asks. Its MachineSets take a second.
func newSlowAPI() (http.Handler, error) {
	data, err := os.ReadFile(exampleDump)
	if err != nil {
		return nil, err
	}
	var dump struct{ Items []object }
	if err := yaml.Unmarshal(data, &dump); err != nil {
		return nil, err
	}
	mux := http.NewServeMux()
	serve := func(path string, answer object) {
		text, _ := json.Marshal(answer) // it came from YAML with text for keys
		mux.HandleFunc("GET /{id}"+path, func(w http.ResponseWriter, r *http.Request) {
			if strings.HasSuffix(path, "/machinesets") {
				time.Sleep(time.Second)
			}
			w.Header().Set("Content-Type", "application/json")
			_, _ = strings.NewReplacer(exampleID, r.PathValue("id")).WriteString(w, string(text))
		})
	}

	versions := map[string][]object{}
	for apiVersion, kinds := range servedKinds {
		group, version, _ := strings.Cut(apiVersion, "/")
		versions[group] = append(versions[group], object{"groupVersion": apiVersion, "version": version})
		var resources []object
		for _, kind := range kinds {
			plural, namespaced := strings.ToLower(kind)+"s", strings.HasPrefix(kind, "Machine")
			resources = append(resources, object{"name": plural, "kind": kind, "namespaced": namespaced, "verbs": []string{"list"}})
			path := "/apis/" + apiVersion
			if namespaced {
				path += "/namespaces/openshift-machine-api"
			}
			items := slices.DeleteFunc(slices.Clone(dump.Items), func(o object) bool { return o["kind"] != kind })
			serve(path+"/"+plural, object{"apiVersion": apiVersion, "kind": kind + "List", "items": items})
		}
		serve("/apis/"+apiVersion, object{"kind": "APIResourceList", "groupVersion": apiVersion, "resources": resources})
	}
	var groups []object
	for name, served := range versions {
		groups = append(groups, object{"name": name, "versions": served, "preferredVersion": served[0]})
	}
	serve("/apis", object{"kind": "APIGroupList", "groups": groups})
	serve("/api", object{"kind": "APIVersions"})
	return mux, nil
}
