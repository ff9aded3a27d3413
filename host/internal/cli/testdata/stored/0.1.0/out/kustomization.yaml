# Kept by capigen. For changes of your own, make an overlay on this folder.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- cluster-api/02_cluster.yaml
- openshift/99_openshift-cluster-api_worker-machineset-0.yaml
- openshift/99_openshift-cluster-api_worker-machineset-1.yaml
- openshift/control-plane.yaml
