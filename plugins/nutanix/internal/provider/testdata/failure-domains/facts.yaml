nutanix:
  images: [{name: drivers, uuid: image-drivers}]
