package sdk_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/capigen/capigen/sdk"
)

type disk struct {
	Size int    `json:"size"`
	Type string `json:"type" default:"ssd"`
}

type machine struct {
	Type    string   `json:"type" default:"medium"`
	Zones   []string `json:"zones"`
	Groups  []string `json:"groups" merge:"present"`
	Disk    disk     `json:"disk"`
	Whole   disk     `json:"whole" merge:"whole"`
	Pointer *disk    `json:"pointer"`
	Fields  *disk    `json:"fields" merge:"fields"`
}

func TestMerge(t *testing.T) {
	t.Parallel()
	const full = "{size: 1, type: hdd}"
	text := config("{defaultMachinePlatform: {zones: [a], groups: [g], disk: "+full+", whole: "+full+", pointer: "+full+", fields: "+full+"}}",
		"compute: [{name: worker, platform: {test: {type: large, zones: [], groups: [], disk: {size: 2}, "+
			"whole: {size: 2}, pointer: {}, fields: {size: 2}}}}]")
	var req *sdk.Request[none, machine, none]
	generate(t, text, func(got *sdk.Request[none, machine, none], _ *sdk.Response) { req = got }).WantFindings(t)

	worker, inherited := req.Compute[0], disk{1, "hdd"}
	for name, pair := range map[string][2]any{
		"worker": {machine{"large", []string{"a"}, []string{}, disk{2, "hdd"}, disk{2, "ssd"}, &disk{0, "ssd"}, &disk{2, "hdd"}},
			worker.Platform},
		"master": {machine{"medium", []string{"a"}, []string{"g"}, inherited, inherited, &inherited, &inherited}, req.ControlPlane.Platform},

		"a layer stays as written": {&disk{}, worker.Own.Value.Pointer},
		"and so do the defaults":   {&inherited, req.Defaults.Value.Fields},
		"only written layers":      {2, len(req.Layers())},
		"merged afresh":            {[]string(nil), worker.Merge(worker.Own).Platform.Zones},
	} {
		if diff := cmp.Diff(pair[0], pair[1]); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}

	const defaults, own = "platform.test.defaultMachinePlatform.", "compute[0].platform.test."
	for field, layer := range map[string]string{
		"type": own, "zones": defaults, "groups": own, "disk": own, "disk.size": own, "disk.type": defaults,
		"whole.type": own, "pointer.size": own, "fields.type": defaults,
	} {
		if got := worker.Origin(strings.Split(field, ".")...).String(); got != layer+field {
			t.Errorf("%s came from %s", field, got)
		}
	}
	if got := req.ControlPlane.Origin("type").String(); got != "controlPlane.platform.test.type" {
		t.Errorf("an unset field came from %s", got)
	}
}

func TestDefaultsInsideAMap(t *testing.T) {
	t.Parallel()
	type machine struct {
		Disks map[string]disk `json:"disks"`
	}
	var req *sdk.Request[none, machine, none]
	generate(t, config("{defaultMachinePlatform: {disks: {a: {size: 1}}}}", ""), func(got *sdk.Request[none, machine, none], _ *sdk.Response) {
		req = got
	}).WantFindings(t)
	if merged, written := req.ControlPlane.Platform.Disks["a"], req.Defaults.Value.Disks["a"]; merged != (disk{1, "ssd"}) ||
		written.Type != "" {
		t.Errorf("merged %v, as written %v", merged, written)
	}
}

func TestAnEmbeddedStructWithANameIsNested(t *testing.T) {
	t.Parallel()
	type Disk disk
	type platform struct {
		Disk `json:"root"`
		Name string `json:"name"`
	}
	var got platform
	read := func(req *sdk.Request[platform, none, none], _ *sdk.Response) { got = req.Platform }
	generate(t, config("{root: {size: 1}, name: a}", ""), read).WantFindings(t)
	if want := (platform{Disk{1, "ssd"}, "a"}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
	generate(t, config("{size: 1}", ""), read).WantFindings(t, "error platform.test.size unknown-field")
}
