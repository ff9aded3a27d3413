package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A command is a program and its arguments.
type command []string

// start runs the command. wait fails with what it has said, unless it succeeds.
func (c command) start(stdout io.Writer) (pid int, wait func() error, err error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(context.Background(), c[0], c[1:]...)
	cmd.Stdout, cmd.Stderr = stdout, &stderr
	if err := cmd.Start(); err != nil {
		return 0, nil, err
	}
	return cmd.Process.Pid, func() error {
		if err := cmd.Wait(); err != nil {
			return fmt.Errorf("%q: %w\n%.2000s", c, err, &stderr)
		}
		return nil
	}, nil
}

func (c command) run(stdout io.Writer) error {
	_, wait, err := c.start(stdout)
	if err != nil {
		return err
	}
	return wait()
}

// A series is one command's time in each turn.
type series []time.Duration

// against returns the median of the ratios in each turn. The machine's speed drifts, but little within a turn.
func (s series) against(other series) string {
	ratios := make([]float64, len(s))
	for i := range s {
		ratios[i] = s[i].Seconds() / other[i].Seconds()
	}
	return fmt.Sprintf("%.2f", median(ratios))
}

func median[T cmp.Ordered](values []T) T { return slices.Sorted(slices.Values(values))[len(values)/2] }

// timeInTurns times the commands from start to exit. Each runs once in a turn, in a random
// order, so that a busy moment of the machine falls on all alike. prepare, if any, comes before each run and is not timed.
func timeInTurns(turns int, commands []command, prepare func()) ([]series, error) {
	all := make([]series, len(commands))
	for range turns {
		for _, i := range randomOrder(len(commands)) {
			if prepare != nil {
				prepare()
			}
			began := time.Now()
			if err := commands[i].run(nil); err != nil {
				return nil, err
			}
			all[i] = append(all[i], time.Since(began))
		}
	}
	return all, nil
}

func randomOrder(n int) []int { return rand.Perm(n) } //nolint:gosec // it need only be fair

// peakMemory returns the greatest value of measure while the command runs. It is a run
// of its own, since watching takes time.
func (c command) peakMemory(measure func(pid string) int64) (int64, error) {
	// A pipe that is full at first holds even the quickest run at its first output,
	// with its work done and its provider still there.
	r, w, err := os.Pipe()
	if err != nil {
		return 0, err
	}
	defer r.Close()
	defer w.Close()
	if _, err := w.Write(make([]byte, 64<<10)); err != nil {
		return 0, err
	}
	time.AfterFunc(300*time.Millisecond, func() { _, _ = io.Copy(io.Discard, r) })

	pid, wait, err := c.start(w)
	if err != nil {
		return 0, err
	}
	done := make(chan error)
	go func() { done <- wait() }()
	for peak := int64(0); ; {
		select {
		case err := <-done:
			return peak, err
		case <-time.After(time.Millisecond):
			peak = max(peak, measure(fmt.Sprint(pid)))
		}
	}
}

// processPeak is the peak resident size in bytes. A process that has ended counts as 0.
func processPeak(pid string) int64 {
	var kib int64
	status, _ := os.ReadFile("/proc/" + pid + "/status")
	if _, rest, ok := strings.Cut(string(status), "VmHWM:"); ok {
		_, _ = fmt.Sscan(rest, &kib)
	}
	return kib << 10
}

// treePeak adds the peaks of the process's descendants.
func treePeak(pid string) int64 {
	total := processPeak(pid)
	lists, _ := filepath.Glob("/proc/" + pid + "/task/*/children")
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			total += treePeak(child)
		}
	}
	return total
}
