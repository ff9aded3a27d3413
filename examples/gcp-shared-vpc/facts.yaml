# `capigen discover` writes this file. The images' names here are made up.
gcp:
  images:
    amd64: projects/rhcos-cloud/global/images/rhcos-example-gcp-x86-64
  machineTypes:
    n2d-standard-4:
      zones: [europe-west4-a, europe-west4-b, europe-west4-c]
  subnets:
    masters: 10.40.0.0/24
    nodes: 10.40.16.0/20
