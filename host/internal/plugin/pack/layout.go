package pack

import (
	"encoding/json"
	"path"
	"strings"

	"github.com/opencontainers/image-spec/specs-go"
	ocispec "github.com/opencontainers/image-spec/specs-go/v1"
	"oras.land/oras-go/v2/content"

	"github.com/capigen/capigen/host/internal/plugin/fetch"
)

const artifactType = "application/vnd.capigen.provider.v1"

// layout returns an OCI layout with one tag, the version. ORAS's own writer would not do:
// it lists the manifests in index.json in a random order.
func (r release) layout() []file {
	l := layout{dir: r.stem() + "_oci"}
	config := l.addBlob(ocispec.MediaTypeEmptyJSON, ocispec.DescriptorEmptyJSON.Data)
	var manifests []ocispec.Descriptor
	for _, b := range r.binaries {
		layer := l.addBlob(fetch.BinaryMediaType, b.data)
		layer.Annotations = map[string]string{ocispec.AnnotationTitle: r.binaryName()}
		manifest := l.addBlob(ocispec.MediaTypeImageManifest, encode(ocispec.Manifest{
			Versioned: specs.Versioned{SchemaVersion: 2}, MediaType: ocispec.MediaTypeImageManifest,
			ArtifactType: artifactType, Config: config, Layers: []ocispec.Descriptor{layer},
		}))
		goos, goarch, _ := strings.Cut(b.system, "/")
		manifest.ArtifactType, manifest.Platform = artifactType, &ocispec.Platform{OS: goos, Architecture: goarch}
		manifests = append(manifests, manifest)
	}
	root := l.addBlob(ocispec.MediaTypeImageIndex, index(manifests...))
	root.Annotations = map[string]string{ocispec.AnnotationRefName: strings.ReplaceAll(r.version, "+", "_")} // a tag cannot have a "+"

	l.add(ocispec.ImageIndexFile, index(root))
	l.add(ocispec.ImageLayoutFile, encode(ocispec.ImageLayout{Version: ocispec.ImageLayoutVersion}))
	return l.files
}

type layout struct {
	dir   string
	files []file
}

func (l *layout) add(name string, data []byte) {
	l.files = append(l.files, file{path: path.Join(l.dir, name), mode: regularMode, data: data})
}

func (l *layout) addBlob(mediaType string, data []byte) ocispec.Descriptor {
	descriptor := content.NewDescriptorFromBytes(mediaType, data)
	l.add(path.Join(ocispec.ImageBlobsDir, descriptor.Digest.Algorithm().String(), descriptor.Digest.Encoded()), data)
	return descriptor
}

func index(manifests ...ocispec.Descriptor) []byte {
	return encode(ocispec.Index{Versioned: specs.Versioned{SchemaVersion: 2}, MediaType: ocispec.MediaTypeImageIndex, Manifests: manifests})
}

func encode(document any) []byte {
	data, _ := json.Marshal(document) // the types of the OCI specification always encode
	return data
}
