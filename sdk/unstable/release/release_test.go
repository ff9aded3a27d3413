package release_test

import (
	"slices"
	"testing"

	"github.com/capigen/capigen/sdk/unstable/release"
)

func TestParse(t *testing.T) {
	t.Parallel()
	for typed, want := range map[string]string{
		"4.21": "4.21", "v4.21": "4.21", "4.20.7": "4.20", "5.0": "5.0", "5.0.3-rc.1": "5.0", "4.23.0-ec.2": "4.23",
		"": "", "5": "", "4.": "", "4.021": "", "0.0": "", "4.21-rc": "", "4.99999999999999999999": "", "stable-4.21": "",
	} {
		got, err := release.Parse(typed)
		if got.String() != want || (err != nil) != (want == "") {
			t.Errorf("Parse(%q) = %q, %v; want %q", typed, got, err, want)
		}
	}
}

func TestOrder(t *testing.T) {
	t.Parallel()
	want := []release.Version{{}, {4, 9}, {4, 17}, {4, 23}, {5, 0}, {5, 1}}
	got := slices.Clone(want)
	slices.Reverse(got)
	slices.SortFunc(got, release.Version.Compare)
	if !slices.Equal(got, want) {
		t.Errorf("sorted, they are %v", got)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("v5.0.3-rc.1")
	f.Fuzz(func(t *testing.T, typed string) {
		v, err := release.Parse(typed)
		if err != nil {
			return
		}
		if again, err := release.Parse(v.String()); err != nil || again != v {
			t.Errorf("%q is %v, which reads back as %v, %v", typed, v, again, err)
		}
	})
}
