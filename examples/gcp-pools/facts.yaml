# `capigen discover` writes this file. The images' names here are made up.
gcp:
  images:
    amd64: projects/rhcos-cloud/global/images/rhcos-example-gcp-x86-64
    arm64: projects/rhcos-cloud/global/images/rhcos-example-gcp-aarch64
  machineTypes:
    c4a-standard-4:
      zones: [europe-west4-a, europe-west4-b, europe-west4-c]
    n1-standard-8:
      zones: [europe-west4-a, europe-west4-b, europe-west4-c]
    n2-standard-4:
      zones: [europe-west4-a, europe-west4-b, europe-west4-c]
