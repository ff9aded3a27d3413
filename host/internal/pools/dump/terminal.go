package dump

import (
	"bytes"

	"github.com/capigen/capigen/host/internal/input/source"
	"github.com/capigen/capigen/sdk/unstable/text"
)

// These match lines that a terminal adds to a dump. YAML takes many of them for keys.
var (
	serverError = text.Pattern(`^Error from server( \(\w+\))?:`)
	clientError = text.Pattern(`^(error: |Unable to connect to the server|The connection to the server |E\d{4} \d\d:\d\d:)`)
	warning     = text.Pattern(`^(Warning: |W\d{4} \d\d:\d\d:)`)
	// A prompt is followed by the command, or by nothing where the terminal waits for the next one.
	prompt = text.Pattern(`^([^#"{-][^"{]*[$#%>❯➜]|[$%>❯➜])(\s.*\b(oc|kubectl) .*|(oc|kubectl) .*)$|^([^#"{-]*@[^"{]*[$#%]|[$%❯])$`)
)

// checkTerminal reports the first such line, and returns whether there is one.
func (r *reader) checkTerminal(data []byte) (found bool) {
	const maxLength = 4096 // a longer line is JSON
	at := source.Position{Column: 1}
	for line := range bytes.Lines(text.Decode(data)) {
		at.Line++
		if len(line) > maxLength || line[0] == ' ' || line[0] == '\t' { // what is indented may be anyone's text
			continue
		}
		line = bytes.TrimSpace(line)
		switch {
		case serverError().Match(line):
			r.refuse(at, hintAgain, "this is not a Kubernetes object, but an error of oc, so the dump lacks objects: %s",
				bytes.TrimSuffix(serverError().Find(line), []byte(":")))
		case clientError().Match(line):
			r.refuse(at, hintAgain, "this is not a Kubernetes object, but an error of oc, so the dump lacks objects")
		case warning().Match(line):
			r.refuse(at, "remove the line, and do not redirect stderr to a dump", "this is not a Kubernetes object, but a warning of oc")
		case prompt().Match(line):
			r.refuse(at, "remove the line, or redirect the output of oc to a file", "this is not a Kubernetes object, but a shell prompt")
		default:
			continue
		}
		return true
	}
	return false
}
