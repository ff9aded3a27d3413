# Written by `capigen discover`, which keeps what the cloud cannot tell, but no comments.
acme:
  zones:
  - x
  - "y"
