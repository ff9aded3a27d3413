# Three control-plane machines and three workers in one Prism Element.
# The names, addresses and UUIDs are made up.
apiVersion: v1
metadata:
  name: branch
baseDomain: example.com
networking:
  machineNetwork:
  - cidr: 198.51.100.0/24
controlPlane:
  name: master
  replicas: 3
compute:
- name: worker
  replicas: 3
  platform:
    nutanix:
      cpus: 2 # sockets
      coresPerSocket: 4
      memoryMiB: 32768
platform:
  nutanix:
    apiVIPs: [198.51.100.10]
    ingressVIPs: [198.51.100.11]
    # No login here. Writing the Secret and `capigen discover` take it from
    # NUTANIX_USER and NUTANIX_PASSWORD.
    prismCentral:
      endpoint: {address: pc.example.com, port: 9440}
    prismElements:
    - uuid: 00061c2e-4b7a-4d39-a1f0-3cecef18a5d4
      endpoint: {address: pe.example.com, port: 9440}
    subnetUUIDs: [c9f2a6d1-08e3-47b5-9a4c-61d7e0b3f852]
