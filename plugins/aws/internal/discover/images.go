package discover

import (
	"cmp"
	"context"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"
	"github.com/coreos/stream-metadata-go/arch"

	"github.com/capigen/capigen/plugins/aws/internal/config"
	"github.com/capigen/capigen/sdk"
)

// redHatAccount owns the RHCOS images in the commercial regions.
const redHatAccount = "531415883065"

// architecturesWithoutAMI returns those of the pools that need the fact aws.amis.
func (d *discoverer) architecturesWithoutAMI(edgeSubnet bool) []sdk.Architecture {
	pools := d.NamedPools()
	if edge, implied := d.ImpliedEdgePool(); implied && edgeSubnet {
		pools = append(pools, edge)
	}
	var architectures []sdk.Architecture
	for _, pool := range pools {
		if d.LacksAMI(pool) {
			architectures = append(architectures, pool.Architecture)
		}
	}
	for _, pool := range d.pools {
		if pool.Architecture != pool.BaseArchitecture && pool.Settings.AMIID == "" && config.Supports(pool.Architecture) {
			architectures = append(architectures, pool.Architecture)
		}
	}
	return sortedSet(architectures)
}

// updateImages prefers the installer's own list, then what the facts have, and only then a search.
func (d *discoverer) updateImages(architectures []sdk.Architecture, search func(sdk.Architecture) string) {
	images := d.out.Facts.BootImages(d.Platform.Region)
	find := search
	if d.stream != nil {
		find = d.streamImage
	}
	d.req.UpdateImages(&d.out.Diagnostics, images, d.stream, architectures, func(architecture sdk.Architecture) bool {
		id := find(architecture)
		if id != "" {
			*d.out.Facts.AMIs.For(architecture) = id
		}
		return id != ""
	})

	foreign := d.Facts.ForeignZone(d.Platform.Region)
	for _, architecture := range architectures {
		if foreign != "" && images.ID(architecture) != "" && !images.Recorded(architecture) {
			d.out.Warning(d.FactsPath.Child("amis", string(architecture)), sdk.CodeRisky,
				"is kept, but may be an image of another region, as the zone %s was", foreign).
				Hint("remove it and run this again, or " + sdk.StreamHint)
		}
	}
}

// streamImage returns "" after a warning.
func (d *discoverer) streamImage(architecture sdk.Architecture) string {
	id, err := d.stream.GetAMI(arch.RpmArch(string(architecture)), d.Platform.Region)
	if err != nil || id == "" {
		d.noImage("the stream metadata", architecture)
	}
	return id
}

// searchImage returns Red Hat's newest image, or "" after a diagnostic.
func (d *discoverer) searchImage(ctx context.Context, architecture sdk.Architecture) string {
	at := d.PlatformPath.Child("region")
	names := d.Profile.ImageNames
	if d.OSImageStream() == sdk.OSStreamRHEL10 {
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
		return ""
	}
	images = slices.DeleteFunc(images, func(image types.Image) bool { return aws.ToString(image.ImageId) == "" })
	if len(images) == 0 {
		d.noImage("Red Hat's account", architecture).Hint("or " + sdk.StreamHint)
		return ""
	}
	newest := slices.MaxFunc(images, func(a, b types.Image) int { // the dates are in UTC, and sort as text
		return cmp.Or(cmp.Compare(aws.ToString(a.CreationDate), aws.ToString(b.CreationDate)), cmp.Compare(*a.ImageId, *b.ImageId))
	})
	d.out.Warning(at, sdk.CodeRisky, "%s, the newest %s image named %s, may be newer than the installer's",
		*newest.ImageId, architecture, names).
		Hint("for the installer's own, " + sdk.StreamHint)
	return *newest.ImageId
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
