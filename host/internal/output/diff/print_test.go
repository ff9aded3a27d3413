package diff_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/host/internal/output/diff"
	"github.com/capigen/capigen/host/internal/output/outdir"
)

// printed returns the results in each format, by its name.
func printed(t *testing.T, results ...diff.Result) map[string]string {
	t.Helper()
	var text, markdown, document strings.Builder
	for _, printer := range []diff.Printer{&diff.Markdown{Out: &markdown}, diff.NewJSON(&document)} {
		var totals diff.Totals
		for _, r := range results {
			totals.Add(r)
			if err := printer.Print(r); err != nil {
				t.Fatal(err)
			}
		}
		if err := printer.Close(totals, true); err != nil {
			t.Fatal(err)
		}
	}
	for _, r := range results {
		text.WriteString(r.Text())
	}
	if !json.Valid([]byte(document.String())) {
		t.Errorf("not JSON: %s", &document)
	}
	return map[string]string{"text": text.String(), "markdown": markdown.String(), "json": document.String()}
}

func named(cluster string, r diff.Result) diff.Result {
	r.Cluster, r.InfraID = cluster, cluster+"-x7k2p"
	return r
}

func wantParts(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("want %q in:\n%.6000s", part, text)
		}
	}
}

func TestEveryFormatShowsEveryDangerAndNote(t *testing.T) {
	old := set("s", "replicas: 3, selector: {a: b}, template: 1")
	changed := diff.Objects(objects{old}, objects{set("s", "selector: {a: c}, template: 2")}, "")
	deleted := diff.Deleted(outdir.Contents{Manifests: []outdir.Manifest{{Path: old.Path, Data: old.YAML()}}, Written: true}, "")
	all := printed(t, named("prod", changed), named("old", deleted))
	for _, text := range all {
		wantParts(t, text, "selector changes", "hand the field over", "only new Machines", "the cluster is removed")
	}
	wantParts(t, all["markdown"], "**In all:** 0 added, 1 changed, 1 removed, 0 unchanged; 2 dangerous.")
}

func TestNoFormatShowsASecret(t *testing.T) {
	version := func(n string) *manifest.Object {
		o := machines("worker-a", "worker", 1, strings.ReplaceAll(
			"vmType: hunterN, image: hunterN, zone: hunterN, token: hunterN, proxy: 'http://u:hunterN@proxy'", "N", n))
		const spec = "spec.template.spec.providerSpec.value."
		o.Zone, o.Sensitive = []string{spec + "zone"}, []string{spec + "vmType", spec + "image", spec + "zone", spec + "token"}
		return o
	}
	before, after := version("1"), version("2")
	secret := func(n string) *manifest.Object { return object("Secret", "s", "stringData: {password: hunter"+n+"}") }
	for format, text := range printed(t,
		diff.Objects(objects{before, secret("1")}, objects{after, secret("2")}, ""),
		diff.Objects(nil, objects{after}, ""), diff.Objects(objects{before}, nil, ""),
		diff.Live([]diff.Drift{{Cluster: before, Git: after}}, nil), diff.Live([]diff.Drift{{Cluster: before}}, nil),
	) {
		if strings.Contains(text, "hunter") || !strings.Contains(text, "*** (after)") {
			t.Errorf("%s:\n%s", format, text)
		}
	}
}

func TestLive(t *testing.T) {
	same := diff.Drift{Cluster: at("", set("same", "")), Git: set("same", ""), Notes: []string{"the cluster has a newer image"}}
	inSync := printed(t, named("prod", diff.Live([]diff.Drift{same}, []string{"a set has an owner"})))
	if inSync["text"] != "" {
		t.Errorf("no drift, but:\n%s", inSync["text"])
	}
	for _, format := range []string{"markdown", "json"} {
		wantParts(t, inSync[format], "a set has an owner", "MachineSet/same: the cluster has a newer image")
	}

	r := diff.Live([]diff.Drift{
		same,
		{Cluster: at("", set("s", "replicas: 5, a/b: [x]")), Git: set("s", "replicas: 2, c: {}")},
		{Cluster: object("K", "k", "")},
	}, nil)
	const want = `# changed: MachineSet/s
# DANGER: a pool loses more than half its machines: from 5 to 2
--- cluster
+++ git
-spec["a/b"][0]: "x"
+spec.c: {}
-spec.replicas: 5
+spec.replicas: 2
# removed: K/k
# only in the cluster
--- cluster
+++ /dev/null
@@ -1,4 +0,0 @@
-apiVersion: v1
-kind: K
-metadata:
-  name: k
`
	if d := cmp.Diff(want, r.Text()); d != "" || r.Unchanged != 1 {
		t.Errorf("%d unchanged (-want +got):\n%s", r.Unchanged, d)
	}
}

func TestJSON(t *testing.T) {
	r := named("prod", diff.Objects(objects{set("s", "replicas: 1")}, objects{set("s", "replicas: 0, a: \"\\u009b\"")}, "p/"))
	r.Changes[0].Patch = "PATCH"
	want := `{"clusters": [
  {"cluster":"prod","infraID":"prod-x7k2p","action":"changed","pools":[{"name":"s","action":"changed",` +
		`"replicas":{"before":"1","after":"0"},"size":{"before":"","after":""},"image":{"before":"","after":""}}],` +
		`"changes":[{"action":"changed","object":"MachineSet/s","path":"p/openshift/machineset_s.yaml",` +
		`"dangers":[{"code":"scaled-to-zero","message":"a pool is scaled to zero: all its machines are deleted"}],` +
		`"fields":[{"path":"spec.a","after":"\u009b"},{"path":"spec.replicas","before":1,"after":0}],"patch":"PATCH"}],"unchanged":0}
], "totals": {"added":0,"changed":1,"removed":0,"unchanged":0,"dangerous":1}, "complete": true}
`
	if d := cmp.Diff(want, printed(t, r)["json"]); d != "" {
		t.Errorf("(-want +got):\n%s", d)
	}
}

// resized is a cluster whose workers get another size, an image that is named for the cluster, and another file.
func resized(cluster, zone string, replicas int, size string) diff.Result {
	version := func(size, image string) objects {
		spec := fmt.Sprintf("vmType: '%s', zone: %s, image: %s-x7k2p-%s", size, zone, cluster, image)
		return objects{at("openshift/"+image+".yaml", machines("worker-"+zone, "worker", replicas, spec))}
	}
	return named(cluster, diff.Objects(version("small", "1"), version(size, "2"), cluster+"/"))
}

func TestClustersWithTheSameChangeAreGrouped(t *testing.T) {
	comment := printed(t, resized("a", "north", 3, "large"), resized("b", "north", 3, `x|y\|`), resized("c", "south", 5, "large"))["markdown"]
	want := strings.ReplaceAll(`| Cluster | Pool | Replicas | Size | Image | Other |
|---|---|---|---|---|---|
| 'a', 'c' | 'worker' | as before | 'small' → **'large'** | '<infra ID>-1' → **'<infra ID>-2'** |  |
| 'b' | 'worker' | '3' | 'small' → **'x\|y\\x7c'** | 'b-x7k2p-1' → **'b-x7k2p-2'** |  |

### 2 clusters with the same change

As in 'a' (0 added, 1 changed, 0 removed, 0 unchanged), so in 'c'.
`, "'", "`")
	if !strings.HasPrefix(comment, want) || strings.Count(comment, "<details>") != 2 {
		t.Errorf("got:\n%s\nwant two diffs after:\n%s", comment, want)
	}
}

func TestACommentAlwaysFits(t *testing.T) {
	for seed := range uint64(8) {
		random := rand.New(rand.NewPCG(seed, 0))
		text := func() string {
			return fmt.Sprint("t", random.Int(), strings.Repeat([]string{"a", "`", "|", "世", "\u200b"}[random.IntN(5)], 1<<random.IntN(11)))
		}
		var results []diff.Result
		for i := range []int{1, 10, 60, 300}[seed%4] {
			var before, after objects
			for j := range 1 + random.IntN(1+200/(1+10*i)) {
				name := fmt.Sprint("pool", j)
				moved := machines(name, name, 1, "vmType: '"+text()+"'")
				moved.Zone = []string{"spec.template.spec.providerSpec.value.vmType"}
				before, after = append(before, machines(name, name, 1, "")), append(after, moved)
			}
			r := named(text(), diff.Objects(before, after, ""))
			r.Notes = []string{text()}
			results = append(results, r)
		}
		// The last cluster alone has this danger.
		comment := printed(t, append(results, named("last", diff.Objects(pool("w", 1), pool("w", 0), "")))...)["markdown"]
		if len(comment) > 60_000 {
			t.Errorf("seed %d: %d bytes", seed, len(comment))
		}
		if !strings.Contains(comment, "`scaled-to-zero`: `last`") && !strings.Contains(comment, "a pool is scaled to zero") {
			t.Errorf("seed %d: a kind of danger is left out", seed)
		}
		if strings.Count(comment, "<details>") != strings.Count(comment, "</details>") || !strings.Contains(comment, "**In all:**") {
			t.Errorf("seed %d: the comment is cut off", seed)
		}
	}
}
