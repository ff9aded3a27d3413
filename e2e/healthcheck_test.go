package e2e

import (
	"fmt"

	"github.com/capigen/capigen/e2e/internal/object"
)

// addHealthChecks adds some as people write them: for one set, for a role, or for whatever is no master.
func (c *runningCluster) addHealthChecks(sets []object.Object) {
	const label = "machine.openshift.io/cluster-api-"
	for i := range c.IntN(4) {
		set := sets[c.IntN(len(sets))]
		selectors := []string{
			fmt.Sprintf("{matchLabels: {%smachineset: %.60s}}", label, set.Name()),
			fmt.Sprintf("{matchLabels: {%smachine-role: worker}}", label),
			fmt.Sprintf("{matchExpressions: [{key: %smachine-role, operator: NotIn, values: [master]}]}", label),
			"{}",
		}
		limits := []string{"", "maxUnhealthy: 40%,", "maxUnhealthy: '1',", "maxUnhealthy: 3, nodeStartupTimeout: 15m,"}
		check, _ := object.Parse(fmt.Sprintf(`{apiVersion: machine.openshift.io/v1beta1, kind: MachineHealthCheck,
  metadata: {name: by-hand-%d, namespace: openshift-machine-api},
  spec: {selector: %s, %s unhealthyConditions: [{type: Ready, status: Unknown, timeout: 300s}]}}`,
			i, selectors[c.IntN(len(selectors))], limits[c.IntN(len(limits))]))
		c.objects = append(c.objects, check)
	}
}
