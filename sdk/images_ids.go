package sdk

// ImageIDs is the fact that names boot images, on a cloud where one string names an image.
type ImageIDs struct {
	AMD64 string `json:"amd64,omitempty" doc:"The x86_64 image."`
	ARM64 string `json:"arm64,omitempty" doc:"The aarch64 image."`
}

// For returns the field of [ARM64], or else that of [AMD64].
func (i *ImageIDs) For(architecture Architecture) *string {
	if architecture == ARM64 {
		return &i.ARM64
	}
	return &i.AMD64
}

// BootImages describes the fact, given its key and the fact imageRecords. madeUp tells a stand-in from a real image.
func (i *ImageIDs) BootImages(key string, records *ImageRecords, madeUp func(id string) bool) BootImages {
	return BootImages{
		Key: key, Records: records,
		ID:     func(a Architecture) string { return *i.For(a) },
		MadeUp: func(a Architecture) bool { return madeUp(*i.For(a)) },
		Remove: func(a Architecture) { *i.For(a) = "" },
	}
}
