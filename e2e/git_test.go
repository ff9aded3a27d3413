package e2e

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/capigen/capigen/e2e/internal/sandbox"
)

const (
	proxyPassword = "q7x-made-up-q7x"
	generateProd  = "capigen generate ~/prod -o out"
	bootstrapFile = "bootstrap.yaml"
)

// newRepository has an AWS config in ~/prod, outside Git, and a repository with one commit.
func newRepository(t *testing.T) *sandbox.Sandbox {
	t.Helper()
	s := sandbox.New(t)
	s.Copy(sandbox.Repo("examples/aws"), "~/prod")
	s.Shell(0, "git init && git commit --allow-empty -m Start")
	return s
}

// setProxy decides whether the bootstrap machine holds a secret.
func setProxy(s *sandbox.Sandbox, password string) {
	if s.Edit(configIn("~/prod"), "proxy", nil); password != "" {
		s.Edit(configIn("~/prod"), "proxy.httpsProxy", "http://user:"+password+"@proxy.example.com")
	}
}

// wantNothingStaged stages all that Git will take in a directory, and looks for the password there.
func wantNothingStaged(s *sandbox.Sandbox, dir string) {
	s.T.Helper()
	s.Git("-C", dir, "add", "-A")
	if out := s.Run(sandbox.AnyStatus, "git", "-C", dir, "grep", "--cached", "-l", proxyPassword); out.Status != 1 {
		s.T.Errorf("the password is in Git's index:\n%s%s", out.Stdout, out.Stderr)
	}
}

const withoutGit = `PATH="$(dirname "$(command -v capigen)")" `

// giveAway makes the repository another user's. Only root can do that for real.
func giveAway(s *sandbox.Sandbox) (takeBack func()) {
	if os.Geteuid() != 0 {
		s.Env = append(s.Env, "GIT_TEST_ASSUME_DIFFERENT_OWNER=1")
		return func() { s.Env = append(s.Env, "GIT_TEST_ASSUME_DIFFERENT_OWNER=0") }
	}
	s.Shell(0, "chown -R 12345 .")
	return func() { s.Shell(0, "chown -R 0 .") }
}

func TestASecretNeverEntersATrackedFile(t *testing.T) {
	t.Parallel()
	const commit = " && git add -A && git commit -m Generate"
	for name, c := range map[string]struct {
		// setUp commits the output without a password. It is generateProd if empty, as is run.
		setUp, then, run string
		// repo has the file.
		repo string
	}{
		"output removed": {then: "rm -r out"},
		"state says secret": {
			then: `sed -i.old '/bootstrap.yaml"/s/{/{"secret": true,/' out/.capigen-state.json`, run: generateProd + " --force",
		},
		"literal pathspecs":  {then: "rm -r out", run: "GIT_LITERAL_PATHSPECS=1 " + generateProd},
		"stale GIT_DIR":      {then: "git init ~/other", run: "GIT_DIR=~/other/.git " + generateProd},
		"stale index":        {run: "GIT_INDEX_FILE=~/none " + generateProd},
		"nested repository":  {then: "git init out"},
		"link into the tree": {then: `rm -r out/* && ln -s "$PWD/out" ~/link`, run: "capigen generate ~/prod -o ~/link"},
		"from a linked directory": {
			then: `rm -r out && mkdir sub && ln -s "$PWD/sub" ~/link`, run: "cd ~/link && capigen generate ~/prod -o ../out",
		},
		"odd characters": {
			setUp: `capigen generate ~/prod -o ":o[u]t *é'"` + commit, then: "rm -r :o*", run: `capigen generate ~/prod -o ":o[u]t *é'"`,
		},
		"submodule": {
			setUp: "git init ~/sub && (cd ~/sub && " + generateProd + commit + ") && git -c protocol.file.allow=always submodule add ~/sub sub",
			then:  "rm -r sub/out", run: "capigen generate ~/prod -o sub/out", repo: "sub",
		},
		"repository inside the output": {
			setUp: generateProd + " && cd out/cluster-api && git init" + commit, then: "rm -r out/cluster-api/machines", repo: "out/cluster-api",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s, run := newRepository(t), cmp.Or(c.run, generateProd)
			s.Shell(0, cmp.Or(c.setUp, generateProd+commit))
			s.Shell(0, c.then)
			setProxy(s, proxyPassword)
			refusal := s.Shell(1, run).Stderr
			wantText(t, refusal, bootstrapFile+": error: would hold a secret, and Git tracks it")
			followHint(s, refusal, `first run: (.*)`)
			wantNoText(t, s.Shell(0, run).Stderr, "unchecked-secret")
			wantNothingStaged(s, cmp.Or(c.repo, "."))
		})
	}
}

func TestASecretInAHookOfALinkedWorktree(t *testing.T) {
	t.Parallel()
	s := newRepository(t)
	s.Shell(0, generateProd+" && git add -A && git commit -m Generate && git worktree add ~/linked")
	s.Write(".git/hooks/pre-commit", "#!/bin/sh\n"+generateProd+" && git add -A\n")
	setProxy(s, proxyPassword)
	wantText(t, s.Shell(1, "chmod +x .git/hooks/pre-commit && cd ~/linked && git commit --allow-empty -m Proxy").Stderr, "Git tracks it")
	wantNothingStaged(s, s.Path("~/linked"))
}

func TestASecretInARepositoryThatOnlyVariablesName(t *testing.T) {
	t.Parallel()
	s := newRepository(t)
	s.Shell(0, "mv .git ~/dotfiles")
	s.Env = append(s.Env, "GIT_DIR="+s.Path("~/dotfiles"), "GIT_WORK_TREE="+s.Dir)
	s.Shell(0, generateProd+" && git add -A && git commit -m Generate")
	setProxy(s, proxyPassword)
	followHint(s, s.Shell(1, generateProd).Stderr, `first run: (.*)`)
	s.Shell(0, generateProd+" && rm out/cluster-api/machines/.gitignore")
	wantNothingStaged(s, ".")
}

func TestWhenGitCannotAnswer(t *testing.T) {
	t.Parallel()
	for name, silence := range map[string]func(s *sandbox.Sandbox) (prefix, reason string, undo func()){
		"no git":        func(*sandbox.Sandbox) (string, string, func()) { return withoutGit, "not found", func() {} },
		"another owner": func(s *sandbox.Sandbox) (string, string, func()) { return "", "dubious ownership", giveAway(s) },
		"damaged index": func(s *sandbox.Sandbox) (string, string, func()) {
			s.Write(".git/index", "damaged")
			return "", "index", func() { s.Shell(0, "rm .git/index && git reset") }
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newRepository(t)
			s.Shell(0, generateProd+" && git add -A && git commit -m Generate")
			prefix, reason, undo := silence(s)
			wantNoText(t, s.Shell(0, prefix+generateProd).Stderr, "Git") // with no secret, there is nothing to ask

			setProxy(s, proxyPassword)
			wantText(t, s.Shell(1, prefix+generateProd+" --force").Stderr, "Git cannot say whether it tracks the file", reason)
			s.Shell(1, "rm -r out/cluster-api && "+prefix+generateProd)
			wantText(t, s.Shell(1, prefix+"capigen generate ~/prod -o fresh").Stderr, bootstrapFile+": error: would hold a secret", reason)
			s.Shell(0, prefix+"capigen generate ~/prod -o fresh --secrets omit")
			if name == "another owner" && os.Geteuid() == 0 {
				wantNoText(t, s.Read(".git/info/exclude"), "capigen")
			}
			undo()
			wantNothingStaged(s, ".")
		})
	}
}

func TestGitIsNotNeededOutsideARepository(t *testing.T) {
	t.Parallel()
	s := newRepository(t)
	s.Shell(0, "rm -rf .git && "+generateProd)
	setProxy(s, proxyPassword)
	wantNoText(t, s.Shell(0, withoutGit+generateProd).Stderr, "unchecked-secret")
}

func TestASecretStaysIgnoredWhateverIsCheckedOut(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ setUp, repo, out string }{
		"plain":           {"", ".", "out"},
		"linked worktree": {"git worktree add linked", "linked", "out"},
		"no info":         {"rm -r .git/info", ".", "out"},
		"at the top":      {"printf mine >> .git/info/exclude", ".", "."},
		"odd characters":  {"", ".", "#!o[u]t *?\\\n é "},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newRepository(t)
			s.Shell(0, c.setUp)
			s.Dir, s.Env = s.Path(c.repo), append(s.Env, "OUT="+c.out)
			const generate = `capigen generate ~/prod -o "$OUT"`
			setProxy(s, proxyPassword)
			s.Edit("~/prod/capigen.yaml", "infraID", runningID)
			s.Shell(0, generate+" --kind MachineSet && git add -A && git commit -m Sets && git switch -c secrets")
			s.Shell(0, generate+" --only all && git add -A && git commit -m All && git switch -")
			wantNothingStaged(s, ".")

			wantText(t, s.Shell(0, `capigen diff ~/prod -o "$OUT"`).Stderr, bootstrapFile+": warning: holds a secret from an earlier run")
			wantText(t, s.Shell(0, generate+" --kind MachineSet").Stderr, bootstrapFile+": warning: holds a secret from an earlier run")
			wantEqual(t, "what changed", s.Git("status", "--porcelain"), "")

			// The config no longer tells where the secret in that file is.
			setProxy(s, "")
			wantNoText(t, s.Shell(1, `capigen diff ~/prod -o "$OUT" --only cluster-api`).Stdout, proxyPassword)

			// The file is capigen's own, and once it is an ordinary one, Git takes it.
			wantNoText(t, s.Shell(0, generate+" --only all").Stderr, "secret")
			wantNothingStaged(s, ".")
			wantText(t, s.Git("ls-files"), "inframachine_")
			wantEqual(t, "what is ignored", s.Git("ls-files", "--others", "--ignored", "--exclude-standard"), "")
		})
	}
}

func TestASecretStaysIgnoredWhenATeammateRenamesTheCluster(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ rename, out string }{
		"its name":      {"capigen generate ~/prod -o out --infra-id other-bcdfg", "out --infra-id other-bcdfg"},
		"its directory": {"git mv out moved", "moved"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newRepository(t)
			setProxy(s, proxyPassword)
			s.Shell(0, generateProd+" && git add -A && git commit -m Generate && git clone . ~/teammate")
			s.Shell(0, "(cd ~/teammate && "+c.rename+" && git add -A && git commit -m Rename) && git pull ~/teammate main")
			wantNothingStaged(s, ".")

			stderr := s.Shell(0, "capigen generate ~/prod -o "+c.out).Stderr
			wantText(t, stderr, "[stray-secret]")
			wantNothingStaged(s, ".")
			followHint(s, stderr, `needs it: (.*)`)
			wantNoText(t, s.Shell(0, "capigen generate ~/prod -o "+c.out).Stderr, "[stray-secret]")
		})
	}
}

func TestAStraySecretWithNoRecordIsFound(t *testing.T) {
	t.Parallel()
	s := newRepository(t)
	setProxy(s, proxyPassword)
	s.Shell(0, generateProd+" && rm .git/info/exclude out/.capigen-state.json out/cluster-api/machines/.gitignore")
	s.Write("out/openshift/mine.yaml", "kind: ConfigMap\napiVersion: v1\nmetadata: {name: mine}\n")
	wantText(t, s.Shell(0, generateProd+" --kind AWSCluster").Stderr, bootstrapFile+": warning: holds a secret from an earlier run")
	wantNothingStaged(s, ".")
	wantText(t, s.Git("ls-files"), "mine.yaml")
}

func TestWorktreesKeepTheirOwnExclusions(t *testing.T) {
	t.Parallel()
	s := newRepository(t)
	setProxy(s, proxyPassword)
	s.Shell(0, "git worktree add ~/linked && cd ~/linked && "+generateProd+" && rm out/cluster-api/machines/.gitignore")
	setProxy(s, "")
	wantText(t, s.Shell(0, generateProd).Stderr, "holds one in another worktree", "git add --force out/")
	wantNothingStaged(s, s.Path("~/linked"))

	wantNoText(t, s.Shell(0, "git worktree remove --force ~/linked && "+generateProd).Stderr, "[stray-secret]")
	wantEqual(t, "what is ignored", s.Git("ls-files", "--others", "--ignored", "--exclude-standard"), "")
}

func TestFleetsAtOnceAskGitOnceEach(t *testing.T) {
	t.Parallel()
	s := newRepository(t)
	setProxy(s, proxyPassword)
	for i := range 20 {
		s.Copy("~/prod", fmt.Sprint("~/fleet/", i))
	}
	s.Shell(0, `for out in a b c; do GIT_TRACE=~/trace capigen generate -R ~/fleet -o $out --jobs 4 & runs="${runs:-} $!"; done
		for run in $runs; do wait $run; done
		find a b c -name .gitignore -delete`)
	wantEqual(t, "calls of git", strings.Count(s.Read("~/trace"), "built-in: git "), 3)
	wantNothingStaged(s, ".")
}
