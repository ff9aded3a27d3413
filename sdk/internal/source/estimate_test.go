package source

import (
	"math"
	"testing"

	"go.yaml.in/yaml/v4"
)

// An estimate that is too high would refuse a file that is within the limit.
func TestEstimateNodes(t *testing.T) {
	t.Parallel()
	var count func(*yaml.Node) int
	count = func(y *yaml.Node) int {
		n := len(y.Content)
		for _, child := range y.Content {
			n += count(child)
		}
		return n
	}
	for _, text := range []string{
		"a: 1\nb:\n- x\n- y: z\n  w:\n-\n",
		`{"a":[1,2,{"b":"c,d: [e]"}],"f":{},"g":[ ]}`,
		"a: [x, y, ]\nb: {c, d: e}\nf: [g: h]\n",
		"# a: [1, 2]\nb: c # d: e, f\n",
		"a: |\n  b: [1, 2]\n\n  - it's\nc: >-\n    d, e\nf: 1\n",
		"a: b\n  'c\n\n  - d\ne: [f\n  \"g, h]\n",
		"- a: |\n    b: c\n  d: [1, 2]\n",
		"a: it's, [plain] {text} - really\nb: 'it''s: [quoted]'\nc: \"\\\"d: e\"\n",
		"a: &x [1, 2]\nb: *x\nc: !!str 1\nd: http://host:80/#part\n",
	} {
		var document yaml.Node
		if err := yaml.Load([]byte(text), &document); err != nil {
			t.Fatal(err)
		}
		if got, want := estimateNodes(text, math.MaxInt), count(document.Content[0]); got != want {
			t.Errorf("estimated %d nodes, want %d, in:\n%s", got, want, text)
		}
	}
}

func FuzzEstimateNodes(f *testing.F) {
	f.Add("a: [b, {c: 'd'}]\ne: |\n  f\n# g\n- \"h\\")
	f.Fuzz(func(t *testing.T, text string) {
		if n := estimateNodes(text, math.MaxInt); n < 0 || n > 2*len(text) {
			t.Errorf("%d nodes in %d bytes", n, len(text))
		}
	})
}
