clouds:
  openstack:
    auth:
      auth_url: https://keystone.example.com/v3
      username: builder
      password: made-up
