package main

import (
	"context"
	"encoding/json"
	"fmt"

	jsonpatch "github.com/evanphx/json-patch/v5"
	"github.com/openshift/machine-api-operator/pkg/webhooks"
	admissionv1 "k8s.io/api/admission/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"
)

// withDefaults returns the cluster's objects, which must be MachineSets, as the mutating webhook leaves them.
func (c *cluster) withDefaults() (sets []json.RawMessage, err error) {
	defaulter, err := webhooks.NewMachineSetDefaulter()
	if err != nil {
		return nil, err
	}
	for _, o := range c.Objects {
		data, err := o.MarshalJSON()
		if err != nil {
			return nil, err
		}
		request := admissionv1.AdmissionRequest{Operation: admissionv1.Create, Object: runtime.RawExtension{Raw: data}}
		reply := defaulter.Handle(context.Background(), admission.Request{AdmissionRequest: request})
		if !reply.Allowed {
			return nil, fmt.Errorf("%s: %s", o.GetName(), reply.Result.Message)
		}
		if len(reply.Patch) > 0 {
			patch, err := jsonpatch.DecodePatch(reply.Patch)
			if err != nil {
				return nil, err
			}
			if data, err = patch.Apply(data); err != nil {
				return nil, err
			}
		}
		sets = append(sets, data)
	}
	return sets, nil
}
