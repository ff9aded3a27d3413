release: "4.22"
