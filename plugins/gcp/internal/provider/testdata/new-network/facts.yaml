gcp:
  images:
    amd64: projects/rhcos-cloud/global/images/rhcos-test-gcp-x86-64
    arm64: projects/rhcos-cloud/global/images/rhcos-test-gcp-aarch64
  machineTypes:
    t2a-standard-4: {zones: [europe-west4-b, europe-west4-a]}
