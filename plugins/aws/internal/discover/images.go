package discover

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/capigen/capigen/sdk"
)

// redHatAccount owns the RHCOS images in the commercial regions.
const redHatAccount = "531415883065"

const streamHint = "save the output of `openshift-install coreos print-stream-json`, and pass that file with --stream"

// stream is what we need of CoreOS stream metadata.
type stream struct {
	Architectures map[string]struct {
		Images struct {
			AWS struct {
				Regions map[string]struct {
					Image string `json:"image"`
				} `json:"regions"`
			} `json:"aws"`
		} `json:"images"`
	} `json:"architectures"`
}

func (d *discoverer) readStream(data []byte) {
	if len(data) == 0 {
		return
	}
	d.stream = &stream{}
	if err := json.Unmarshal(data, d.stream); err != nil || len(d.stream.Architectures) == 0 {
		d.out.Error(d.PlatformPath, sdk.CodeInvalid, "the file given with --stream is not CoreOS stream metadata").Hint(streamHint)
	}
}

// architecturesWithoutAMI returns those of the pools that need the fact aws.amis.
func (d *discoverer) architecturesWithoutAMI(edgeSubnet bool) []sdk.Architecture {
	pools := d.NamedPools()
	if edge, implied := d.ImpliedEdgePool(); implied && edgeSubnet {
		pools = append(pools, edge)
	}
	var architectures []sdk.Architecture
	for _, pool := range pools {
		if d.LacksAMI(pool) && !slices.Contains(architectures, pool.Architecture) {
			architectures = append(architectures, pool.Architecture)
		}
	}
	return d.addPoolArchitectures(architectures)
}

func (d *discoverer) takeStreamImages(architectures []sdk.Architecture) {
	for _, architecture := range architectures {
		name := "x86_64"
		if architecture == sdk.ARM64 {
			name = "aarch64"
		}
		if image := d.stream.Architectures[name].Images.AWS.Regions[d.Platform.Region].Image; image != "" {
			*d.out.Facts.AMIs.For(architecture) = image
		} else {
			d.noImage("the stream metadata", architecture)
		}
	}
}

// findImages prefers the installer's own list, then what the facts have, and only
// then a search, whose result changes with each of Red Hat's builds.
func (d *discoverer) findImages(ctx context.Context, architectures []sdk.Architecture) {
	if d.stream != nil {
		d.takeStreamImages(architectures)
		return
	}
	for _, architecture := range architectures {
		if *d.Facts.AMIs.For(architecture) == "" {
			d.searchImage(ctx, architecture)
		} else if foreign := d.Facts.ForeignZone(d.Platform.Region); foreign != "" {
			d.out.Warning(d.FactsPath.Child("amis", string(architecture)), sdk.CodeRisky,
				"is kept, but may be an image of another region, as the zone %s was", foreign).
				Hint("remove it and run this again, or " + streamHint)
		}
	}
}

func (d *discoverer) searchImage(ctx context.Context, architecture sdk.Architecture) {
	at := d.PlatformPath.Child("region")
	names := d.Profile.ImageNames
	if d.Config.OSImageStream == sdk.OSStreamRHEL10 {
		names = d.Profile.RHEL10ImageNames
	}
	var images []types.Image
	pages := ec2.NewDescribeImagesPaginator(d.ec2, &ec2.DescribeImagesInput{
		Owners: []string{redHatAccount},
		Filters: []types.Filter{
			filter("name", names), filter("state", "available"), filter("architecture", string(ec2Architecture(architecture))),
		},
	}, stopOnRepeat)
	err := eachPage(ctx, pages, func(page *ec2.DescribeImagesOutput) { images = append(images, page.Images...) })
	if err != nil {
		d.factFailed(at, "ec2:DescribeImages", err)
		return
	}
	images = slices.DeleteFunc(images, func(image types.Image) bool { return aws.ToString(image.ImageId) == "" })
	if len(images) == 0 {
		d.noImage("Red Hat's account", architecture).Hint("or " + streamHint)
		return
	}
	newest := slices.MaxFunc(images, func(a, b types.Image) int { // the dates are in UTC, and sort as text
		return cmp.Or(cmp.Compare(aws.ToString(a.CreationDate), aws.ToString(b.CreationDate)), cmp.Compare(*a.ImageId, *b.ImageId))
	})
	*d.out.Facts.AMIs.For(architecture) = *newest.ImageId
	d.out.Warning(at, sdk.CodeRisky, "%s, the newest %s image named %s, may be newer than the installer's",
		*newest.ImageId, architecture, names).
		Hint("for the installer's own, " + streamHint)
}

func (d *discoverer) noImage(source string, architecture sdk.Architecture) sdk.Diagnostic {
	return d.out.Warning(d.PlatformPath.Child("region"), sdk.CodeNotFound,
		"%s has no %s image of RHCOS in %s", source, architecture, d.Platform.Region).
		Hint("name one as amiID in the config, or as aws.amis.%s in facts.yaml", architecture)
}

func ec2Architecture(architecture sdk.Architecture) types.ArchitectureType {
	if architecture == sdk.ARM64 {
		return types.ArchitectureTypeArm64
	}
	return types.ArchitectureTypeX8664
}
