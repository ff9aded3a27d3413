# Kept by capigen. For changes of your own, make an overlay on this folder.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- openshift/99_openshift-cluster-api_worker-machineset-0.yaml
- openshift/clusterautoscaler_default.yaml
- openshift/machineautoscaler_demo-abcde-gpu-a.yaml
- openshift/machinehealthcheck_demo-abcde-gpu.yaml
- openshift/machineset_demo-abcde-gpu-a.yaml
