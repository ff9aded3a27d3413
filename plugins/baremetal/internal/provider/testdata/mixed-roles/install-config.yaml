apiVersion: v1
metadata: {name: lab}
baseDomain: example.com
compute: [{name: worker, replicas: 1}]
platform:
  baremetal:
    apiVIPs: [10.0.0.5]
    ingressVIPs: [10.0.0.6]
    hosts:
    - name: rack-2.store
      role: worker
      bmc: {address: "[2001:db8::20]:6230"}
      bootMACAddress: 02:00:00:00:00:2A
      bootMode: legacy
      hardwareProfile: dell-raid
      rootDeviceHints: {}
    - name: unassigned
      bmc: {address: "irmc://BMC-13.example.com"}
      bootMACAddress: 02:00:00:00:00:13
      hardwareProfile: default
    - name: first
      role: master
      bmc: {address: "idrac-redfish+https://192.0.2.11/redfish/v1/Systems/1", disableCertificateVerification: true}
      bootMACAddress: 02:00:00:00:00:11
      bootMode: UEFISecureBoot
      rootDeviceHints: {deviceName: /dev/disk/by-path/pci-0000:01:00.0-nvme-1, rotational: false}
    - name: second
      role: master
      bmc: {address: 192.0.2.12, username: operator, password: made-up-12}
      bootMACAddress: 02:00:00:00:00:12
      networkConfig:
        interfaces: [{type: ethernet, name: eno1, mtu: 9000, ipv4: {enabled: true, dhcp: true}}]
