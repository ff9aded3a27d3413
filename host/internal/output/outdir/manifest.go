package outdir

import (
	"bytes"
	"errors"

	"github.com/capigen/capigen/host/internal/manifest"
)

// A Manifest is an object's file, as a run finds it.
type Manifest struct {
	Path string
	// Data has LF line ends. It is empty if this is not a regular file.
	Data []byte
	// Own says that the file is as capigen left it.
	Own bool
	// Absent marks a file that was written but is not here, as one with secrets is not
	// in a fresh clone. Nothing can be said of its content.
	Absent bool

	// The rest is as it was when the file was written.
	Secret    bool
	Sensitive []string
	Pool      string
	Protected bool
}

func newManifest(path string, e entry, current onDisk) Manifest {
	return Manifest{
		Path: path, Data: withLF(current.data), Absent: !current.exists,
		Own:    e.owns(current.data) && (!e.Secret || current.mode == privateMode),
		Secret: e.Secret, Sensitive: e.Sensitive, Pool: e.PoolName, Protected: e.Protect,
	}
}

// Holds reports whether the manifest is the object's file, byte for byte.
func (m Manifest) Holds(o *manifest.Object) bool { return bytes.Equal(m.Data, o.YAML()) }

// Object parses the manifest. It refuses one whose secrets could not be masked.
func (m Manifest) Object() (*manifest.Object, error) {
	o, err := manifest.Read(m.Path, m.Data)
	if err != nil {
		return nil, err
	}
	o.Sensitive, o.Pool, o.Protected = m.Sensitive, m.Pool, m.Protected
	if m.Secret && !o.HasSecrets() {
		return nil, errors.New("it holds a secret in an unknown field")
	}
	return o, nil
}
