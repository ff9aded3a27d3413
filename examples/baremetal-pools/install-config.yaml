# The installer's five hosts. Those of the other pools are added to the running cluster.
apiVersion: v1
metadata:
  name: racks
baseDomain: example.com
networking:
  machineNetwork:
  - cidr: 192.0.2.0/24
controlPlane:
  name: master
  replicas: 3
compute:
- name: worker
  replicas: 2
platform:
  baremetal:
    apiVIPs: [192.0.2.5]
    ingressVIPs: [192.0.2.6]
    provisioningNetwork: Disabled
    hosts:
    - name: master-0
      role: master
      bootMACAddress: 00:00:5e:00:53:10
      bmc:
        address: redfish-virtualmedia://198.51.100.10/redfish/v1/Systems/1
    - name: master-1
      role: master
      bootMACAddress: 00:00:5e:00:53:11
      bmc:
        address: redfish-virtualmedia://198.51.100.11/redfish/v1/Systems/1
    - name: master-2
      role: master
      bootMACAddress: 00:00:5e:00:53:12
      bmc:
        address: redfish-virtualmedia://198.51.100.12/redfish/v1/Systems/1
    - name: worker-0
      role: worker
      bootMACAddress: 00:00:5e:00:53:20
      bmc:
        address: redfish-virtualmedia://198.51.100.20/redfish/v1/Systems/1
    - name: worker-1
      role: worker
      bootMACAddress: 00:00:5e:00:53:21
      bmc:
        address: redfish-virtualmedia://198.51.100.21/redfish/v1/Systems/1
