package report

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/input/inputfile"
)

// once drops the repeats of a diagnostic, which a file that several clusters share gets from each.
type once struct {
	Printer
	seen map[diag.Diagnostic]bool
}

func withoutRepeats(p Printer) Printer { return once{p, map[diag.Diagnostic]bool{}} }

func (o once) Print(d diag.Diagnostic) error {
	if o.seen[d] {
		return nil
	}
	o.seen[d] = true
	return o.Printer.Print(d)
}

// NewGitHub returns a printer of workflow commands, which GitHub Actions shows as annotations.
// checkout is the repository's directory, if it is known.
func NewGitHub(out io.Writer, checkout string) Printer { return withoutRepeats(gitHub{out, checkout}) }

type gitHub struct {
	out      io.Writer
	checkout string
}

func (g gitHub) Print(d diag.Diagnostic) error {
	// These are the escapes of the Actions toolkit. Printable leaves no carriage return.
	data := strings.NewReplacer("%", "%25", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")

	// GitHub shows ten annotations of a step, and logs only the message of the others.
	var properties, place string
	if d.File != "" {
		place = diag.Printable(inCheckout(g.checkout, d.File))
		properties = "file=" + property.Replace(place) + ","
		if d.Line > 0 {
			properties += fmt.Sprintf("line=%d,col=%d,", d.Line, d.Column)
			place += fmt.Sprint(":", d.Line)
		}
		place += ": "
	}
	_, err := fmt.Fprintf(g.out, "::%s %stitle=%s::%s\n", d.Severity, properties, d.Code, data.Replace(place+message(d)))
	return err
}

func (gitHub) Close(bool) error { return nil }

// NewGitLab returns a printer of a Code Quality report. checkout is the repository's directory,
// if it is known. Since the report goes to a file, each diagnostic also goes to log.
func NewGitLab(out io.Writer, checkout string, log Printer) Printer {
	return withoutRepeats(&gitLab{issues: Array{Out: out}, checkout: checkout, log: log, seen: map[string]int{}})
}

type gitLab struct {
	issues   Array
	checkout string
	log      Printer
	seen     map[string]int
}

type gitLabIssue struct {
	Description string `json:"description"`
	CheckName   string `json:"check_name"`
	Fingerprint string `json:"fingerprint"`
	Severity    string `json:"severity"`
	Location    struct {
		Path  string `json:"path"`
		Lines struct {
			Begin int `json:"begin"`
		} `json:"lines"`
	} `json:"location"`
}

func (g *gitLab) Print(d diag.Diagnostic) error {
	issue := gitLabIssue{Description: message(d), CheckName: d.Code, Severity: "minor"}
	if d.Severity == diag.SeverityError {
		issue.Severity = "major"
	}
	issue.Location.Path, issue.Location.Lines.Begin = inCheckout(g.checkout, d.File), max(d.Line, 1)

	// GitLab shows one issue for each fingerprint, and takes one that has changed for a new
	// issue. So it is unique, and does not depend on the line.
	identity := fmt.Sprintf("%q", []string{issue.Location.Path, d.Code, d.Path, d.Summary})
	g.seen[identity]++
	issue.Fingerprint = fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, identity, g.seen[identity])))
	return cmp.Or(g.issues.Add(issue), g.log.Print(d))
}

func (g *gitLab) Close(bool) error { return g.issues.Close("") }

// message returns the field, the summary and the hint, in printable lines.
func message(d diag.Diagnostic) string {
	lines := []string{d.Summary}
	if d.Path != "" {
		lines[0] = d.Path + ": " + d.Summary
	}
	if d.Hint != "" {
		lines = append(lines, strings.Split(d.Hint, "\n")...)
	}
	for i, line := range lines {
		lines[i] = diag.Printable(line)
	}
	return strings.Join(lines, "\n")
}

// inCheckout returns a file's path from the top of the repository, which is how a CI system finds it.
func inCheckout(checkout, file string) string {
	abs, _ := inputfile.Abs(file) // if that fails, so does Rel
	top, _ := inputfile.Abs(checkout)
	if path, err := filepath.Rel(top, abs); err == nil && filepath.IsLocal(path) {
		return path
	}
	return filepath.Clean(file)
}
