# `capigen discover` writes this file. The images' names here are made up.
gcp:
  images:
    amd64: projects/rhcos-cloud/global/images/rhcos-example-gcp-x86-64
  machineTypes:
    n2-standard-4:
      zones: [us-central1-a, us-central1-b, us-central1-c, us-central1-f]
    n2-standard-8:
      zones: [us-central1-a, us-central1-b, us-central1-c, us-central1-f]
