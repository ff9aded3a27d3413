package apiserver

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"path"

	"github.com/capigen/capigen/e2e/internal/object"
)

// A resource says where the objects of one version and kind are served.
type resource struct {
	prefix, plural string
	namespaced     bool
}

func coreResources() map[string]resource {
	return map[string]resource{
		"v1 Namespace": {"/api/v1", "namespaces", false},
		"v1 Secret":    {"/api/v1", "secrets", true},
		"apiextensions.k8s.io/v1 CustomResourceDefinition": {"/apis/apiextensions.k8s.io/v1", "customresourcedefinitions", false},
	}
}

// A Refusal is the server's answer to a request that it did not carry out.
type Refusal struct {
	Code            int
	Reason, Message string
}

func (r *Refusal) Error() string { return fmt.Sprintf("%d %s: %s", r.Code, r.Reason, r.Message) }

// Serves reports whether the object's version and kind are installed.
func (s *Server) Serves(o object.Object) bool {
	return s.resources[o.Text("apiVersion", "kind")] != resource{}
}

// Install serves a CRD. Each version checks objects by its own schema, and converts
// none, since that would take a webhook.
func (s *Server) Install(crd object.Object) {
	s.t.Helper()
	crd.Set("spec.conversion", nil)
	s.must(s.Create(crd))
	for _, version := range crd.All("spec.versions") {
		if version["served"] != true {
			continue
		}
		apiVersion := crd.Text("spec.group") + "/" + version.Text("name")
		r := resource{"/apis/" + apiVersion, crd.Text("spec.names.plural"), crd.Text("spec.scope") == "Namespaced"}
		s.resources[apiVersion+" "+crd.Text("spec.names.kind")] = r
		s.await(func() error { return s.call(http.MethodGet, path.Join(r.prefix, r.plural), nil, nil) })
	}
}

// Create creates an object with strict field validation. An error may be a [Refusal].
func (s *Server) Create(o object.Object) error {
	return s.call(http.MethodPost, s.collection(o)+"?fieldValidation=Strict", o, nil)
}

// CreateWithStatus creates an object, and then writes its status as a controller would.
func (s *Server) CreateWithStatus(o object.Object) {
	s.t.Helper()
	var created object.Object
	s.must(s.call(http.MethodPost, s.collection(o), o, &created))
	if o["status"] != nil {
		created["status"] = o["status"]
		s.must(s.call(http.MethodPut, path.Join(s.collection(o), o.Name(), "status"), created, nil))
	}
}

// Update replaces an object that [Server.List] has returned.
func (s *Server) Update(o object.Object) {
	s.t.Helper()
	s.must(s.call(http.MethodPut, path.Join(s.collection(o), o.Name()), o, nil))
}

// List returns the objects of o's kind and namespace, as the server has stored them.
func (s *Server) List(o object.Object) []object.Object {
	s.t.Helper()
	var list struct{ Items []object.Object }
	s.must(s.call(http.MethodGet, s.collection(o), nil, &list))
	return list.Items
}

// Delete deletes an object that was created.
func (s *Server) Delete(o object.Object) {
	s.t.Helper()
	s.must(s.call(http.MethodDelete, path.Join(s.collection(o), o.Name()), nil, nil))
}

func (s *Server) collection(o object.Object) string {
	r := s.resources[o.Text("apiVersion", "kind")]
	if r.namespaced {
		return path.Join(r.prefix, "namespaces", o.Text("metadata.namespace"), r.plural)
	}
	return path.Join(r.prefix, r.plural)
}

// call sends o and reads the answer into result. Either may be nil.
func (s *Server) call(method, path string, o object.Object, result any) error {
	var body bytes.Buffer
	if o != nil {
		s.must(json.NewEncoder(&body).Encode(o))
	}
	req, err := http.NewRequestWithContext(s.t.Context(), method, s.URL+path, &body)
	s.must(err)
	req.Header.Set("Authorization", "Bearer "+s.AdminToken)
	req.Header.Set("Content-Type", "application/json")
	resp, err := s.client.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	answer, err := io.ReadAll(resp.Body)
	if err != nil {
		return err
	}
	if resp.StatusCode < http.StatusMultipleChoices {
		if result == nil {
			return nil
		}
		return json.Unmarshal(answer, result)
	}
	refusal := &Refusal{}
	if json.Unmarshal(answer, refusal) != nil {
		return errors.New(resp.Status + ": " + string(answer))
	}
	return refusal
}
