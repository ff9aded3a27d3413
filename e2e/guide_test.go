package e2e

import (
	"regexp"
	"strings"
	"testing"

	"github.com/capigen/capigen/e2e/internal/sandbox"
)

// runningID is the infra ID that the stand-ins for oc and openshift-install know.
const runningID = "prod-x7k2p"

// A guide is a page of docs/guides, which a test follows in a new Git repository.
type guide struct {
	t       *testing.T
	sandbox *sandbox.Sandbox
	page    string
	// unused has the code blocks that the test has not yet asked for.
	unused map[string]bool
}

var codeBlock = regexp.MustCompile("(?ms)^```\\w*\n(.*?)^```$")

func openGuide(t *testing.T, s *sandbox.Sandbox, name string) *guide {
	t.Helper()
	g := &guide{t, s, s.Read(sandbox.Repo("docs/guides/" + name + ".md")), map[string]bool{}}
	for _, match := range codeBlock.FindAllStringSubmatch(g.page, -1) {
		g.unused[match[1]] = true
	}
	s.Env = append(s.Env, "INFRA_ID="+runningID)
	s.Git("init")
	return g
}

// block returns the first code block under a heading, which is given without its number.
func (g *guide) block(heading string) string {
	g.t.Helper()
	for section := range strings.SplitSeq(g.page, "\n## ") {
		title, body, _ := strings.Cut(section, "\n")
		if match := codeBlock.FindStringSubmatch(body); match != nil && strings.HasSuffix(title, ". "+heading) {
			delete(g.unused, match[1])
			return match[1]
		}
	}
	g.t.Fatalf("the guide has no code under %q", heading)
	return ""
}

// run runs the commands under a heading, as they are printed.
func (g *guide) run(status int, heading string) sandbox.Output {
	g.t.Helper()
	return g.sandbox.Shell(status, g.block(heading))
}

// finish fails the test if the page has code that it did not try.
func (g *guide) finish() {
	g.t.Helper()
	for block := range g.unused {
		g.t.Errorf("no test tries this part of the guide:\n%s", block)
	}
}
