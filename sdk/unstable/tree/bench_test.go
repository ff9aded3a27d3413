package tree_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/capigen/capigen/sdk/unstable/tree"
)

// Each benchmark runs beside the library that the hand-written code stands in for.

const machine = `{"apiVersion":"machine.openshift.io/v1beta1","kind":"Machine","metadata":{"name":"demo-abcde-master-0",
"labels":{"machine.openshift.io/cluster-api-cluster":"demo-abcde","machine.openshift.io/cluster-api-machine-role":"master"}},
"spec":{"providerSpec":{"value":{"disks":[{"encrypted":true,"size":120,"type":"fast"}],"network":"10.0.0.0/16","zone":"1"}}}}`

var machines = []byte("[" + strings.Repeat(machine+",", 19) + machine + "]")

func benchmark(b *testing.B, name string, run func() error) {
	b.Helper()
	b.Run(name, func(b *testing.B) {
		b.ReportAllocs()
		b.SetBytes(int64(len(machines)))
		for b.Loop() {
			if err := run(); err != nil {
				b.Fatal(err)
			}
		}
	})
}

func BenchmarkParseJSON(b *testing.B) {
	benchmark(b, "tree", func() error { _, err := tree.ParseJSON(machines); return err })
	benchmark(b, "library", func() error { return json.Unmarshal(machines, new(any)) })
}

func BenchmarkAppendJSON(b *testing.B) {
	root, value := parse(b, string(machines)), decode(b, machines)
	benchmark(b, "tree", func() error { root.AppendJSON(nil); return nil })
	benchmark(b, "library", func() error { _, err := json.Marshal(value); return err })
}
