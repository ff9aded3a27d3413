package sdk

import (
	"encoding/json"
	"fmt"

	"github.com/capigen/capigen/sdk/internal/tree"
	"github.com/capigen/capigen/sdk/providerv1"
)

// MaxObjects is the most that the host takes for one cluster. A provider whose input
// can ask for far more should refuse it, with [CodeLimitExceeded], before building.
const MaxObjects = 5000

// A Response collects the result of [Provider.Generate].
type Response struct {
	Diagnostics

	// AccountSource says where the cloud account in the objects came from, when that
	// was neither the config nor the facts: the path of a credentials file, say.
	// The host warns when clusters of one fleet share it.
	AccountSource string

	objects []Object
}

// An Object is a Kubernetes object and the file that holds it.
type Object struct {
	// Path is relative to the output folder, such as "cluster-api/02_infra-cluster.yaml".
	Path string
	// Value is encoded with encoding/json, and must give apiVersion, kind and metadata.name.
	Value any
	// Sensitive are the fields of Value that hold a secret, such as
	// Field("spec", "token"). A Secret needs none.
	Sensitive []Path
	// Zone are the fields of a MachineSet that say where its machines are.
	// `capigen diff` calls out a change to any of them.
	Zone []Path
	// KeepStatus keeps the object's status, which is otherwise left out.
	KeepStatus bool
}

// Add adds objects, in any order. They are discarded if there is an error.
func (r *Response) Add(objects ...Object) {
	r.objects = append(r.objects, objects...)
}

func (r *Response) encode() (*providerv1.GenerateResponse, error) {
	reply := &providerv1.GenerateResponse{Diagnostics: r.Proto(), AccountSource: validUTF8(r.AccountSource)}
	if r.HasErrors() {
		return reply, nil
	}
	for _, object := range r.objects {
		wire, err := object.encode()
		if err != nil {
			return nil, fmt.Errorf("encode %s: %w", object.Path, err)
		}
		reply.Objects = append(reply.Objects, wire)
	}
	return reply, nil
}

func (o Object) encode() (*providerv1.Object, error) {
	data, err := json.Marshal(o.Value)
	if err != nil {
		return nil, err
	}
	if !o.KeepStatus {
		data = tree.DeleteKey(data, "status")
	}
	return &providerv1.Object{Path: o.Path, Json: data, SensitivePaths: texts(o.Sensitive), ZonePaths: texts(o.Zone)}, nil
}

func texts(paths []Path) []string {
	out := make([]string, len(paths))
	for i, path := range paths {
		out[i] = path.text
	}
	return out
}
