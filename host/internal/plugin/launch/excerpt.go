package launch

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"sync"
)

const (
	excerptBytes = 2 << 10 // kept of each end
	excerptLines = 10      // shown of each end
)

// An excerpt keeps the head and the tail of any amount of output. A panic says
// most at its start, and a log at its end.
type excerpt struct {
	mu         sync.Mutex
	head, tail []byte
	truncated  bool
}

func (e *excerpt) Write(p []byte) (int, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	n := min(len(p), excerptBytes-len(e.head))
	e.head = append(e.head, p[:n]...)
	e.tail = append(e.tail, p[n:]...)
	if extra := len(e.tail) - excerptBytes; extra > 0 {
		e.tail = slices.Delete(e.tail, 0, extra)
		e.truncated = true
	}
	return len(p), nil
}

func (e *excerpt) String() string {
	e.mu.Lock()
	defer e.mu.Unlock()
	text := string(e.head) + string(e.tail)
	if e.truncated {
		// Whole lines only: half of a secret could no longer be found and masked.
		_, tail, _ := bytes.Cut(e.tail, []byte("\n"))
		text = fmt.Sprintf("%s[…]\n%s", e.head[:bytes.LastIndexByte(e.head, '\n')+1], tail)
	}
	lines := strings.Split(strings.TrimSpace(strings.ReplaceAll(text, "\t", "    ")), "\n")
	if len(lines) > 2*excerptLines+1 {
		lines = slices.Replace(lines, excerptLines, len(lines)-excerptLines, "[…]")
	}
	return strings.Join(lines, "\n")
}
