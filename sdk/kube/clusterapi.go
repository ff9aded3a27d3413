package kube

import (
	"cmp"
	"fmt"
	"maps"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta1" //nolint:staticcheck // the version that the installer writes

	"github.com/capigen/capigen/sdk"
)

// APIServerPort is the port of the cluster's API.
const APIServerPort = 6443

// ClusterAPI is a cloud's share of the objects under cluster-api/. Its objects
// need only their specs: [ClusterAPI.AddTo] sets their types, names, namespaces
// and labels in place, so no two of them may be one pointer.
type ClusterAPI struct {
	// InfraID and OSStream are the cluster's. [NewClusterAPI] sets them.
	InfraID, OSStream string
	// GroupVersion is the apiVersion of the objects that do not have one.
	GroupVersion schema.GroupVersion
	// Clusters are the infrastructure clusters; most clouds have one. Each gets a Cluster.
	Clusters []Resource
	// Resources are any other objects, such as identities and Secrets.
	Resources []Resource
	// Bootstrap is the machine that starts the control plane. It is required.
	Bootstrap Machine
	// NoBootstrapLabel leaves install.openshift.io/bootstrap off the bootstrap
	// machine, as the installer does on some clouds.
	NoBootstrapLabel bool
	// OwnDataSecrets names each master's bootstrap Secret after the machine, and not after its role.
	OwnDataSecrets bool
	// Masters are the control-plane machines, in order.
	Masters []Machine
}

// NewClusterAPI returns a ClusterAPI that names and labels its objects for the cluster.
func NewClusterAPI(c *sdk.Cluster) ClusterAPI {
	return ClusterAPI{InfraID: c.InfraID, OSStream: c.OSStream()}
}

// A Resource is an object that is not a machine.
type Resource struct {
	// File is its name in its directory. The default is "02_infra-cluster.yaml" under
	// cluster-api/, and "99_<kind>_<name>.yaml" under openshift/.
	File string
	// Name is the object's, by default the infra ID. Under openshift/, one that it has comes first.
	Name string
	// Object is put in [ClusterAPINamespace], unless it is a Namespace itself. Under
	// openshift/, it is put in [MachineAPINamespace] unless it names another.
	Object Object
	// ClusterScoped leaves it without a namespace.
	ClusterScoped bool
}

// A Machine is one machine of the control plane, or the bootstrap machine.
type Machine struct {
	// Object is the cloud's own machine, such as an AWSMachine.
	Object Object
	// Sensitive are the fields of Object that hold a secret.
	Sensitive []sdk.Path
	// Cluster is the name of the machine's cluster, by default the infra ID.
	Cluster string
	// FailureDomain goes into the Cluster API Machine, if it is not empty.
	FailureDomain string
}

// AddTo adds the cloud's objects to out, with the Namespace, a Cluster for each
// infrastructure cluster and a Machine for each machine. An object that is missing, or
// lacks its apiVersion or kind, is reported as [sdk.CodeProviderBug].
func (c ClusterAPI) AddTo(out *sdk.Response) {
	if !c.check(out) {
		return
	}
	out.Add(c.resource(Resource{File: "000_capi-namespace.yaml", Name: ClusterAPINamespace, Object: &corev1.Namespace{}}))
	for _, r := range c.Resources {
		out.Add(c.resource(r))
	}
	for i, infra := range c.Clusters {
		out.Add(c.resource(infra))
		ref := reference(infra.Object)
		ref.Namespace = ClusterAPINamespace
		out.Add(c.resource(Resource{
			File: fmt.Sprintf("01_capi-cluster-%d.yaml", i),
			Name: ref.Name,
			Object: Typed(clusterv1.GroupVersion, &clusterv1.Cluster{Spec: clusterv1.ClusterSpec{
				ClusterNetwork:    &clusterv1.ClusterNetwork{APIServerPort: new(int32(APIServerPort))},
				InfrastructureRef: &ref,
			}}),
		}))
	}
	out.Add(c.machine(c.Bootstrap, c.InfraID+"-bootstrap", "bootstrap")...)
	for i, master := range c.Masters {
		out.Add(c.machine(master, MachineName(c.InfraID, sdk.PoolMaster, i), sdk.PoolMaster)...)
	}
}

func (c ClusterAPI) resource(r Resource) sdk.Object {
	namespace := ClusterAPINamespace
	if _, isNamespace := r.Object.(*corev1.Namespace); isNamespace || r.ClusterScoped {
		namespace = metav1.NamespaceNone
	}
	typeIfNeeded(c.GroupVersion, r.Object)
	r.Object.SetName(cmp.Or(r.Name, c.InfraID))
	r.Object.SetNamespace(namespace)
	return sdk.Object{Path: "cluster-api/" + cmp.Or(r.File, "02_infra-cluster.yaml"), Value: r.Object}
}

func (c ClusterAPI) machine(m Machine, name, role string) []sdk.Object {
	labels := c.machineLabels()
	if role != sdk.PoolMaster && !c.NoBootstrapLabel {
		labels["install.openshift.io/bootstrap"] = ""
	}
	maps.Copy(labels, m.Object.GetLabels())
	m.Object.SetLabels(labels)
	infra := c.resource(Resource{File: "machines/10_inframachine_" + name + ".yaml", Name: name, Object: m.Object})
	infra.Sensitive = m.Sensitive

	dataSecret := c.InfraID + "-" + role
	if c.OwnDataSecrets {
		dataSecret = name
	}
	machine := Typed(clusterv1.GroupVersion, &clusterv1.Machine{
		ObjectMeta: metav1.ObjectMeta{Labels: c.machineLabels()},
		Spec: clusterv1.MachineSpec{
			ClusterName:       cmp.Or(m.Cluster, c.InfraID),
			Bootstrap:         clusterv1.Bootstrap{DataSecretName: &dataSecret},
			InfrastructureRef: reference(m.Object),
		},
	})
	if m.FailureDomain != "" { // an API server refuses an empty one
		machine.Spec.FailureDomain = &m.FailureDomain
	}
	return []sdk.Object{infra, c.resource(Resource{File: "machines/10_machine_" + name + ".yaml", Name: name, Object: machine})}
}

func (c ClusterAPI) machineLabels() map[string]string {
	return withOSStream(map[string]string{clusterv1.MachineControlPlaneLabel: ""}, c.OSStream)
}

func reference(to Object) corev1.ObjectReference {
	apiVersion, kind := to.GetObjectKind().GroupVersionKind().ToAPIVersionAndKind()
	return corev1.ObjectReference{APIVersion: apiVersion, Kind: kind, Name: to.GetName()}
}
