# Three masters and two workers, which boot from a provisioning network.
# The BMCs' login comes from BMC_USERNAME and BMC_PASSWORD.
apiVersion: v1
metadata:
  name: metal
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
    provisioningNetworkCIDR: 172.22.0.0/24
    hosts:
    - name: master-0
      role: master
      bootMACAddress: 00:00:5e:00:53:10
      bmc:
        address: redfish://198.51.100.10/redfish/v1/Systems/1
    - name: master-1
      role: master
      bootMACAddress: 00:00:5e:00:53:11
      bmc:
        address: redfish://198.51.100.11/redfish/v1/Systems/1
    - name: master-2
      role: master
      bootMACAddress: 00:00:5e:00:53:12
      bmc:
        address: redfish://198.51.100.12/redfish/v1/Systems/1
    - name: worker-0
      role: worker
      bootMACAddress: 00:00:5e:00:53:20
      bmc:
        address: redfish://198.51.100.20/redfish/v1/Systems/1
      rootDeviceHints: {minSizeGigabytes: 400, rotational: false}
    - name: worker-1
      role: worker
      bootMACAddress: 00:00:5e:00:53:21
      bmc:
        address: redfish://198.51.100.21/redfish/v1/Systems/1
      rootDeviceHints: {minSizeGigabytes: 400, rotational: false}
