package e2e

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/capigen/capigen/e2e/internal/object"
)

// references are the fields that name another generated object, with the kind
// that they mean if they do not say. User-data Secrets are the installer's.
var references = map[string]string{
	"spec.infrastructureRef": "",
	"spec.identityRef":       "Secret",
	"spec.clientSecret":      "Secret",
	"spec.claimRef":          "IPAddressClaim",
	"status.addressRef":      "IPAddress",
}

func (c *cluster) checkReferences() {
	for _, o := range c.objects {
		if o.Text("metadata.namespace") == clusterAPINamespace {
			c.checkClusterAPIWorker(o)
			continue
		}
		for field, kind := range references {
			if ref := o.At(field); ref.Text("name") != "" {
				c.follow(o, kind, ref)
			}
		}
		for _, name := range []string{o.Text("spec.clusterName"), o.Label("cluster.x-k8s.io/cluster-name")} {
			if name != "" {
				c.follow(o, "Cluster", object.Object{"name": name})
			}
		}
		if namespace := o.Text("metadata.namespace"); namespace != "" && namespace != machineAPINamespace {
			c.follow(o, "Namespace", object.Object{"name": namespace})
		}
		// The Machine API finds a machine's address claims by their names.
		for i := range o.All(providerSpec + ".network.devices.0.addressesFromPools") {
			c.follow(o, "IPAddressClaim", object.Object{"name": fmt.Sprintf("%s-claim-0-%d", o.Name(), i)})
		}

		switch o.Kind() {
		case "Machine":
			if o.Group() == machineAPI {
				c.checkSubnet(o, o.At(providerSpec))
			}
		case "MachineSet":
			c.checkSelects(o, o.At("spec.template"))
			c.checkSubnet(o, o.At(setProviderSpec))
		case "NutanixCluster":
			c.follow(o, "", o.At("spec.prismCentral.credentialRef"))
			for _, domain := range o.All("spec.controlPlaneFailureDomains") {
				c.follow(o, "NutanixFailureDomain", domain)
			}
		case "VSphereMachine":
			if zone := o.Text("spec.failureDomain"); zone != "" {
				c.follow(o, "VSphereDeploymentZone", object.Object{"name": zone})
			}
		case "VSphereDeploymentZone":
			c.follow(o, "VSphereFailureDomain", object.Object{"name": o.Text("spec.failureDomain")})
		case "ControlPlaneMachineSet":
			for _, master := range c.machines("master") {
				c.checkSelects(o, master)
			}
		}
	}
}

// checkClusterAPIWorker checks a set or a template, whose Cluster and namespace the running cluster makes.
func (c *cluster) checkClusterAPIWorker(o object.Object) {
	if o.Kind() != "MachineSet" {
		c.follow(o, "MachineSet", object.Object{"name": o.Name()})
		return
	}
	c.checkSelects(o, o.At("spec.template"))
	spec := c.follow(o, "", o.At("spec.template.spec.infrastructureRef")).At("spec.template.spec")
	c.checkSubnet(o, spec)
	subnets := ofKind(c.objects, "AWSCluster")[0].All("spec.network.subnets")
	zone := where(subnets, "id", spec.Text("subnet.id", "subnet.filters.values")).Text("availabilityZone")
	if zone != o.Text("spec.template.spec.failureDomain") {
		c.faultf("%s is not in its subnet's zone, %q", o, zone)
	}
}

// follow returns the object that a reference names, or notes the fault and returns nil.
func (c *cluster) follow(from object.Object, kind string, ref object.Object) object.Object {
	kind = cmp.Or(ref.Text("kind"), kind)
	namespace := cmp.Or(ref.Text("namespace"), from.Text("metadata.namespace"))
	clusterScoped := kind == "Namespace" || kind == "VSphereDeploymentZone"
	for _, o := range ofKind(c.objects, kind) {
		if o.Name() == ref.Text("name") && (clusterScoped || o.Text("metadata.namespace") == namespace) &&
			(ref["apiVersion"] == nil || ref["apiVersion"] == o["apiVersion"]) {
			return o
		}
	}
	c.faultf("%s refers to %s %v, which is not there", from, kind, map[string]any(ref))
	return nil
}

func (c *cluster) checkSelects(set, machine object.Object) {
	for key, value := range set.At("spec.selector.matchLabels") {
		if machine.Label(key) != value {
			c.faultf("%s does not select its machines by %s", set, key)
		}
	}
}

// checkSubnet is for the clouds on which the infrastructure cluster lists the subnets.
func (c *cluster) checkSubnet(from, spec object.Object) {
	for _, o := range c.objects {
		var subnet string
		var listed []string
		switch o.Kind() {
		case "AWSCluster":
			subnet, listed = spec.Text("subnet.id", "subnet.filters.values"), o.Texts("spec.network.subnets.id")
		case "AzureCluster":
			subnet, listed = spec.Text("subnet"), o.Texts("spec.networkSpec.subnets.name")
		case "GCPCluster":
			subnet, listed = spec.Text("networkInterfaces.subnetwork"), o.Texts("spec.network.subnets.name")
		default:
			continue
		}
		if !slices.Contains(listed, subnet) {
			c.faultf("%s refers to subnet %q, which %s does not list", from, subnet, o)
		}
	}
}
