package e2e

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/capigen/capigen/e2e/internal/object"
	"github.com/capigen/capigen/e2e/internal/sandbox"
)

const (
	gitHubStep = "GitHub Actions"
	gitLabStep = "GitLab CI"
	hookStep   = "pre-commit"
)

// A runner is a CI job's machine, on which capigen is not yet installed.
type runner struct {
	*sandbox.Sandbox
	workflow object.Object
	// server has a bundle, whose checksum is sum, and takes comments.
	server, sum string
}

func newRunner(t *testing.T, author *sandbox.Sandbox, system string) *runner {
	t.Helper()
	for _, name := range []string{"bash", "curl", "jq", "sha256sum"} {
		if _, err := exec.LookPath(name); err != nil {
			t.Skip("a runner has this program:", err)
		}
	}
	s, g := checkOut(t, author)
	workflow := s.Parse(g.block(system))

	mux := http.NewServeMux()
	sum := serveBundle(mux, s)
	mux.HandleFunc("POST /projects/3/merge_requests/7/notes", func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Private-Token") != "made-up" || os.WriteFile(s.Path("~/comment-7.md"), []byte(r.FormValue("body")), 0o600) != nil {
			w.WriteHeader(http.StatusForbidden)
		}
	})
	serveGitHubComments(mux, s)
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	s.Env = append(s.Env, "PATH="+sandbox.Repo("e2e/testdata/standins")+":"+os.Getenv("PATH"), "TMPDIR="+s.Home)
	return &runner{s, workflow, server.URL, sum}
}

// serveBundle serves capigen and its providers at /bundle, and returns the checksum.
func serveBundle(mux *http.ServeMux, s *sandbox.Sandbox) (sum string) {
	// Links keep the bundle small.
	s.Shell(0, `cd && mkdir bundle && ln -s "$(dirname "$(command -v capigen)")"/capigen* bundle && tar -czf bundle.tar.gz bundle`)
	bundle := s.Read("~/bundle.tar.gz")
	mux.HandleFunc("GET /bundle", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, bundle) })
	return fmt.Sprintf("%x", sha256.Sum256([]byte(bundle)))
}

// serveGitHubComments has a pull request with two comments that are not the job's. The job's own is in ~/comment-7.md.
func serveGitHubComments(mux *http.ServeMux, s *sandbox.Sandbox) {
	const issues, bot = "/repos/acme/clusters/issues/", "github-actions[bot]"
	own := s.Path("~/comment-7.md")
	comment := func(id int, login, body string) map[string]any {
		return map[string]any{"id": id, "user": map[string]string{"login": login}, "body": body}
	}
	mux.HandleFunc("GET "+issues+"7/comments", func(w http.ResponseWriter, _ *http.Request) {
		var comments []any
		if body, err := os.ReadFile(own); err == nil {
			comments = append(comments, comment(1, bot, string(body)))
		}
		_ = json.NewEncoder(w).Encode(append(comments, comment(2, "someone", "<!-- capigen --> quoted"), comment(3, bot, "Coverage: 80%")))
	})
	write := func(flag int) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			file, err := os.OpenFile(own, os.O_WRONLY|flag, 0o600)
			if err != nil {
				http.Error(w, err.Error(), http.StatusConflict)
				return
			}
			defer file.Close()
			_, _ = file.WriteString(r.FormValue("body"))
		}
	}
	mux.Handle("POST "+issues+"7/comments", write(os.O_CREATE|os.O_EXCL))
	mux.Handle("PATCH "+issues+"comments/1", write(os.O_TRUNC))
}

// playSteps runs a GitHub job's steps up to the first that fails, each in a shell of its own. The values are those of its expressions.
func playSteps(job *sandbox.Sandbox, steps []object.Object, values map[string]string) (out sandbox.Output) {
	job.Write("~/path", "")
	job.Env = append(job.Env, "RUNNER_TEMP="+job.Home, "GITHUB_PATH="+job.Path("~/path"), "GITHUB_STEP_SUMMARY="+job.Path("~/summary.md"))
	common := job.Env
	for _, step := range steps {
		job.Env = slices.Clone(common)
		for name := range step.At("env") {
			job.Env = append(job.Env, name+"="+values[step.Text("env."+name)])
		}
		if out = job.Run(sandbox.AnyStatus, "bash", "-ec", `PATH="$(cat "$GITHUB_PATH"):$PATH"`+"\n"+step.Text("run")); out.Status != 0 {
			break
		}
	}
	return out
}

func (r *runner) playGitHub(labeled bool) sandbox.Output {
	r.Env = append(r.Env, "GITHUB_API_URL="+r.server, "GITHUB_REPOSITORY=acme/clusters", "GITHUB_BASE_REF=main")
	steps := slices.DeleteFunc(r.workflow.All("jobs.review.steps"), func(step object.Object) bool {
		return labeled && strings.HasPrefix(step.Text("if"), "!contains(")
	})
	return playSteps(r.Sandbox, steps, map[string]string{
		"${{ vars.CAPIGEN_URL }}": r.server + "/bundle", "${{ vars.CAPIGEN_SHA256 }}": r.sum,
		"${{ github.token }}": "made-up", "${{ github.event.number }}": "7",
	})
}

// playGitLab runs the script in one shell.
func (r *runner) playGitLab(labeled bool) sandbox.Output {
	r.Env = append(r.Env, "CAPIGEN_URL="+r.server+"/bundle", "CAPIGEN_SHA256="+r.sum, "REVIEW_TOKEN=made-up", "CI_API_V4_URL="+r.server,
		"CI_MERGE_REQUEST_PROJECT_ID=3", "CI_MERGE_REQUEST_IID=7", "CI_MERGE_REQUEST_TARGET_BRANCH_NAME=main")
	if labeled {
		r.Env = append(r.Env, "CI_MERGE_REQUEST_LABELS=pools,dangerous")
	}
	out := r.Run(sandbox.AnyStatus, "bash", "-eo", "pipefail", "-c", strings.Join(r.workflow.Texts("review.script"), "\n"))
	out.Stdout += r.Read(r.workflow.Text("review.artifacts.reports.codequality"))
	return out
}

func TestTheGuidesWorkflows(t *testing.T) {
	t.Parallel()
	for system, c := range map[string]struct {
		play       func(r *runner, labeled bool) sandbox.Output
		annotation string
	}{
		gitHubStep: {(*runner).playGitHub, "::error file=clusters/defaults.yaml,line="},
		gitLabStep: {(*runner).playGitLab, `"path":"clusters/defaults.yaml"`},
	} {
		t.Run(system, func(t *testing.T) {
			t.Parallel()
			author, g := newFleet(t)
			comment := ""
			push := func(labeled bool, status int) (*runner, string) {
				t.Helper()
				r := newRunner(t, author, system)
				if comment != "" {
					r.Write("~/comment-7.md", comment)
				}
				out := c.play(r, labeled)
				if out.Status != status {
					t.Fatalf("exit status %d, want %d\n%.2000s\n%s", out.Status, status, out.Stdout, out.Stderr)
				}
				comment = r.Read("~/comment-7.md")
				return r, out.Stdout
			}

			author.Edit("clusters/defaults.yaml", "pools.0.replicas", 4)
			g.run(0, commitStep)
			r, _ := push(false, 0)
			wantText(t, r.Read("~/comment-7.md"), "| `infra` | `3` → **`4`** |")

			author.Edit("clusters/defaults.yaml", "pools.0.replicas", 0)
			g.run(0, commitStep)
			r, _ = push(false, 1)
			wantText(t, r.Read("~/comment-7.md"), "a pool is scaled to zero")
			push(true, 0)

			author.Edit("clusters/defaults.yaml", "pools.0.replicas", "many")
			author.Git("commit", "-am", "Make a mistake")
			_, report := push(true, 1)
			wantText(t, report, c.annotation)
		})
	}
}

// The test does what pre-commit does: it passes the hook the staged files that match, but no deleted one.
func TestTheGuidesHook(t *testing.T) {
	t.Parallel()
	s, g := newFleet(t)
	config := s.Parse(g.block(hookStep))
	offered := s.Parse("hooks:\n" + s.Read(sandbox.Repo(".pre-commit-hooks.yaml")))
	wantEqual(t, "the hook", config.Text("repos.hooks.id"), offered.Text("hooks.0.id"))
	script := fmt.Sprintf("git add -A && %s %s $(git diff --cached --name-only --diff-filter=d | grep -E '%s')",
		offered.Text("hooks.0.entry"), config.Text("repos.hooks.args"), offered.Text("hooks.0.files"))

	s.Edit("clusters/defaults.yaml", "pools.0.replicas", 4)
	s.Edit(configIn("clusters/ibmcloud"), "baseDomain", "example.org")
	s.Edit("clusters/shop/capigen.yaml", "pools.0.replicas", 5)
	s.Shell(0, script)
	s.Edit("clusters/defaults.yaml", "pools.0.zones", []string{"us-east-2a"})
	wantText(t, s.Shell(1, script).Stderr, "clusters/defaults.yaml:", "nova-a")
}
