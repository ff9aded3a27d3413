# `capigen discover` writes this from Prism Central. The UUID is made up.
nutanix:
  projects:
  - name: Platform
    uuid: 8b2e60d7-f4a9-4315-bc7e-d39a05f1c846
