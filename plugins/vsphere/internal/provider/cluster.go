package provider

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	capv "sigs.k8s.io/cluster-api-provider-vsphere/api/govmomi/v1beta1" //nolint:staticcheck // the version that the installer writes

	"github.com/capigen/capigen/plugins/vsphere/internal/config"
	"github.com/capigen/capigen/sdk/kube"
)

// clusterName is numbered even if there is one vCenter.
func clusterName(infraID string, v *config.VCenter) string {
	return fmt.Sprintf("%s-%d", infraID, v.Index)
}

func secretName(v *config.VCenter) string { return fmt.Sprintf("vsphere-creds-%d", v.Index) }

func vSphereCluster(req *config.Request, v *config.VCenter) kube.Resource {
	return kube.Resource{
		File: fmt.Sprintf("01_vsphere-cluster-%d.yaml", v.Index),
		Name: clusterName(req.InfraID, v),
		Object: &capv.VSphereCluster{Spec: capv.VSphereClusterSpec{
			Server: "https://" + v.Server.Value,
			ControlPlaneEndpoint: capv.APIEndpoint{
				// Not the cluster domain: the installer keeps a final dot here.
				Host: "api." + req.Config.Metadata.Name + "." + req.Config.BaseDomain,
				Port: kube.APIServerPort,
			},
			IdentityRef: &capv.VSphereIdentityReference{Kind: capv.SecretKind, Name: secretName(v)},
		}},
	}
}

func loginSecret(req *config.Request, v *config.VCenter) kube.Resource {
	secret := &corev1.Secret{}
	if needsLogin(req) {
		secret.Data = map[string][]byte{"username": []byte(v.User.Value), "password": []byte(v.Password.Value)}
	}
	return kube.Resource{File: "01_" + secretName(v) + ".yaml", Name: secretName(v), Object: secret}
}
