apiVersion: v1
metadata: {name: lab}
baseDomain: example.com
networking:
  machineNetwork: [{cidr: 172.22.0.0/16}]
platform:
  baremetal:
    apiVIPs: [172.22.1.5]
    provisioningDHCPRange: 172.22.0.1,172.22.0.100
    bootstrapOSImage: https://mirror.example.com/rhcos.qcow2.gz
    hosts:
    - name: Master_0
      role: master
      bootMACAddress: 02-00-00-00-00-10
      bmc:
        address: redfish-virtual-media://192.0.2.10/redfish/v1/Systems/1
    - name: master-1
      role: master
      bootMACAddress: 02:00:00:00:00:11
      bootMode: UEFISecureBoot
      bmc:
        address: 192.0.2.11
      rootDeviceHints:
        deviceName: /dev/disk/by-id/wwn-0x5000c500a0b1c2d3
    - name: master-2
      bootMACAddress: 02:00:00:00:00:11
      bmc:
        address: ilo5+http://192.0.2.12
      networkConfig: |
        interfaces: []
