package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/capigen/capigen/e2e/internal/sandbox"
)

var (
	localLink   = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`)
	headingLine = regexp.MustCompile(`(?m)^#+ (.+)$`)
	punctuation = regexp.MustCompile(`[^\w -]`)
)

// anchors returns those that GitHub gives a page's headings.
func anchors(page string) (names []string) {
	for _, match := range headingLine.FindAllStringSubmatch(codeBlock.ReplaceAllString(page, ""), -1) {
		names = append(names, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return names
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	for _, pattern := range []string{"*.md", "docs/*.md", "docs/*/*.md", "plugins/*/README.md"} {
		pages, _ := filepath.Glob(sandbox.Repo(pattern))
		wantEqual(t, "there is a page like "+pattern, len(pages) > 0, true)
		for _, page := range pages {
			for _, link := range localLink.FindAllStringSubmatch(codeBlock.ReplaceAllString(s.Read(page), ""), -1) {
				target, anchor := page, link[2]
				if link[1] != "" {
					target = filepath.Join(filepath.Dir(page), link[1])
				}
				if _, err := os.Stat(target); err != nil || anchor != "" && !slices.Contains(anchors(s.Read(target)), anchor) {
					t.Errorf("%s has a broken link: %s", page, link[0])
				}
			}
		}
	}
}
