package apiserver

import (
	"net/http"
	"path"

	"github.com/capigen/capigen/e2e/internal/object"
)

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
