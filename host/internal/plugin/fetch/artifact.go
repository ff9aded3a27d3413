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

	ocispec "github.com/opencontainers/image-spec/specs-go/v1"
	"oras.land/oras-go/v2/content"

	"github.com/capigen/capigen/host/internal/plugin/filehash"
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
	name, sha256 string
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

	binary := Binary{Name: own.name, Path: filepath.Join(req.Dir, store.Prefix+own.name), Digests: map[string]string{lockfile.ThisSystem: own.sha256}}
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
		binary.Digests[system] = other.sha256
	}
	return []Binary{binary}, download(ctx, repo, own, binary.Path, req.Progress)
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
		if p := manifest.Platform; p != nil && isSystem(p.OS, p.Architecture) {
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
	sha256, isSHA256 := strings.CutPrefix(string(found.Digest), "sha256:")
	switch {
	case !isNamed:
		return layer{}, fmt.Errorf("the %s of its layer is not %sNAME", ocispec.AnnotationTitle, store.Prefix)
	case !isSHA256 || !filehash.IsDigest(sha256):
		return layer{}, errors.New("the digest of its layer is not a SHA-256")
	case found.Size > MaxBinarySize:
		return layer{}, errTooLarge
	}
	return layer{Descriptor: found, name: name, sha256: sha256}, nil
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

func download(ctx context.Context, repo repository, from layer, path string, progress func(name string, done, size int64)) error {
	blob, err := repo.Fetch(ctx, from.Descriptor)
	if err != nil {
		return err
	}
	defer blob.Close()
	defer progress(from.name, from.Size, from.Size)
	progress(from.name, 0, from.Size)
	got, err := save(path, io.TeeReader(blob, &counter{report: func(done int64) { progress(from.name, done, from.Size) }}))
	if err == nil && got != from.sha256 {
		return fmt.Errorf("the SHA-256 of its binary is %s, but its manifest says %s", got, from.sha256)
	}
	return err
}

// A counter reports how much has been written to it.
type counter struct {
	done   int64
	report func(done int64)
}

func (c *counter) Write(p []byte) (int, error) {
	c.done += int64(len(p))
	c.report(c.done)
	return len(p), nil
}
