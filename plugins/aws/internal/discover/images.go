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

const (
	// redHatAccount owns the RHCOS images in the commercial regions.
	redHatAccount = "531415883065"
	imageNames    = "rhcos-417.*"

	streamHint = "save the output of `openshift-install coreos print-stream-json`, and pass that file with --stream"
)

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

func (s *survey) readStream(data []byte) {
	if len(data) == 0 {
		return
	}
	s.stream = &stream{}
	if err := json.Unmarshal(data, s.stream); err != nil || len(s.stream.Architectures) == 0 {
		s.out.Error(s.PlatformPath, sdk.CodeInvalid, "the file given with --stream is not CoreOS stream metadata").Hint(streamHint)
	}
}

// architecturesWithoutAMI returns those of the pools that need the fact aws.amis.
func (s *survey) architecturesWithoutAMI(edgeSubnet bool) []sdk.Architecture {
	pools := s.Pools
	if edge, implied := s.ImpliedEdgePool(); implied && edgeSubnet {
		pools = append(slices.Clip(pools), edge)
	}
	var architectures []sdk.Architecture
	for _, pool := range pools {
		if s.LacksAMI(pool) && !slices.Contains(architectures, pool.Architecture) {
			architectures = append(architectures, pool.Architecture)
		}
	}
	return architectures
}

func (s *survey) takeStreamImages(architectures []sdk.Architecture) {
	for _, architecture := range architectures {
		name := "x86_64"
		if architecture == sdk.ARM64 {
			name = "aarch64"
		}
		if image := s.stream.Architectures[name].Images.AWS.Regions[s.Platform.Region].Image; image != "" {
			*s.out.Facts.AMIs.For(architecture) = image
		} else {
			s.noImage("the stream metadata", architecture)
		}
	}
}

// findImages prefers the installer's own list, then what the facts have, and only
// then a search, whose result changes with each of Red Hat's builds.
func (s *survey) findImages(ctx context.Context, architectures []sdk.Architecture) {
	if s.stream != nil {
		s.takeStreamImages(architectures)
		return
	}
	for _, architecture := range architectures {
		if *s.Facts.AMIs.For(architecture) == "" {
			s.searchImage(ctx, architecture)
		} else if foreign := s.Facts.ForeignZone(s.Platform.Region); foreign != "" {
			s.out.Warning(s.FactsPath.Child("amis", string(architecture)), sdk.CodeRisky, "is kept, but may be an image of another region, as the zone %s was", foreign).
				Hint("remove it and run this again, or " + streamHint)
		}
	}
}

func (s *survey) searchImage(ctx context.Context, architecture sdk.Architecture) {
	at := s.PlatformPath.Child("region")
	images, err := allPages(func(token *string) ([]types.Image, *string, error) {
		reply, err := s.ec2.DescribeImages(ctx, &ec2.DescribeImagesInput{
			Owners:    []string{redHatAccount},
			Filters:   []types.Filter{filter("name", imageNames), filter("state", "available"), filter("architecture", string(ec2Architecture(architecture)))},
			NextToken: token,
		})
		if err != nil {
			return nil, nil, err
		}
		return reply.Images, reply.NextToken, nil
	})
	if err != nil {
		s.factFailed(at, "ec2:DescribeImages", err)
		return
	}
	images = slices.DeleteFunc(images, func(image types.Image) bool { return aws.ToString(image.ImageId) == "" })
	if len(images) == 0 {
		s.noImage("Red Hat's account", architecture).Hint("or " + streamHint)
		return
	}
	newest := slices.MaxFunc(images, func(a, b types.Image) int { // the dates are in UTC, and sort as text
		return cmp.Or(cmp.Compare(aws.ToString(a.CreationDate), aws.ToString(b.CreationDate)), cmp.Compare(*a.ImageId, *b.ImageId))
	})
	*s.out.Facts.AMIs.For(architecture) = *newest.ImageId
	s.out.Warning(at, sdk.CodeRisky, "%s, the newest %s image of RHCOS 4.17, may be newer than the installer's", *newest.ImageId, architecture).
		Hint("for the installer's own, " + streamHint)
}

func (s *survey) noImage(source string, architecture sdk.Architecture) sdk.Diagnostic {
	return s.out.Warning(s.PlatformPath.Child("region"), sdk.CodeNotFound, "%s has no %s image of RHCOS in %s", source, architecture, s.Platform.Region).
		Hint("name one as amiID in the config, or as aws.amis.%s in facts.yaml", architecture)
}

func ec2Architecture(architecture sdk.Architecture) types.ArchitectureType {
	if architecture == sdk.ARM64 {
		return types.ArchitectureTypeArm64
	}
	return types.ArchitectureTypeX8664
}
