# The machine pools of a running cluster. `capigen import` wrote this file, and it is yours to edit.
version: 1
infraID: demo-x7k2p
base: base.yaml
# No provider knows this platform's boot image. To use `capigen import --refresh`, name its
# fields under bootImageFields, as JSON pointers into the provider spec.
# Each pool is the base and its differences from it. Its size is a total, spread over its zones.
# To add one, append it: `capigen explain pools` lists the keys.
pools:
- name: db
  role: worker
  zones:
  - b
  replicas: 2
  platform:
    acme:
      providerSpec:
        disk: 500
