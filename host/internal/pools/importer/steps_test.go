package importer

import (
	"fmt"
	"strings"
	"testing"

	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/host/internal/pools/dump"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// parse returns nil for "".
func parse(t *testing.T, text string) *tree.Node {
	t.Helper()
	n, err := tree.ParseJSON([]byte(text))
	if err != nil && text != "" {
		t.Fatal(err)
	}
	return n
}

func show(n *tree.Node) string {
	if n == nil {
		return "-"
	}
	return string(n.AppendJSON(nil))
}

func TestGroupSets(t *testing.T) {
	t.Parallel()
	// A set is its name, its zone and its size. A group is its stem, and its sets' suffixes.
	for sets, want := range map[string]string{
		"id-worker-north-a,north-a,s id-worker-north-b,north-b,s": "worker[north-a north-b]",
		"id-worker-0,,s id-worker-1,,s id-infra-0,,s":             "worker[0 1] infra[0]",
		"id-north-a-gpu,north-a,l id-gpu-north-a-big,north-a,xl":  "gpu-big[north-a] north-a-gpu[]",
		"id-worker-central1,1,s id-worker-central2,2,s":           "worker[central1 central2]",
		"infra-east,north-a,l infra-west,north-b,l":               "infra[east west]",
		"infra-east,north-a,l infra-west,north-b,xl":              "infra-east[] infra-west[]",
		"infra-east,north-a,l infra-west,north-a,l":               "infra-east[] infra-west[]",
		"id-worker-a,north-a,s by-hand,north-b,s":                 "worker[a ]",
	} {
		var all []*set
		for text := range strings.FieldsSeq(sets) {
			fields := strings.Split(text, ",")
			s := &set{Object: &dump.Object{Tree: tree.NewMap()}, zone: fields[1]}
			s.Name = fields[0]
			s.Set().Put(machineset.ProviderSpec, parse(t, fmt.Sprintf(`{"region":"central","size":%q,"zone":%q}`, fields[2], s.zone)))
			all = append(all, s)
		}
		var got []string
		for _, g := range groupSets(all, "id", []string{"/zone"}) {
			var suffixes []string
			for _, s := range g.sets {
				suffixes = append(suffixes, s.suffix)
			}
			got = append(got, fmt.Sprint(g.stem, suffixes))
		}
		if got := strings.Join(got, " "); got != want {
			t.Errorf("%s: got %s, want %s", sets, got, want)
		}
	}
}

func TestShare(t *testing.T) {
	t.Parallel()
	// The result is the pool's part, and then each set's own.
	for values, want := range map[string]string{
		`{"a":1}|{"a":1}`:                         `{"a":1} - -`,
		`{"a":1}|`:                                `- {"a":1} -`,
		`{"a":1}|{"a":2}`:                         `- {"a":1} {"a":2}`,
		`{"a":1}|{"a":2}|{"a":2}`:                 `{"a":2} {"a":1} - -`,
		`{"a":1,"b":2}|{"a":1}`:                   `{"a":1} {"b":2} -`,
		`{"a":{"b":1,"c":1}}|{"a":{"b":1,"c":2}}`: `{"a":{"b":1}} {"a":{"c":1}} {"a":{"c":2}}`,
		`{"a":{}}|{"a":{"b":1}}`:                  `- {"a":{}} {"a":{"b":1}}`,
		`{"a":null}|{"a":null}|{"a":{"b":1}}`:     `- {"a":null} {"a":null} {"a":{"b":1}}`,
		`{"a":[1]}|{"a":[1]}|{"a":[1,2]}`:         `{"a":[1]} - - {"a":[1,2]}`,
	} {
		var nodes []*tree.Node
		for text := range strings.SplitSeq(values, "|") {
			nodes = append(nodes, parse(t, text))
		}
		common, own := share(nodes)
		got := show(common)
		for _, n := range own {
			got += " " + show(n)
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", values, got, want)
		}
	}
}

func TestSharing(t *testing.T) {
	t.Parallel()
	fixed := func(n int) size { return size{least: n, most: n} }
	for _, c := range []struct {
		sizes []size
		total size
		// shared has an x for each set that the total is spread over.
		shared string
	}{
		{[]size{fixed(2), fixed(2), fixed(1)}, fixed(5), "xxx"},
		{[]size{fixed(1), fixed(2), fixed(2)}, fixed(4), "-xx"},
		{[]size{fixed(1), fixed(5), fixed(9)}, size{}, "---"},
		{[]size{{true, 1, 4}, {true, 0, 3}}, size{true, 1, 7}, "xx"},
		{[]size{{true, 2, 2}, fixed(2), fixed(2)}, fixed(4), "-xx"},
		{[]size{fixed(1 << 30), fixed(1 << 30)}, size{}, "--"},
	} {
		total, shares := sharing(c.sizes)
		shared := ""
		for _, z := range c.sizes {
			shared += map[bool]string{true: "x", false: "-"}[shares(z)]
		}
		if shared != c.shared || strings.Contains(shared, "x") && total != c.total {
			t.Errorf("%v: got %v over %s, want %v over %s", c.sizes, total, shared, c.total, c.shared)
		}
	}
}
