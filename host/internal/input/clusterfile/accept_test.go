package clusterfile_test

import (
	"testing"

	"github.com/capigen/capigen/host/internal/input/clusterfile"
)

func TestCovers(t *testing.T) {
	for _, tt := range []struct {
		entry, path string
		want        bool
	}{
		{"*", "", true},
		{"", "", false},
		{"compute", "compute[0].replicas", true},
		{"compute[*].replicas", "Compute[12].Replicas", true},
		{"compute[1]", "compute[10]", false},
		{"compute[*].replicas", "compute[0]", false},
		{"platform.aws.ami", "platform.aws.amiID", false},
		{"a.b", "aXb", false},
		{`tags["a.b/c"]`, `tags["a.b/c"]`, true},
	} {
		if got := clusterfile.Covers(tt.entry, tt.path); got != tt.want {
			t.Errorf("Covers(%q, %q) = %t", tt.entry, tt.path, got)
		}
	}
}
