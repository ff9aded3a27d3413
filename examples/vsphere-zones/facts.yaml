# Optional. `capigen discover` writes where each port group is; one that is not
# listed is taken to be at <computeCluster>/<name>.
vsphere:
  networks:
  - server: vcenter.example.com
    computeCluster: /south/host/annex
    name: shop-nodes
    path: /south/network/switches/shop-nodes
