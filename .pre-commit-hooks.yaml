# pre-commit cannot build the providers, which are programs of their own modules. So the
# hook runs the capigen that is installed, and capigen.lock pins its providers.
- id: capigen-validate
  name: capigen validate
  description: Report every mistake in the clusters that have a new or changed file.
  entry: capigen validate
  language: system
  files: (^|/)(install-config|facts|capigen|base|defaults)\.yaml$
  # In one process, a cluster is checked once, however many of its files have changed.
  require_serial: true
