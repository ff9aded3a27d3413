package fetch

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	ocispec "github.com/opencontainers/image-spec/specs-go/v1"
	"oras.land/oras-go/v2/content/oci"
	"oras.land/oras-go/v2/registry"
)

// cutLayout reads DIR, DIR:TAG or DIR@DIGEST, where DIR is an OCI layout.
func cutLayout(source string) (dir, reference string, ok bool) {
	for i := len(source); i > 0; i = strings.LastIndexAny(source[:i], ":@") {
		if _, err := os.Stat(filepath.Join(source[:i], ocispec.ImageLayoutFile)); err == nil {
			return source[:i], source[min(i+1, len(source)):], true
		}
	}
	return "", "", false
}

func fromLayout(ctx context.Context, req Request, dir, reference string) ([]Binary, error) {
	root, err := os.OpenRoot(dir) // no link leads out of it
	if err != nil {
		return nil, err
	}
	defer root.Close()
	layout, err := oci.NewFromFS(ctx, root.FS())
	if err != nil {
		return nil, err
	}

	tags, err := registry.Tags(ctx, layout)
	if err != nil {
		return nil, err
	}
	switch {
	case slices.Contains(tags, reference), strings.HasPrefix(reference, "sha256:"):
		return fromArtifact(ctx, req, layout, reference)
	case reference == "" && len(tags) == 1:
		return fromArtifact(ctx, req, layout, tags[0])
	case len(tags) == 0:
		return nil, fmt.Errorf("the layout has no tag: name a manifest, as in %s@DIGEST", filepath.Clean(dir))
	}
	return nil, fmt.Errorf("the layout has the tags [%s]: name one, as in %s:TAG", strings.Join(tags, ", "), filepath.Clean(dir))
}
