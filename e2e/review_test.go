package e2e

import (
	"regexp"
	"strings"
	"testing"

	"github.com/capigen/capigen/e2e/internal/sandbox"
)

// checkOut returns a CI job: another machine, with a clone of the author's current branch.
func checkOut(t *testing.T, author *sandbox.Sandbox) (*sandbox.Sandbox, *guide) {
	t.Helper()
	job := sandbox.New(t)
	job.Git("clone", author.Dir, ".")
	return job, openGuide(t, job, "review")
}

func TestReview(t *testing.T) {
	t.Parallel()
	author := sandbox.New(t)
	g := openGuide(t, author, "review")
	for _, c := range clouds {
		c.copyExample(author, "clusters/"+c.name)
		author.Edit(configIn("clusters/"+c.name), "metadata.name", "on-"+c.name)
	}
	wantNoText(t, g.run(0, "Commit the objects with the config").Stderr, "warning")
	wantEqual(t, "what is not committed", author.Git("status", "--porcelain", "--ignored"), "")
	wantEqual(t, "annotations and drift", g.run(0, "Check the pull request").Stdout, "")

	author.Git("switch", "-c", "change")
	author.Edit(configIn("clusters/aws"), "compute.0.replica", 4)
	author.Git("commit", "-am", "Make a typo")
	_, ci := checkOut(t, author)
	wantText(t, ci.run(1, "Check the pull request").Stdout, "::error file=clusters/aws/install-config.yaml,line=", "replicas")
	wantText(t, ci.run(1, "Say what it changes").Stderr, "[unknown-field]")
	author.Git("revert", "--no-edit", "HEAD")

	for _, c := range clouds {
		author.Edit(configIn("clusters/"+c.name), "controlPlane.platform."+c.name+".zones", c.zones[1:])
		c.setWorkerZones(author, "clusters/"+c.name, c.zones[1:])
	}
	author.Git("commit", "-am", "Forget to generate")
	_, ci = checkOut(t, author)
	wantText(t, ci.run(1, "Check the pull request").Stdout, "# removed: MachineSet/")

	g.run(0, "Commit the objects with the config")
	job, ci := checkOut(t, author)
	wantEqual(t, "annotations and drift", ci.run(0, "Check the pull request").Stdout, "")
	job.Shell(0, g.block("Say what it changes"))
	comment := job.Read("comment.md")
	for danger, want := range map[string]int{"a MachineSet is removed": 4, "replaces its machines": 4, "a MachineSet changes zone": 4} {
		wantEqual(t, "warnings that "+danger, len(regexp.MustCompile("(?m)^> .*"+danger).FindAllString(comment, -1)), want)
	}

	author.Git("mv", "clusters/aws", "clusters/renamed")
	wantText(t, g.run(0, "Commit the objects with the config").Stderr, "manifests/aws: warning:", "[orphaned-folder]")
	g.finish()
}

// Someone with credentials may write the Secrets too. Git ignores them, and CI must not miss them.
func TestReviewAfterARunWithSecrets(t *testing.T) {
	t.Parallel()
	eachCloud(t, func(author *sandbox.Sandbox, c cloud) {
		t := author.T
		c.copyExample(author, "clusters/prod")
		author.Edit(configIn("clusters/prod"), "proxy.httpsProxy", "http://user:made-up@proxy.example.com")
		logIn(author, markers{})
		author.Shell(0, "git init && capigen generate -R clusters -o manifests && git add . && git commit -m 'Add prod'")
		wantText(t, author.Git("status", "--porcelain", "--ignored"), "!! manifests/prod/cluster-api/")

		_, ci := checkOut(t, author)
		report := ci.run(0, "Check the pull request").Stdout
		wantNoText(t, report, "made-up")
		wantEqual(t, "CI warns of the proxy's password", strings.Contains(report, "secret-in-object"), c.name == "aws")
	})
}

func TestCommentKeepsTextAsText(t *testing.T) {
	t.Parallel()
	const text = "``` ` @everyone </details> [link](https://example.com) <img src=x>"
	s, openstack := sandbox.New(t), clouds[2]
	openstack.copyExample(s, "prod")
	s.Capigen(0, "generate", "prod", "-o", "out", "--secrets", "omit")
	openstack.setWorkerZones(s, "prod", []string{text})
	comment := s.Capigen(1, "diff", "prod", "-o", "out", "--format", "markdown").Stdout

	// The text has runs of one and three backticks, so only a run of four can hold it.
	code := regexp.MustCompile("(?s)````.*?````")
	wantText(t, comment, "> [!CAUTION]", "@everyone")
	wantNoText(t, code.ReplaceAllString(comment, ""), "@everyone")
}

func TestCommentFitsGitHub(t *testing.T) {
	t.Parallel()
	const limit = 65_536
	s := sandbox.New(t)
	diff := func(format string) string {
		return s.Capigen(1, "diff", "-R", sandbox.Repo("examples"), "-o", "empty", "--secrets", "omit", "--format", format).Stdout
	}
	if text, comment := diff("text"), diff("markdown"); len(text) < limit || len(comment) > limit {
		t.Errorf("a diff of %d bytes makes a comment of %d, and the limit is %d", len(text), len(comment), limit)
	}
}
