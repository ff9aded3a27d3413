package diff

import "github.com/capigen/capigen/host/internal/manifest"

// Describe returns a set's pool, and the size and the image of its machines, as a [Pool] has them.
func Describe(set *manifest.Object) (pool, size, image string) {
	p := &pair{after: set}
	_, root := p.masked()
	isSize, isImage := matchers(set.Size, set.Image)
	return poolNames{}.poolOf(p), p.describe(root, isSize), p.describe(root, isImage)
}
