package config

import "github.com/capigen/capigen/sdk"

// Facts is the nutanix section of facts.yaml. Most configs need none.
type Facts struct {
	Projects []Named `json:"projects,omitempty" doc:"The projects that pools give by name."`
	Images   []Named `json:"images,omitempty" doc:"The images that data disks give by name."`
}

// Named is the UUID of something that the config gives by name.
type Named struct {
	Name string `json:"name" required:"true" doc:"Its name, exactly as in the config."`
	UUID string `json:"uuid" required:"true" doc:"Its UUID."`
}

// ValidateFacts is apart from [Resolve] because Discover replaces the facts.
func (c *Cluster) ValidateFacts(out *sdk.Diagnostics) {
	validate := func(key string, facts []Named) {
		for i, first := range sdk.RepeatsFunc(facts, func(n Named) string { return n.Name }) {
			out.Error(c.FactsPath.Child(key).Index(i).Child("name"), sdk.CodeDuplicate, "is also the name of %s[%d]", key, first)
		}
	}
	validate("projects", c.Facts.Projects)
	validate("images", c.Facts.Images)
}
