package provider

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/capigen/capigen/plugins/baremetal/internal/config"
	"github.com/capigen/capigen/sdk"
)

func bmcSecret(h *config.Host) *corev1.Secret {
	return &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Name: h.BMCSecret()},
		Data:       map[string][]byte{"username": []byte(h.BMC.Username), "password": []byte(h.BMC.Password)},
	}
}

func networkSecret(h *config.Host, out *sdk.Diagnostics) *corev1.Secret {
	state, err := yaml.Marshal(h.NMState)
	if err != nil { // not quoted: it may show a key
		out.Error(h.Path.Child("networkConfig"), sdk.CodeInvalid, "cannot be written as YAML").
			Hint("look for a control character, or a very long key")
	}
	return &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: h.NetworkSecret()}, Data: map[string][]byte{"nmstate": state}}
}
