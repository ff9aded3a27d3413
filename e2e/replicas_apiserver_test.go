//go:build apiserver

package e2e

import (
	"fmt"
	"testing"

	"github.com/capigen/capigen/e2e/internal/object"
	"github.com/capigen/capigen/e2e/internal/sandbox"
)

// A scaledCluster is a real API server with one MachineSet, and a user with oc. The test plays the controllers.
type scaledCluster struct {
	*sandbox.Sandbox
	applyCommand string
}

const (
	scaledSet   = runningID + "-worker-us-east-2a"
	onScaledSet = " -n " + machineAPINamespace + " machinesets.machine.openshift.io/" + scaledSet + " "
	wholeDump   = "oc get infrastructure,clusterversion,machinesets.machine.openshift.io,machinehealthchecks.machine.openshift.io," +
		"machineautoscalers,clusterautoscalers -n openshift-machine-api -o yaml --show-managed-fields"
)

// replicaStories each start with the set, which was imported into git/ with 12 replicas and has been applied.
var replicaStories = map[string]func(c scaledCluster){
	"without the handover the count is lost": func(c scaledCluster) {
		c.addAutoscaler(3)
		c.Shell(0, wholeDump+" | capigen import - again --accept resets-replicas")
		c.generateAndApply("again")
		c.wantReplicas(1)
	},
	"a dump without autoscalers": func(c scaledCluster) {
		c.addAutoscaler(3)
		refusal := c.Shell(1, "oc get machinesets.machine.openshift.io -n openshift-machine-api -o yaml | capigen import - again").Stderr
		c.Write("live.yaml", followHint(c.Sandbox, refusal, `oc get .*`))
		followHint(c.Sandbox, c.Capigen(1, "import", "live.yaml", "again").Stderr, handOverCommand)
		c.Shell(0, wholeDump+" | capigen import - again")
		c.scale(6)
		c.generateAndApply("again")
		c.wantReplicas(6)
	},
	"import of a set whose replicas were applied": func(c scaledCluster) {
		c.addAutoscaler(3)
		refusal := c.Shell(1, wholeDump+" | capigen import - again").Stderr
		wantText(c.T, refusal, "[resets-replicas]", "pause syncing")
		wantText(c.T, followHint(c.Sandbox, refusal, handOverCommand), scaledSet+" has 12 replicas")
		c.Shell(0, wholeDump+" | capigen import - again")
		c.generateAndApply("again")
		c.wantReplicas(12)
		c.Shell(0, wholeDump+" | capigen diff again --live -")
	},
	"the count changes before the hint is run": func(c scaledCluster) {
		c.addAutoscaler(3)
		refusal := c.Shell(1, wholeDump+" | capigen import - again").Stderr
		c.scale(17)
		followHint(c.Sandbox, refusal, handOverCommand)
		c.Shell(0, wholeDump+" | capigen import - again")
		c.generateAndApply("again")
		c.wantReplicas(17)
	},
	"from replicas to autoscaling": func(c scaledCluster) {
		c.setSize("autoscaling: {minReplicas: 3, maxReplicas: 20}")
		refusal := c.Capigen(1, "generate", "git", "-o", "git/out").Stderr
		wantText(c.T, refusal, "[resets-replicas]")
		followHint(c.Sandbox, refusal, handOverCommand)
		c.generateAndApply("git", "--accept", "resets-replicas")
		c.wantReplicas(12)
	},
	"replicas beside autoscaling": func(c scaledCluster) {
		c.setSize("replicas: 3, autoscaling: {minReplicas: 3, maxReplicas: 20}")
		wantText(c.T, c.Capigen(1, "generate", "git", "-o", "git/out").Stderr, "[resets-replicas]")
		c.Shell(0, c.applyCommand+"git/out/openshift")
		c.wantReplicas(12)
	},
	"drift foretells a reset": func(c scaledCluster) {
		c.addAutoscaler(3)
		c.setSize("autoscaling: {minReplicas: 3, maxReplicas: 20}")
		followHint(c.Sandbox, c.Shell(1, wholeDump+" | capigen diff git --live -").Stderr, handOverCommand)
		c.Shell(0, wholeDump+" | capigen diff git --live -")
		c.generateAndApply("git", "--accept", "resets-replicas")
		c.wantReplicas(12)
	},
	"a set below its minimum": func(c scaledCluster) {
		c.addAutoscaler(15)
		followHint(c.Sandbox, c.Shell(1, wholeDump+" | capigen import - again").Stderr, handOverCommand)
		c.Shell(0, wholeDump+" | capigen import - again")
		followHint(c.Sandbox, c.Shell(1, wholeDump+" | capigen diff again --live -").Stdout, `oc scale .*`)
		c.Shell(0, wholeDump+" | capigen diff again --live -")
		c.generateAndApply("again")
		c.wantReplicas(15)
	},
	"scaled to its hosts": func(c scaledCluster) {
		c.Shell(0, "oc annotate"+onScaledSet+"metal3.io/autoscale-to-hosts=")
		followHint(c.Sandbox, c.Shell(1, wholeDump+" | capigen import - again").Stderr, handOverCommand)
		c.Shell(0, wholeDump+" | capigen import - again")
		c.scale(14)
		c.generateAndApply("again")
		c.wantReplicas(14)
	},
}

const handOverCommand = `\(set -e; .*`

func TestAPIServerKeepsReplicas(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	m := startAPIServer(s, aws)
	objects := exampleObjects(s)
	for _, o := range objects {
		m.serve(o)
	}
	set := ofKind(objects, "MachineSet")[1]
	set.Set("spec.replicas", 12)

	for side, apply := range map[string]string{"client": "oc apply -f ", "server": "oc apply --server-side --force-conflicts -f "} {
		for name, story := range replicaStories {
			t.Run(side+"/"+name, func(t *testing.T) {
				c := scaledCluster{sandbox.New(t), apply}
				useKubectl(c.Sandbox, "oc")
				writeKubeconfig(c.Sandbox, "~/.kube/config", m.login("admin", m.AdminToken))
				c.Env = append(c.Env, "KUBECACHEDIR="+s.Path("cache"))
				c.Shell(0, "oc delete -n "+machineAPINamespace+" machinesets.machine.openshift.io,machineautoscalers --all")
				c.Write("set.yaml", object.YAML(set))
				c.Capigen(0, "import", "set.yaml", "git")
				c.generateAndApply("git")
				story(c)
			})
		}
	}
}

func (c scaledCluster) generateAndApply(dir string, flags ...string) {
	c.T.Helper()
	c.Capigen(0, append([]string{"generate", dir, "-o", dir + "/out"}, flags...)...)
	c.Shell(0, c.applyCommand+dir+"/out/openshift")
}

func (c scaledCluster) setSize(keys string) {
	c.Write("git/capigen.yaml", "base: base.yaml\npools: [{name: worker, "+keys+"}]\n")
}

// addAutoscaler makes one by hand, and annotates the set as the operator then does.
func (c scaledCluster) addAutoscaler(least int) {
	c.T.Helper()
	c.Write("autoscaler.yaml", fmt.Sprintf(`apiVersion: autoscaling.openshift.io/v1beta1
kind: MachineAutoscaler
metadata: {name: %[1]s, namespace: openshift-machine-api}
spec: {minReplicas: %[2]d, maxReplicas: 20, scaleTargetRef: {apiVersion: machine.openshift.io/v1beta1, kind: MachineSet, name: %[1]s}}
`, scaledSet, least))
	const group = " machine.openshift.io/cluster-api-autoscaler-node-group-"
	c.Shell(0, "oc create -f autoscaler.yaml; oc annotate"+onScaledSet+
		"autoscaling.openshift.io/machineautoscaler=openshift-machine-api/"+scaledSet+group+"max-size=20"+group+fmt.Sprint("min-size=", least))
}

func (c scaledCluster) scale(n int) {
	c.Shell(0, fmt.Sprint("oc scale", onScaledSet, "--replicas=", n))
}

func (c scaledCluster) wantReplicas(n int) {
	c.T.Helper()
	wantEqual(c.T, "the replicas", c.Shell(0, "oc get"+onScaledSet+"-o jsonpath={.spec.replicas}").Stdout, fmt.Sprint(n))
}
