package source

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"

	"go.yaml.in/yaml/v4"
	"go.yaml.in/yaml/v4/plugin/loaderlimits"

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

// newLoader returns a parser that gives up early on a text far beyond the limits,
// which would take gigabytes to hold. The exact limits are checkExpansion's.
func (l Limits) newLoader(text string) (*yaml.Loader, error) {
	depth := yaml.WithPlugin(loaderlimits.New(loaderlimits.DepthValue(tree.MaxDepth + 1)))
	count := func(marks ...string) (n int) {
		for _, mark := range marks {
			n += strings.Count(text, mark)
		}
		return n
	}
	entries := 2*count(": ", ":\t", ":\n") + count("- ", "-\t", "-\n", "? ", "?\t", "?\n")
	if max(entries, count(","), count("[", "{")) <= l.Nodes {
		return yaml.NewLoader(strings.NewReader(text), depth)
	}
	// The text has too many nodes, unless those marks are in comments and strings. Only the parser can tell.
	r := &tokenLimiter{text: strings.NewReader(text)}
	loader, err := yaml.NewLoader(r, depth)
	r.loader = loader
	return loader, err
}

// maxTokens is enough for the 100,000 nodes of a config, which take up to three each.
const maxTokens = 320_000

var errTooManyTokens = errors.New("too many tokens")

// A tokenLimiter fails its loader's reads once that has scanned maxTokens.
type tokenLimiter struct {
	text   io.Reader
	loader *yaml.Loader
}

func (r *tokenLimiter) Read(p []byte) (int, error) {
	// The library has no limit on nodes, and does not export this count.
	parser := reflect.ValueOf(r.loader)
	for _, name := range []string{"loader", "composer", "Parser"} {
		parser = parser.Elem().FieldByName(name)
	}
	queued := parser.FieldByName("tokens").Len() - int(parser.FieldByName("tokens_head").Int())
	if int(parser.FieldByName("tokens_parsed").Int())+queued > maxTokens {
		return 0, errTooManyTokens
	}
	return r.text.Read(p)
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
