nimbus:
  image: rhcos-417
