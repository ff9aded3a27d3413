# A cluster on Nutanix. Every value marked "made up" must be replaced with yours.
# `capigen explain platform.nutanix` describes the fields.
apiVersion: v1
metadata:
  name: demo # made up
baseDomain: example.com # made up
controlPlane:
  name: master
  replicas: 3
compute:
- name: worker
  replicas: 3
platform:
  nutanix:
    # The login is needed only to write the Secret and for `capigen discover`.
    # Set NUTANIX_USER and NUTANIX_PASSWORD, and this file can go into Git.
    prismCentral:
      endpoint: {address: prism.example.com, port: 9440} # made up
    # The UUIDs are made up; `capigen discover` checks them against Prism Central.
    prismElements:
    - uuid: 0005f3a1-7c42-4e8b-9d10-ac1f6b3d52e0
      endpoint: {address: element.example.com, port: 9440} # made up
    subnetUUIDs: [7be04c19-52d6-4a3f-8e71-90c2d4f6a8b3]
