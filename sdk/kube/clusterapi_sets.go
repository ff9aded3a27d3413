package kube

import (
	"maps"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"github.com/capigen/capigen/sdk"
)

// ClusterAPISetNamespace holds the sets that Cluster API manages in a running cluster, and their templates.
const ClusterAPISetNamespace = "openshift-cluster-api"

// A ClusterAPISet stands in for a [MachineSet] in a pool for which [sdk.Cluster.ClusterAPIManages] is true.
type ClusterAPISet struct {
	Name     string
	Replicas int32
	// FailureDomain is the name of the set's zone.
	FailureDomain string
	// Template is the cloud's own machine template, with its apiVersion and kind. It is given
	// the set's name in place. Its kind belongs in [sdk.Provider.MachineAPIKinds].
	Template Object
	// TemplateZone are the fields of Template that say where its machines are, such as a subnet.
	TemplateZone []sdk.Path
	// NodeLabels and Taints go on the set's nodes.
	NodeLabels map[string]string
	Taints     []clusterv1.MachineTaint
}

func (m MachineAPI) addClusterAPISets(out *sdk.Response) {
	for i, set := range m.ClusterAPISets {
		set.Template.SetName(set.Name)
		set.Template.SetNamespace(ClusterAPISetNamespace)
		set.Template.SetLabels(map[string]string{clusterv1.ClusterNameLabel: m.InfraID})
		out.Add(sdk.Object{
			Path:  numberedFile("worker-machinetemplate", i, len(m.ClusterAPISets)),
			Value: set.Template,
			Zone:  set.TemplateZone,
		}, sdk.Object{
			Path:     numberedFile("worker-capi-machineset", i, len(m.ClusterAPISets)),
			Value:    m.clusterAPISet(set),
			Zone:     []sdk.Path{sdk.Field("spec", "template", "spec", "failureDomain")},
			ZoneName: set.FailureDomain,
		})
	}
}

func (m MachineAPI) clusterAPISet(set ClusterAPISet) *clusterv1.MachineSet {
	selector := map[string]string{clusterv1.ClusterNameLabel: m.InfraID, clusterv1.MachineSetNameLabel: set.Name}
	labels := withOSStream(map[string]string{"node-role.kubernetes.io/worker": ""}, m.OSStream)
	maps.Copy(labels, selector)
	maps.Copy(labels, set.NodeLabels)

	template := set.Template.GetObjectKind().GroupVersionKind()
	return Typed(clusterv1.GroupVersion, &clusterv1.MachineSet{
		ObjectMeta: metav1.ObjectMeta{
			Name:      set.Name,
			Namespace: ClusterAPISetNamespace,
			Labels:    withOSStream(map[string]string{clusterv1.ClusterNameLabel: m.InfraID}, m.OSStream),
		},
		Spec: clusterv1.MachineSetSpec{
			ClusterName: m.InfraID,
			Replicas:    &set.Replicas,
			Selector:    metav1.LabelSelector{MatchLabels: selector},
			Template: clusterv1.MachineTemplateSpec{
				ObjectMeta: clusterv1.ObjectMeta{Labels: labels},
				Spec: clusterv1.MachineSpec{
					ClusterName:       m.InfraID,
					Bootstrap:         clusterv1.Bootstrap{DataSecretName: new(UserDataSecret(sdk.PoolWorker))},
					InfrastructureRef: clusterv1.ContractVersionedObjectReference{APIGroup: template.Group, Kind: template.Kind, Name: set.Name},
					FailureDomain:     set.FailureDomain,
					Taints:            set.Taints,
				},
			},
		},
	})
}
