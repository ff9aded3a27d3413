package fetch

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/opencontainers/go-digest"
	ocispec "github.com/opencontainers/image-spec/specs-go/v1"
	"oras.land/oras-go/v2/content"

	"github.com/capigen/capigen/host/internal/plugin/lockfile"
	"github.com/capigen/capigen/host/internal/plugin/store"
)

const (
	// BinaryMediaType is that of the layer that is a provider's binary. The layer is
	// not compressed, so its digest is the pin, and other systems' need no download.
	BinaryMediaType = "application/vnd.capigen.provider.binary.v1"

	maxManifestSize = 4 << 20
)

// A repository is an OCI layout, or a repository in a registry.
type repository interface {
	content.Resolver
	content.Fetcher
}

// A layer is a provider's binary for one system.
type layer struct {
	ocispec.Descriptor
	name string
}

// fromArtifact fetches the OCI artifact with a tag or a digest. docs/plugins.md has its form.
func fromArtifact(ctx context.Context, req Request, repo repository, reference string) ([]Binary, error) {
	manifests, err := readManifests(ctx, repo, reference)
	if err != nil {
		return nil, err
	}
	systems := slices.Sorted(maps.Keys(manifests))
	if !slices.Contains(systems, lockfile.ThisSystem) {
		return nil, fmt.Errorf("it has no binary for %s, only for [%s]", lockfile.ThisSystem, strings.Join(systems, ", "))
	}
	own, err := readLayer(ctx, repo, manifests[lockfile.ThisSystem])
	if err != nil {
		return nil, err
	}

	digests := map[string]string{lockfile.ThisSystem: own.Digest.Encoded()}
	for _, system := range systems {
		if system == lockfile.ThisSystem || req.Pinned != "" {
			continue
		}
		other, err := readLayer(ctx, repo, manifests[system])
		if err != nil {
			return nil, fmt.Errorf("for %s: %w", system, err)
		}
		if other.name != own.name {
			return nil, fmt.Errorf("it is provider %s for %s, but %s for %s", own.name, lockfile.ThisSystem, other.name, system)
		}
		digests[system] = other.Digest.Encoded()
	}
	binary, err := download(ctx, req, repo, own)
	return []Binary{{Name: own.name, Path: binary.Path, Digests: digests}}, err
}

// readManifests returns an index's manifests, by system. A lone manifest is taken for this system's.
func readManifests(ctx context.Context, repo repository, reference string) (map[string]ocispec.Descriptor, error) {
	root, err := repo.Resolve(ctx, reference)
	if err != nil {
		return nil, err
	}
	if root.MediaType != ocispec.MediaTypeImageIndex {
		return map[string]ocispec.Descriptor{lockfile.ThisSystem: root}, nil
	}
	var index ocispec.Index
	if err := readJSON(ctx, repo, root, &index); err != nil {
		return nil, err
	}
	manifests := map[string]ocispec.Descriptor{}
	// Of two for one system the first counts, as the OCI specification says.
	for _, manifest := range slices.Backward(index.Manifests) {
		// Signatures and attestations have no platform, or an unknown one.
		if p := manifest.Platform; p != nil && p.OS != "unknown" && isSystem(p.OS+"/"+p.Architecture) {
			manifests[p.OS+"/"+p.Architecture] = manifest
		}
	}
	return manifests, nil
}

func readLayer(ctx context.Context, repo repository, descriptor ocispec.Descriptor) (layer, error) {
	var manifest ocispec.Manifest
	if err := readJSON(ctx, repo, descriptor, &manifest); err != nil {
		return layer{}, err
	}
	binaries := slices.DeleteFunc(manifest.Layers, func(d ocispec.Descriptor) bool { return d.MediaType != BinaryMediaType })
	if len(binaries) != 1 {
		return layer{}, fmt.Errorf("it is not a capigen provider: it has %d layers of type %s, not one", len(binaries), BinaryMediaType)
	}
	found := binaries[0]
	name, isNamed := ProviderName(found.Annotations[ocispec.AnnotationTitle])
	switch {
	case !isNamed:
		return layer{}, fmt.Errorf("the %s of its layer is not %sNAME", ocispec.AnnotationTitle, store.Prefix)
	case found.Digest.Validate() != nil || found.Digest.Algorithm() != digest.SHA256:
		return layer{}, errors.New("the digest of its layer is not a SHA-256")
	case found.Size > MaxBinarySize:
		return layer{}, errTooLarge
	}
	return layer{Descriptor: found, name: name}, nil
}

func readJSON(ctx context.Context, repo repository, descriptor ocispec.Descriptor, into any) error {
	if err := descriptor.Digest.Validate(); err != nil {
		return fmt.Errorf("it names a manifest %q: %w", descriptor.Digest, err)
	}
	if descriptor.Size > maxManifestSize {
		return errors.New("it has a manifest over the limit of 4 MiB")
	}
	data, err := content.FetchAll(ctx, repo, descriptor)
	if err == nil {
		err = json.Unmarshal(data, into)
	}
	if err != nil {
		return fmt.Errorf("manifest %s: %w", descriptor.Digest, err)
	}
	return nil
}

func download(ctx context.Context, req Request, repo repository, from layer) (Binary, error) {
	blob, err := repo.Fetch(ctx, from.Descriptor)
	if err != nil {
		return Binary{}, err
	}
	defer blob.Close()
	report := func(done int64) { req.Progress(from.name, done, from.Size) }
	report(0)
	defer report(from.Size)
	binary, err := saveBinary(filepath.Join(req.Dir, store.Prefix+from.name), &progressReader{Reader: blob, report: report})
	if got, want := binary.Digests[lockfile.ThisSystem], from.Digest.Encoded(); err == nil && got != want {
		err = fmt.Errorf("the SHA-256 of its binary is %s, but its manifest says %s", got, want)
	}
	return binary, err
}

// A progressReader reports how much has been read from it.
type progressReader struct {
	io.Reader
	done   int64
	report func(done int64)
}

func (r *progressReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	r.done += int64(n)
	r.report(r.done)
	return n, err
}
