release: "5.0"
