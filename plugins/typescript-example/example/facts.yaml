nimbus:
  image: rhcos-10-2
