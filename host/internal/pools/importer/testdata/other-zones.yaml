# The machine pools of a running cluster. `capigen import` wrote this file, and it is yours to edit.
version: 1
infraID: demo-x7k2p
base: base.yaml
# No provider knows this platform's boot image. To use `capigen import --refresh`, name its
# fields under bootImageFields, as JSON pointers into the provider spec.
# The base has no set in these zones. Only a pool that lists one is in it.
zones:
  no-zone:
    platform:
      acme:
        providerSpec:
          zone: null
          network: net-1
  north-c:
    platform:
      acme:
        providerSpec:
          network: net-3
# Each pool is the base and its differences from it. Its size is a total, spread over its zones.
# To add one, append it: `capigen explain pools` lists the keys.
pools:
- name: worker
  replicas: 2
- name: anywhere
  role: worker
  zones:
  - no-zone
  replicas: 1
  sets:
    no-zone:
      name: demo-x7k2p-anywhere
- name: db
  role: worker
  zones:
  - b
  - c
  replicas: 2
