# A cluster of three servers, whose control plane also runs the workloads. Every value marked
# "made up" must be replaced with yours. `capigen explain platform.baremetal` describes the fields.
apiVersion: v1
metadata:
  name: demo # made up
baseDomain: example.com # made up
networking:
  machineNetwork:
  - cidr: 192.0.2.0/24 # made up
controlPlane:
  name: master
  replicas: 3
compute:
- name: worker
  replicas: 0 # each worker needs a host of its own, with `role: worker`
platform:
  baremetal:
    apiVIPs: [192.0.2.5] # made up
    ingressVIPs: [192.0.2.6] # made up
    provisioningNetwork: Disabled # the hosts boot from virtual media
    # The BMCs' login is needed only to write Secrets.
    # Set BMC_USERNAME and BMC_PASSWORD, and this file can go into Git.
    hosts: # all made up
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
