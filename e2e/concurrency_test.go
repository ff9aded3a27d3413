package e2e

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"testing"
	"time"

	"github.com/capigen/capigen/e2e/internal/sandbox"
)

func TestClustersThatShareADirectory(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	for i := range 10 {
		for _, sub := range []string{"", "/openshift", "/cluster-api", "/cluster-api/machines"} {
			s.Copy(sandbox.Repo("examples/aws"), fmt.Sprint("fleet/", i, sub))
		}
	}
	s.Capigen(0, "generate", "-R", "fleet", "-o", "alone", "--jobs", "1")
	for i := range 3 {
		s.Capigen(0, "generate", "-R", "fleet", "-o", fmt.Sprint("out", i), "--jobs", "16")
		wantEqual(t, "the output", s.Files(fmt.Sprint("out", i)), s.Files("alone"))
	}
}

func TestARunThatWaitsSaysSo(t *testing.T) {
	t.Parallel()
	for _, command := range []string{"generate", "diff"} {
		s := sandbox.New(t)
		s.Copy(sandbox.Repo("examples/aws"), "prod")
		s.Capigen(0, "generate", "prod", "-o", "out")
		lock, err := os.Open(s.Path("out"))
		s.Must(err)
		s.Must(syscall.Flock(int(lock.Fd()), syscall.LOCK_EX))
		time.AfterFunc(30*time.Second, func() { _ = lock.Close() }) // so that a silent run fails, and does not hang

		cmd := exec.CommandContext(t.Context(), "sh", "-c", "exec capigen "+command+" prod -o out")
		cmd.Dir, cmd.Env = s.Dir, s.Env
		stderr, err := cmd.StderrPipe()
		s.Must(err)
		s.Must(cmd.Start())
		first, err := bufio.NewReader(stderr).ReadString('\n')
		s.Must(err)
		wantEqual(t, "the first line", first, "note: waiting for another process, which holds the lock on out\n")
		s.Must(lock.Close())
		s.Must(cmd.Wait())
	}
}
