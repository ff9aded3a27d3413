package machineset

import (
	"fmt"
	"strings"
)

// handOver makes an apply without replicas leave the field as it is. Server-side apply deletes a field that nobody else
// manages, so it adds a manager. Client-side apply deletes one that it applied last, so it takes it out of that record.
// It writes no count, and so cannot undo what an autoscaler does meanwhile.
//
// The usual way to add a manager, `oc apply --server-side --field-manager`, must not be used: on a set that was
// applied client-side, it takes over all that applier's fields, and then deletes them.
const handOver = `(set -e; for name in %[2]s; do set=machinesets.machine.openshift.io/$name; ` +
	`oc patch -n %[1]s "$set" --type json -p '[{"op":"add","path":"/metadata/managedFields/-","value":{"manager":"replicas-handover",` +
	`"operation":"Update","apiVersion":"machine.openshift.io/v1beta1","fieldsType":"FieldsV1","fieldsV1":{"f:spec":{"f:replicas":{}}}}}]' ` +
	`-o jsonpath='{.metadata.name} has {.spec.replicas} replicas{"\n"}'; ` +
	`last=$(oc get -n %[1]s "$set" -o jsonpath='{.metadata.annotations.kubectl\.kubernetes\.io/last-applied-configuration}'); ` +
	`[ -z "$last" ] || oc apply view-last-applied -n %[1]s "$set" | grep -v '^  replicas:' | oc apply set-last-applied -n %[1]s -f -; done)`

// HandOverReplicas returns the hint for sets whose manifests lose spec.replicas. Its last line is a
// shell command. The namespace and the names must be DNS names.
func HandOverReplicas(namespace string, names []string) string {
	return "pause syncing until the new manifests are merged, and first hand the field over, which keeps each set's count:\n" +
		fmt.Sprintf(handOver, namespace, strings.Join(names, " "))
}
