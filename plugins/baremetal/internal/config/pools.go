package config

// PoolSettings is platform.baremetal in a pool of capigen.yaml. What is absent stays as the base has it.
type PoolSettings struct {
	HostSelector HostSelector `json:"hostSelector" doc:"Chooses the BareMetalHosts that the pool's machines may claim, by their labels."`
	UserData     UserData     `json:"userData" doc:"The Secret with the machines' Ignition config."`
}

// HostSelector is what a pool adds to its base's selector.
type HostSelector struct {
	MatchLabels      map[string]string `json:"matchLabels" doc:"Labels that a host must have. They are merged into the base's, key by key."`
	MatchExpressions []Requirement     `json:"matchExpressions" doc:"Conditions that a host's labels must meet. They come after the base's, and replace those of the same key."`
}

// A Requirement is a condition on one label.
type Requirement struct {
	Key      string   `json:"key" required:"true" doc:"The label's key."`
	Operator string   `json:"operator" required:"true" doc:"In any letter case: in or notin (one or more values); =, == or != (one); gt or lt (one integer); exists or ! (none)."`
	Values   []string `json:"values,omitempty" doc:"What the label's value is compared with."`
}

// UserData names a Secret in the namespace of the machines.
type UserData struct {
	Name string `json:"name" doc:"The Secret's name."`
}
