apiVersion: v1
metadata: {name: c}
baseDomain: example.com
platform:
  cirrus: {zones: [a, b]}
