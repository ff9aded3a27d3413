package workdir

import (
	"fmt"
	"testing"

	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/sdk/unstable/release"
)

func TestWhatIsRandomIsNoDifference(t *testing.T) {
	later := release.Version{Major: 4, Minor: 20}
	object := func(kind, name, spec string) string {
		return fmt.Sprintf("{apiVersion: v1, kind: %s, metadata: {name: %s}, spec: {%s}}", kind, name, spec)
	}
	subnets := func(list string) string { return object("AWSCluster", "c", "network: {subnets: ["+list+"]}") }
	zones := func(list string) string { return object("GCPCluster", "c", "failureDomains: ["+list+"]") }
	machine := func(name, subnet string) string { return object("AWSMachine", name, "subnet: {"+subnet+"}") }
	master := func(zone string) string {
		return object("Machine", "m", fmt.Sprintf(
			"providerSpec: {value: {kind: AWSMachineProviderConfig, subnet: {id: %s}, placement: {availabilityZone: %[1]s}}}", zone))
	}
	nutanix := func(name, domain string, cpus int) string {
		return object("MachineSet", name, fmt.Sprintf("selector: {set: %s}, template: {spec: {providerSpec: {value: "+
			"{kind: NutanixMachineProviderConfig, failureDomain: {name: %s}, cpus: %d}}}}", name, domain, cpus))
	}
	for name, c := range map[string]struct {
		at           release.Version
		theirs, ours string
		differs      bool
	}{
		"the order of subnets":     {later, subnets("{id: b}, {id: a}"), subnets("{id: a}, {id: b}"), false},
		"another subnet":           {later, subnets("{id: c}, {id: a}"), subnets("{id: a}, {id: b}"), true},
		"GCP's zones":              {later, zones("b, a"), zones("a, b"), false},
		"the bootstrap subnet":     {later, machine("id-bootstrap", "id: a"), machine("id-bootstrap", "id: b"), false},
		"a master's subnet":        {later, machine("id-master-0", "id: a"), machine("id-master-0", "id: b"), true},
		"that at 4.17":             {release.First, machine("id-master-0", "id: a"), machine("id-master-0", "id: b"), false},
		"that in a managed VPC":    {release.First, machine("id-master-0", "name: a"), machine("id-master-0", "name: b"), true},
		"a master's zone":          {later, master("a"), master("b"), true},
		"a master's zone at 4.17":  {release.First, master("a"), master("b"), false},
		"Nutanix's numbers":        {later, nutanix("id-worker-1", "a", 4), nutanix("id-worker-0", "a", 4), false},
		"a size behind the number": {later, nutanix("id-worker-1", "a", 8), nutanix("id-worker-0", "a", 4), true},
	} {
		read := func(text string) []*manifest.Object {
			o, err := manifest.Read("openshift/a.yaml", []byte(text))
			if err != nil {
				t.Fatal(err)
			}
			return []*manifest.Object{o}
		}
		if found := (Write{Release: c.at}).compare(read(c.theirs), newTwins(read(c.ours))); len(found) > 0 != c.differs {
			t.Errorf("%s: got %v", name, found)
		}
	}
}
