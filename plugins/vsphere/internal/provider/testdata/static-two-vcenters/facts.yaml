vsphere:
  networks:
  - {server: vc2.example.com, computeCluster: /emea/dc2/host/b, name: net-b, path: /emea/dc2/network/nsx/net-b}
