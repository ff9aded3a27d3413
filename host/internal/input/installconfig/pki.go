package installconfig

import "github.com/capigen/capigen/sdk"

type pki struct {
	SignerCertificates struct {
		Key signerKey `json:"key" doc:"The kind of their keys."`
	} `json:"signerCertificates" doc:"The certificates that sign the others."`
}

type signerKey struct {
	Algorithm string `json:"algorithm" enum:"RSA,ECDSA" doc:"Required, together with the section of the same name."`

	RSA *struct {
		KeySize int32 `json:"keySize" doc:"Bits: a multiple of 1024, from 2048 to 8192."`
	} `json:"rsa" doc:"Settings of the algorithm RSA."`
	ECDSA *struct {
		Curve string `json:"curve" enum:"P256,P384,P521" doc:"The elliptic curve. Required."`
	} `json:"ecdsa" doc:"Settings of the algorithm ECDSA."`
}

func (c *Config) checkPKI() {
	if c.file.PKI == nil {
		return
	}
	c.requireGate(sdk.Field("pki"), "", c.profile.pki)
	key, at := c.file.PKI.SignerCertificates.Key, sdk.Field("pki", "signerCertificates", "key")
	missing := func(keys ...string) {
		if !c.isInvalid(at.Child(keys...)) {
			c.Checks.Error(at.Child(keys...), sdk.CodeMissing, "is required with algorithm %s", key.Algorithm)
		}
	}
	switch key.Algorithm {
	case "RSA":
		if key.RSA == nil {
			missing("rsa")
		} else if size := key.RSA.KeySize; (size < 2048 || size > 8192 || size%1024 != 0) && !c.isInvalid(at.Child("rsa")) {
			c.Checks.Error(at.Child("rsa", "keySize"), sdk.CodeInvalid, "must be a multiple of 1024, from 2048 to 8192")
		}
		if key.ECDSA != nil {
			c.Checks.Error(at.Child("ecdsa"), sdk.CodeConflict, "cannot be set with algorithm RSA")
		}
	case "ECDSA":
		if key.ECDSA == nil {
			missing("ecdsa")
		} else if key.ECDSA.Curve == "" {
			missing("ecdsa", "curve")
		}
		if key.RSA != nil {
			c.Checks.Error(at.Child("rsa"), sdk.CodeConflict, "cannot be set with algorithm ECDSA")
		}
	default:
		if !c.isInvalid(at.Child("algorithm")) {
			c.Checks.Error(at.Child("algorithm"), sdk.CodeMissing, "is required").Hint("use RSA or ECDSA")
		}
	}
}
