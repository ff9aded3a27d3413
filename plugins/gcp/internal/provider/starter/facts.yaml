# Made up, so that the config generates without a Google Cloud account. Before you build
# a cluster, run `capigen discover` with --stream to replace these values.
gcp:
  images:
    amd64: projects/rhcos-cloud/global/images/made-up
  machineTypes:
    n2-standard-4:
      zones: [us-central1-a, us-central1-b, us-central1-c]
