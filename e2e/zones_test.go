package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/capigen/capigen/e2e/internal/sandbox"
)

func TestAZoneIsAdded(t *testing.T) {
	t.Parallel()
	for i, c := range []struct{ zone, entry, suffix, path, want string }{
		{"us-east-2d", "{}", "us-east-2d", "placement.availabilityZone", "us-east-2d"},
		{"4", "{from: '2'}", "4", "zone", "4"},
		{"nova-d", "{}", "nova-d", "availabilityZone", "nova-d"},
		{"west", "{platform: {vsphere: {template: rhcos-west, providerSpec: {network: {devices: [{networkName: west}]}, " +
			"workspace: {server: vc, datacenter: west, resourcePool: /west/p, datastore: /west/d, folder: /west/vm/f}}}}}", "west",
			"workspace.datastore", "/west/d"},
	} {
		t.Run(clouds[i].name, func(t *testing.T) {
			t.Parallel()
			s := sandbox.New(t)
			logIn(s, markers{})
			clouds[i].copyExample(s, "c")
			head := "release: '4.21'\ninfraID: " + runningID + "\n"
			s.Write("c/capigen.yaml", head+"pools: [{name: all, replicas: 3}]")
			before := s.Capigen(0, "generate", "c", "--only", "workers").Stdout

			head += fmt.Sprintf("zones: {%q: %s}\n", c.zone, c.entry)
			s.Write("c/capigen.yaml", head+"pools: [{name: all, replicas: 3}]")
			wantEqual(t, "the objects, with a zone that no pool names", s.Capigen(0, "generate", "c", "--only", "workers").Stdout, before)

			s.Write("c/capigen.yaml", head+fmt.Sprintf("pools: [{name: db, replicas: 1, zones: [%q]}]", c.zone))
			sets := poolSets(s, "c", "db")
			wantEqual(t, "the zone", textsOf(sets, setProviderSpec+"."+c.path), c.want)
			wantEqual(t, "the end of "+sets[0].Name(), strings.HasSuffix(sets[0].Name(), c.suffix), true)
		})
	}
}

func TestAZoneNeedsWhatItsNameDoesNotTell(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	extend := importExample(s, func(d *exampleDump) {
		for _, set := range ofKind(d.objects, "MachineSet") {
			id := fmt.Sprintf("subnet-000000000000000%x", set.Text(setProviderSpec + ".placement.availabilityZone")[9:])
			set.Set(setProviderSpec+".subnet", map[string]any{"id": id})
		}
		d.batch.Set(setProviderSpec+".placement.availabilityZone", "us-east-2f")
		d.batch.Set(setProviderSpec+".subnet.id", "subnet-0000000000000000f")
	})
	wantEqual(t, "the zone that only another pool is in", s.ReadYAML("capigen.yaml").Text("zones.us-east-2f.platform.aws.subnet"),
		"subnet-0000000000000000f")
	extend("", "- {name: db, replicas: 1, zones: [us-east-2f]}")
	wantEqual(t, "a new pool's subnet there", textsOf(poolSets(s, ".", "db"), setProviderSpec+".subnet.id"), "subnet-0000000000000000f")

	for zones, want := range map[string]string{
		"us-east-2d: {}":                              "needs its own subnet",
		"us-east-2a: {}":                              "is a zone that the base has",
		"us-east-2d: {from: nowhere}":                 `no zone or suffix "nowhere"`,
		"us-east-2d: {platform: {aws: {subnets: a}}}": `did you mean "subnet"?`,
	} {
		s.Write("capigen.yaml", "base: base.yaml\nzones: {"+zones+"}")
		wantText(t, s.Capigen(1, "validate").Stderr, "capigen.yaml:2:", want)
	}
}
