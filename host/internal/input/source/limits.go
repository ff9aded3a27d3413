package source

import (
	"fmt"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/capigen/capigen/sdk/unstable/tree"
)

// maxExpandedText is the most text that a file may stand for: what fits in one
// message to a provider.
const maxExpandedText = 64 << 20

// Limits bounds what a file may cost to read.
type Limits struct {
	// Bytes is the size of the file, a whole number of MiB.
	Bytes int
	// Nodes counts keys and values, after aliases are expanded.
	Nodes int
}

// The largest files that are read, in bytes.
const (
	MaxSmallFile = 4 << 20
	MaxLargeFile = 32 << 20
)

// SmallFile limits the files that people write, and LargeFile those that capigen writes.
var (
	SmallFile = Limits{Bytes: MaxSmallFile, Nodes: 100_000}
	LargeFile = Limits{Bytes: MaxLargeFile, Nodes: 2_000_000}
)

func limitError(at Position, format string, args ...any) *Error {
	return &Error{Position: at, Code: CodeLimit, Summary: fmt.Sprintf(format, args...)}
}

func (l Limits) tooLarge() *Error {
	return limitError(Position{}, "the file is larger than the limit of %d MiB", l.Bytes>>20)
}

func (l Limits) tooManyNodes() *Error {
	return limitError(Position{}, "the file has more than the limit of %s nodes (keys and values, with aliases expanded)",
		thousands(l.Nodes))
}

func tooDeep(at Position) *Error {
	return limitError(at, "nesting is deeper than the limit of %d levels", tree.MaxDepth)
}

func thousands(n int) string {
	if n < 1000 {
		return fmt.Sprint(n)
	}
	return fmt.Sprintf("%s,%03d", thousands(n/1000), n%1000)
}

// maxMarks is how many of YAML's marks any file may have, since they may be in comments and strings.
const maxMarks = 400_000

// checkMarks refuses a text that may be far beyond the limits, before the parser spends
// gigabytes on it. The exact limits are checkExpansion's.
func (l Limits) checkMarks(text string) *Error {
	count := func(marks ...string) (n int) {
		for _, mark := range marks {
			n += strings.Count(text, mark)
		}
		return n
	}
	entries := 2*count(": ", ":\t", ":\n") + count("- ", "-\t", "-\n", "? ", "?\t", "?\n")
	limit := max(l.Nodes, maxMarks)
	if max(entries, count(","), count("[", "{")) > limit {
		return limitError(Position{},
			"the file has more than the limit of %s keys, items, commas or brackets, counting those in comments and strings",
			thousands(limit))
	}
	return nil
}

// checkExpansion walks the document as if its aliases were expanded, and stops
// at the first limit. It allocates nothing, so an alias bomb costs little.
func (l Limits) checkExpansion(root *yaml.Node) *Error {
	nodes, bytes := 0, 0
	var walk func(y *yaml.Node, depth int) *Error
	walk = func(written *yaml.Node, depth int) *Error {
		y := target(written)
		nodes, bytes = nodes+1, bytes+len(y.Value)
		switch {
		case nodes > l.Nodes:
			return l.tooManyNodes()
		case bytes > maxExpandedText:
			return limitError(Position{}, "with aliases expanded, the file is larger than the limit of %d MiB per message", maxExpandedText>>20)
		case y.Kind != yaml.ScalarNode && depth >= tree.MaxDepth:
			return tooDeep(positionOf(written))
		}
		for _, child := range y.Content {
			if err := walk(child, depth+1); err != nil {
				return err
			}
		}
		return nil
	}
	return walk(root, 0)
}
