package text

import (
	"regexp"
	"sync"
)

// Pattern compiles a regular expression on first use, which keeps a program's start short.
func Pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}
