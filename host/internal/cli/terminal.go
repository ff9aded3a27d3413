package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"golang.org/x/term"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/plugin/supervisor"
	"github.com/capigen/capigen/host/internal/report"
)

func isTerminal(w io.Writer) bool {
	f, ok := w.(*os.File)
	return ok && term.IsTerminal(int(f.Fd())) && os.Getenv("TERM") != "dumb"
}

func wantsColor(w io.Writer) bool { return os.Getenv("NO_COLOR") == "" && isTerminal(w) }

func (a *App) textPrinter() report.Printer {
	return report.Text{Out: a.Stderr, Color: wantsColor(a.Stderr)}
}

// write writes data to stdout.
func (a *App) write(data []byte) error {
	if len(data) == 0 {
		return nil
	}
	if _, err := a.Stdout.Write(data); err != nil {
		return failed(err)
	}
	return nil
}

// writePatch writes a unified diff, in color on a terminal.
func (a *App) writePatch(patch string) error {
	if !wantsColor(a.Stdout) {
		return a.write([]byte(patch))
	}
	colors := map[byte]string{'#': "\x1b[1m", '+': "\x1b[32m", '-': "\x1b[31m", '@': "\x1b[36m"}
	var colored []byte
	for line := range strings.Lines(patch) {
		colored = fmt.Appendf(colored, "%s%s\x1b[0m\n", colors[line[0]], strings.TrimSuffix(line, "\n"))
	}
	return a.write(colored)
}

// note tells the user something that is not a diagnostic.
func (a *App) note(format string, args ...any) {
	fmt.Fprintln(a.Stderr, "note:", diag.Printable(fmt.Sprintf(format, args...)))
}

func (a *App) printError(err error) {
	first, rest, _ := strings.Cut(strings.TrimSpace(err.Error()), "\n")
	fmt.Fprintln(a.Stderr, "error:", diag.Printable(first))
	a.printLines(rest)
	a.printLines(diag.Hint(err))
	if failure, ok := errors.AsType[*supervisor.Error](err); ok {
		a.printLines(failure.Output)
	}
}

// printLines prints the details of a message to stderr, indented.
func (a *App) printLines(text string) {
	for line := range strings.Lines(strings.ReplaceAll(text, "\t", "  ")) {
		fmt.Fprintln(a.Stderr, "  |", diag.Printable(strings.TrimSuffix(line, "\n")))
	}
}

// progress is a status on a terminal's last line.
type progress struct {
	out   io.Writer // nil if there is no terminal
	shown time.Time
}

func (p *progress) show(format string, args ...any) {
	if p.out != nil && time.Since(p.shown) > 100*time.Millisecond {
		fmt.Fprintf(p.out, "\r\x1b[K"+format, args...)
		p.shown = time.Now()
	}
}

// clear makes way for other output.
func (p *progress) clear() {
	if !p.shown.IsZero() {
		fmt.Fprint(p.out, "\r\x1b[K")
		p.shown = time.Time{}
	}
}
