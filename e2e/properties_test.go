package e2e

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/capigen/capigen/e2e/internal/object"
	"github.com/capigen/capigen/e2e/internal/sandbox"
)

const (
	clusterAPI = "cluster.x-k8s.io"
	machineAPI = "machine.openshift.io"

	// machineAPINamespace is one that every OpenShift cluster has.
	machineAPINamespace = "openshift-machine-api"
	// clusterAPINamespace is one that a cluster with Cluster API workers has.
	clusterAPINamespace = "openshift-cluster-api"
	roleLabel           = "machine.openshift.io/cluster-api-machine-role"
	providerSpec        = "spec.providerSpec.value"
)

// A cluster is the output for one config, and the faults that were found in it.
type cluster struct {
	cloud   string
	config  object.Object
	objects []object.Object
	// replicas is how many machines each pool should have.
	replicas map[string]int
	faults   []string
}

func (c *cluster) faultf(format string, args ...any) {
	c.faults = append(c.faults, fmt.Sprintf(format, args...))
}

// check returns what is wrong with the cluster, by the properties that all output has.
func (c *cluster) check() string {
	c.checkNames()
	c.checkReferences()
	if c.cloud == bareMetal.name {
		c.checkHosts()
	} else {
		c.checkFamiliesAgree()
	}
	c.checkReplicas()
	return strings.Join(c.faults, "\n")
}

// machines returns the Machine API Machines of a role.
func (c *cluster) machines(role string) []object.Object {
	return slices.DeleteFunc(ofKind(c.objects, "Machine"), func(o object.Object) bool { return o.Label(roleLabel) != role })
}

var (
	// A name is also a label's value, and so no longer than one.
	validName       = regexp.MustCompile(`^[a-z0-9]([-a-z0-9.]{0,61}[a-z0-9])?$`)
	validLabelValue = regexp.MustCompile(`^([A-Za-z0-9]([-\w.]{0,61}[A-Za-z0-9])?)?$`)
)

func (c *cluster) checkNames() {
	seen := map[string]bool{}
	for _, o := range c.objects {
		identity := o.Group() + " " + o.Text("kind", "metadata.namespace", "metadata.name")
		if seen[identity] {
			c.faultf("%s is there twice", o)
		}
		seen[identity] = true
		if !validName.MatchString(o.Name()) {
			c.faultf("%s has an invalid name", o)
		}
		for _, labels := range append(o.All("metadata.labels"), o.All("spec.template.metadata.labels")...) {
			for key, value := range labels {
				if text, ok := value.(string); !ok || !validLabelValue.MatchString(text) {
					c.faultf("%s has an invalid label %s: %v", o, key, value)
				}
			}
		}
	}
}

// poolOf returns the name of the install-config's pool that a set of either API belongs to.
func poolOf(set object.Object) string {
	if set.Group() == machineAPI {
		return set.At("spec.template").Label(roleLabel)
	}
	pool, _, _ := strings.Cut(strings.TrimPrefix(set.Name(), set.Text("spec.clusterName")+"-"), "-")
	return pool
}

func (c *cluster) checkReplicas() {
	inSets := map[string]int{}
	for _, set := range ofKind(c.objects, "MachineSet") {
		replicas, _ := set.At("spec")["replicas"].(float64)
		inSets[poolOf(set)] += int(replicas)
	}
	static := c.config.At("platform.vsphere.hosts") != nil
	for pool, want := range c.replicas {
		wantInSets, wantSingle := want, 0
		if pool == "master" || pool == "arbiter" || static {
			wantInSets, wantSingle = 0, want
		}
		if single := len(c.machines(pool)); inSets[pool] != wantInSets || single != wantSingle {
			c.faultf("pool %s has %d replicas in MachineSets and %d Machines, want %d and %d", pool, inSets[pool], single, wantInSets, wantSingle)
		}
		delete(inSets, pool)
	}
	for pool := range inSets {
		c.faultf("pool %s has MachineSets, and is not in the config", pool)
	}
	for _, set := range ofKind(c.objects, "ControlPlaneMachineSet") {
		if got := set.Text("spec.replicas"); got != fmt.Sprint(c.replicas["master"]) {
			c.faultf("%s has %s replicas", set, got)
		}
	}
}

func TestRandomClusters(t *testing.T) {
	t.Parallel()
	each(t, everyPlatform, func(s *sandbox.Sandbox, c cloud) {
		t := s.T
		logIn(s, markers{})
		random := c.writeRandom(s, "clusters", *clusters)
		s.Capigen(0, "generate", "-R", "clusters", "-o", "out")
		for name, input := range random {
			config := configIn("clusters/" + name)
			output := cluster{cloud: c.name, config: s.ReadYAML(config), objects: s.Objects("out/" + name), replicas: input.Replicas}
			if faults := output.check(); faults != "" {
				t.Errorf("%s, seed %d:\n%s\n\n%s", name, *seed, faults, s.Read(config))
			}
		}
	})
}

func TestFleetEqualsSingleRuns(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	logIn(s, markers{})
	for _, c := range clouds {
		c.writeRandom(s, "clusters", 1+*clusters/10)
	}
	dirs, err := filepath.Glob(s.Path("clusters/*"))
	s.Must(err)
	for _, dir := range dirs {
		s.Capigen(0, "generate", dir, "-o", "single/"+filepath.Base(dir))
	}
	s.Capigen(0, "generate", "-R", "clusters", "-o", "fleet", "--jobs", "8")
	wantEqual(t, "the fleet's files", s.Files("fleet"), s.Files("single"))
}

// doctored are changes to an example's output that a property must notice.
var doctored = []struct {
	example string
	// kind is that of the object to change: the last one, which for a Machine is the Machine API's.
	kind, path string
	value      any
	fault      string
}{
	{"aws", "MachineSet", "metadata.name", "demo-x7k2p-worker-us-east-2a", "is there twice"},
	{"aws", "MachineSet", "metadata.name", "Workers", "invalid name"},
	{"aws", "Machine", "metadata.labels.team", strings.Repeat("x", 64), "invalid label"},

	{"aws", "Namespace", "metadata.name", "other", "refers to Namespace"},
	{"aws", "AWSCluster", "metadata.name", "other", "refers to AWSCluster"},
	{"aws", "Cluster", "metadata.name", "other", "refers to Cluster"},
	{"aws", "Cluster", "spec.infrastructureRef.apiVersion", "infrastructure.cluster.x-k8s.io/v1", "refers to AWSCluster"},
	{"aws", "AWSMachine", "metadata.name", "other", "refers to AWSMachine"},
	{"aws", "MachineSet", "spec.selector.matchLabels.team", "a", "does not select"},
	{"aws", "ControlPlaneMachineSet", "spec.selector.matchLabels.team", "a", "does not select"},
	{"aws", "MachineSet", setProviderSpec + ".subnet.filters.values", "other", "refers to subnet"},
	{"azure", "MachineSet", setProviderSpec + ".subnet", "other", "refers to subnet"},
	{"azure", "AzureClusterIdentity", "metadata.name", "other", "refers to AzureClusterIdentity"},
	{"azure", "Secret", "metadata.name", "other", "refers to Secret"},
	{"gcp", "MachineSet", setProviderSpec + ".networkInterfaces.subnetwork", "other", "refers to subnet"},
	{"openstack", "Secret", "metadata.name", "other", "refers to Secret"},
	{"vsphere", "VSphereMachine", "spec.failureDomain", "other", "refers to VSphereDeploymentZone"},
	{"vsphere", "Secret", "metadata.name", "other", "refers to Secret"},
	{"vsphere-static-ips", "IPAddress", "spec.claimRef.name", "other", "refers to IPAddressClaim"},
	{"vsphere-static-ips", "IPAddressClaim", "status.addressRef.name", "other", "refers to IPAddress "},
	{"vsphere-static-ips", "Machine", "metadata.name", "other", "refers to IPAddressClaim"},

	{"aws", "Machine", providerSpec + ".placement.availabilityZone", "other", "its zone"},
	{"aws", "AWSMachine", "spec.subnet.filters.values", "demo-x7k2p-subnet-public-us-east-2c", "its subnet"},
	{"aws", "AWSMachine", "spec.instanceType", "other", "its size"},
	{"aws", "AWSMachine", "spec.rootVolume.size", 1, "its disk"},
	{"azure", "AzureMachine", "spec.failureDomain", "9", "its zone"},
	{"azure", "Machine", providerSpec + ".subnet", "demo-x7k2p-worker-subnet", "its subnet"},
	{"azure", "AzureMachine", "spec.vmSize", "other", "its size"},
	{"azure", "AzureMachine", "spec.osDisk.diskSizeGB", 1, "its disk"},
	{"gcp", "Machine", providerSpec + ".zone", "other", "its zone"},
	{"gcp", "GCPMachine", "spec.subnet", "other", "its subnet"},
	{"gcp", "GCPMachine", "spec.instanceType", "other", "its size"},
	{"gcp", "GCPMachine", "spec.rootDeviceSize", 1, "its disk"},
	{"gcp", "GCPMachine", "spec.shieldedInstanceConfig.secureBoot", "Enabled", "its security"},
	{"openstack", "Machine", providerSpec + ".availabilityZone", "other", "its zone"},
	{"openstack", "OpenStackMachine", "spec.ports.fixedIPs.subnet.id", "other", "its subnet"},
	{"openstack", "OpenStackMachine", "spec.flavor", "other", "its size"},
	{"openstack", "OpenStackMachine", "spec.rootVolume.sizeGiB", 1, "its disk"},
	{"nutanix", "NutanixMachine", "spec.cluster.uuid", "other", "its zone"},
	{"nutanix", "NutanixMachine", "spec.subnet.uuid", "other", "its subnet"},
	{"nutanix", "NutanixMachine", "spec.memorySize", "1Gi", "its size"},
	{"nutanix", "Secret", "metadata.name", "other", "refers to Secret"},
	{"nutanix-failure-domains", "NutanixFailureDomain", "metadata.name", "other", "refers to NutanixFailureDomain"},
	{"vsphere", "VSphereMachine", "spec.resourcePool", "other", "its zone"},
	{"vsphere", "VSphereMachine", "spec.network.devices.networkName", "other", "its subnet"},
	{"vsphere", "VSphereMachine", "spec.failureDomain", "other", "its VM group"},
	{"vsphere", "VSphereMachine", "spec.template", "other", "its template"},
	{"vsphere", "VSphereMachine", "spec.numCPUs", 1, "its size"},
	{"vsphere", "VSphereMachine", "spec.diskGiB", 1, "its disk"},
	{"vsphere", "Machine", "metadata.name", "other", "has no Cluster API Machine"},

	{"baremetal", "BareMetalHost", "kind", "Gone", "4 BareMetalHosts for 5"},
	{"baremetal", "BareMetalHost", "spec.bmc.address", "other", "another host's addresses"},
	{"baremetal", "BareMetalHost", "metadata.annotations", nil, "should be paused"},
	{"baremetal", "Secret", "metadata.name", "other", "refers to Secret"},
	{"baremetal", "Machine", "metadata.name", "other", "has 0 hosts"},
	{"baremetal", "Machine", "metadata.labels", nil, "has the role master"},
	{"baremetal", "Machine", providerSpec + ".userData.name", "other", "other user data"},

	{"aws-cluster-api", "AWSMachineTemplate", "metadata.name", "other", "refers to AWSMachineTemplate"},
	{"aws-cluster-api", "MachineSet", "spec.template.spec.failureDomain", "other", "not in its subnet's zone"},
	{"aws-cluster-api", "MachineSet", "spec.replicas", 2.0, "pool worker has 4 replicas"},

	{"aws", "MachineSet", "spec.replicas", 2.0, "pool worker has 4 replicas"},
	{"aws", "ControlPlaneMachineSet", "spec.replicas", 5, "has 5 replicas"},
	{"vsphere-static-ips", "MachineSet", "spec.replicas", 2.0, "pool worker has 2 replicas"},
	{"vsphere-static-ips", "Machine", "kind", "Gone", "and 1 Machines"},
}

func TestPropertiesNoticeDoctoredObjects(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	logIn(s, markers{})
	streams := map[string]string{}
	for _, d := range doctored {
		dir := sandbox.Repo("examples/" + d.example)
		if streams[dir] == "" {
			streams[dir] = s.Capigen(0, "generate", dir, "--infra-id", "demo-x7k2p", "--secrets", "include").Stdout
		}
		c := cluster{cloud: strings.Split(d.example, "-")[0], config: s.ReadYAML(configIn(dir)), objects: s.Stream(streams[dir])}
		c.replicas = map[string]int{"master": 3, "worker": int(c.config.At("compute")["replicas"].(float64))}
		wantEqual(t, "the faults of "+d.example, c.check(), "")

		targets := ofKind(c.objects, d.kind)
		targets[len(targets)-1].Set(d.path, d.value)
		if faults := c.check(); !strings.Contains(faults, d.fault) {
			t.Errorf("%s: with another %s in a %s, want the fault %q, got:\n%s", d.example, d.path, d.kind, d.fault, faults)
		}
	}
}
