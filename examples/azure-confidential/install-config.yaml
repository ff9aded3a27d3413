# Trusted launch for the control plane, and confidential VMs for the workers.
apiVersion: v1
metadata:
  name: clinic
baseDomain: example.com
platform:
  azure:
    region: northeurope
    baseDomainResourceGroupName: dns-rg
    defaultMachinePlatform:
      settings:
        securityType: TrustedLaunch
        trustedLaunch:
          uefiSettings:
            secureBoot: Enabled
            virtualizedTrustedPlatformModule: Enabled
compute:
- name: worker
  replicas: 4
  platform:
    azure:
      type: Standard_DC4as_v5
      zones: ["1", "3"] # those of this size; the default is those of the control plane's
      settings: # these replace the default settings whole
        securityType: ConfidentialVM
        confidentialVM:
          uefiSettings:
            secureBoot: Enabled
            virtualizedTrustedPlatformModule: Enabled
      osDisk:
        securityProfile:
          securityEncryptionType: DiskWithVMGuestState
