package sdk

import (
	"encoding/json"
	"fmt"

	"google.golang.org/protobuf/proto"

	"github.com/capigen/capigen/sdk/providerv1"
	"github.com/capigen/capigen/sdk/unstable/fieldpath"
)

// MaxObjects is the most objects that a cluster may have. A [Response] with more, or
// with more bytes than fit in a message, is reported as [CodeLimitExceeded].
const MaxObjects = 5000

// maxObjectBytes leaves room in the message for the diagnostics.
const maxObjectBytes = providerv1.MaxMessageSize - 1<<20

// A Response collects the result of [Provider.Generate].
type Response struct {
	Diagnostics

	// AccountSource says where the cloud account in the objects came from, when that
	// was neither the config nor the facts: the path of a credentials file, say.
	// The host warns when clusters of one fleet share it.
	AccountSource string

	objects []Object
	chances []*providerv1.Chance
	// zoneFields are those of the provider's [Pools].
	zoneFields []string
}

// ZoneFields returns the [Pools.ZoneFields] of a provider spec that is at the given path of its object.
func (r *Response) ZoneFields(spec Path) []Path {
	var fields []Path
	for _, pointer := range r.zoneFields {
		fields = append(fields, spec.follow(fieldpath.FromPointer(pointer)))
	}
	return fields
}

// An Object is a Kubernetes object and the file that holds it.
type Object struct {
	// Path is relative to the output directory, such as "cluster-api/02_infra-cluster.yaml".
	Path string
	// Value is encoded with encoding/json, and must give apiVersion, kind and metadata.name.
	Value any
	// Sensitive are the fields of Value that hold a secret, such as
	// Field("spec", "token"). A Secret needs none.
	Sensitive []Path
	// Zone are the fields of a MachineSet that say where its machines are.
	// `capigen diff` calls out a change to any of them.
	Zone []Path
	// ZoneName is the name by which a pool chooses a MachineSet's zone. If it is empty,
	// that is the first of the Zone fields whose key ends in "zone" or "Zone".
	ZoneName string
	// KeepStatus keeps the object's status, which is otherwise left out.
	KeepStatus bool
}

// Add adds objects, in any order. They are discarded if there is an error.
func (r *Response) Add(objects ...Object) {
	r.objects = append(r.objects, objects...)
}

func (r *Response) encode() (*providerv1.GenerateResponse, error) {
	objects, err := r.encodeObjects()
	return &providerv1.GenerateResponse{
		Objects: objects, Chances: r.chances, Diagnostics: r.Proto(), AccountSource: validUTF8(r.AccountSource),
	}, err
}

func (r *Response) encodeObjects() (objects []*providerv1.Object, err error) {
	if n := len(r.objects); n > MaxObjects {
		r.Error(Field(), CodeLimitExceeded, providerv1.TooManyObjects, n)
	}
	if r.HasErrors() {
		return nil, nil
	}
	size := 0
	for _, o := range r.objects {
		wire, err := o.encode()
		if err != nil {
			return nil, fmt.Errorf("encode %s: %w", o.Path, err)
		}
		if size += proto.Size(wire); size > maxObjectBytes {
			r.Error(Field(), CodeLimitExceeded, "the objects are larger than the limit of %d MiB", maxObjectBytes>>20).
				Hint("every machine repeats its pool's settings")
			return nil, nil
		}
		objects = append(objects, wire)
	}
	return objects, nil
}

func (o Object) encode() (*providerv1.Object, error) {
	data, err := json.Marshal(o.Value)
	return &providerv1.Object{
		Path:           o.Path,
		Json:           data,
		SensitivePaths: texts(o.Sensitive),
		ZonePaths:      texts(o.Zone),
		Zone:           validUTF8(o.ZoneName),
		DropStatus:     !o.KeepStatus,
	}, err
}

func texts(paths []Path) []string {
	out := make([]string, len(paths))
	for i, path := range paths {
		out[i] = path.text
	}
	return out
}
