package source

import (
	"strings"
	"testing"
)

var testLimits = Limits{Bytes: 1 << 20, Nodes: 1000}

// In these texts "_" is a no-break space.
var pastedTexts = []struct {
	text, want string
	line       int
}{
	{"a:\n__b:_c_d_\n", "c_d", 2},
	{"a:\n  b: |\n    ab:_cd_\n", "ab:_cd_\n", 0},
	{"a:\n  b: |-\n    _ab\n    _\n    -_cd", "_ab\n_\n-_cd", 0},
	{"a:\n  b: |-\n    _\n", "_", 0},
	{"a:\n  b: >-\n    ab_\n    _cd\n", "ab_ _cd", 0},
	{"a:\n  b: &x \"ab\\\"_\n    _cd:_e\"\n", `ab"_ _cd:_e`, 0},
	{"a:\n  b: 'ab''_\n    _cd'\n", "ab'_ _cd", 0},
	{"a:\n  b:\n    'ab\n    _cd'\n", "ab _cd", 0},
	{"a:\n  b:\n  - \"x:_y\"\n", "x:_y", 0},
	{"a:\n__b:_|_\n_ _ ab:_cd_\n_\n_____e\n__# note\n__c: d\n", "ab:_cd_\n\n_e\n", 2},
	{"a:\n__b: \"ab_\n____cd\"_\n", "ab_ cd", 2},
	{"a:\n  b: |\n    _ab_\n__c: d\n", "_ab_\n", 4},
	{"a:\n  b: |\n__c: d\n", "", 3},
}

func TestNoBreakSpacesInValuesStay(t *testing.T) {
	t.Parallel()
	for _, tt := range pastedTexts {
		f, err := Parse([]byte(strings.ReplaceAll(tt.text, "_", noBreakSpace)), testLimits)
		if err != nil {
			t.Errorf("%q: %v", tt.text, err)
			continue
		}
		value := f.Root.Find("a").Find("b")
		if value.Kind == List {
			value = value.Children[0]
		}
		if got := strings.ReplaceAll(value.Text, noBreakSpace, "_"); got != tt.want || f.NoBreakLine != tt.line {
			t.Errorf("%q: got %q and line %d, want %q and line %d", tt.text, got, f.NoBreakLine, tt.want, tt.line)
		}
	}
}

func FuzzReplaceNoBreakSpaces(f *testing.F) {
	for _, tt := range pastedTexts {
		f.Add(tt.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		text = strings.ReplaceAll(strings.ToValidUTF8(text, ""), "_", noBreakSpace)
		if checkCharacters(text) != nil || strings.HasPrefix(text, "\ufeff") {
			return
		}
		got, _ := replaceNoBreakSpaces(text, false, testLimits)
		if strings.ReplaceAll(got, noBreakSpace, " ") != strings.ReplaceAll(text, noBreakSpace, " ") {
			t.Errorf("%q became %q", text, got)
		}
	})
}
