package agents

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/islet/islet/agents/internal/belt"
	"github.com/islet/islet/agents/internal/llm"
	"github.com/islet/islet/agents/rails"
	"github.com/islet/islet/store"
)

const largestImage = 10 << 20

// IsImage goes by the content, never by a name.
func IsImage(content []byte) bool {
	return slices.Contains([]string{"image/jpeg", "image/png", "image/webp", "image/gif"}, http.DetectContentType(content))
}

// checkImage refuses, before a run is opened, an image that no model could be shown.
func (o *Orchestrator) checkImage(ctx context.Context, image []byte) error {
	if image == nil {
		return nil
	}
	if !IsImage(image) || len(image) > largestImage {
		return store.Invalid(fmt.Sprintf("An image must be a JPEG, PNG, WebP or GIF of at most %d MB.", largestImage>>20))
	}
	settings, _, err := o.Model(ctx)
	if err == nil && (settings.Name == "" || settings.Vision == "") {
		return store.Invalid("No model that takes images is set, so the image was not read or kept. " +
			"The administrator can name one in Settings. Meanwhile, say in words what it shows.")
	}
	return cmp.Or(err, checkPixels(image))
}

// attached is what a run made of its message's attachment.
type attached struct {
	// Preface opens the answer.
	Preface string
	// Data goes to a model with the question, and may be quoted.
	Data []string
}

// takeAttachment does nothing in a resumed run, which has the result from its checkpoint.
func (in *investigation) takeAttachment(ctx context.Context) error {
	switch {
	case in.asked.Image != nil:
		in.attached = in.describeImage(ctx)
	case in.asked.File != "":
		file, err := in.env.Data.Files("").Get(ctx, in.asked.File)
		if err != nil {
			return err
		}
		part, _ := belt.FilePart(file, 1) // Every file has a first part.
		in.attached = attached{Preface: "*The attachment is saved on the Files page.*", Data: part.Quotes}
		if part.Cut {
			in.attached.Data = append(in.attached.Data, "(The file goes on.)")
		}
	}
	in.view.Attached = in.attached.Data
	return nil
}

var estimates = regexp.MustCompile(`(?i)\pN|\b(carb(s|ohydrates?)?|grams?|units?|exchanges?|doses?)\b`)

func (in *investigation) describeImage(ctx context.Context) attached {
	if in.view.Declined || in.modelSettings().Vision == "" {
		return attached{Preface: "*The image was not read, since no model is asked about this question.*"}
	}
	pixels, err := pixelsOnly(in.asked.Image)
	if err != nil {
		return attached{Preface: "*The image was not read, since its file is damaged.*"}
	}
	in.model = llm.New(in.settings, in.host.config.Prompts)
	defer func() { in.model = nil }()
	text, usage, err := in.model.Describe(ctx, pixels, in.record.Question)
	if usage != nil {
		in.journal.usage(ctx, *usage)
	}
	if err != nil || text == "" {
		return attached{Preface: "*The model that takes images gave no usable reply, so the image was not read.*"}
	}
	// With no evidence, no figure passes. Nor may it speak of treatment in any form, since a picture is no record.
	text = strings.Join(strings.Fields(strings.ReplaceAll(text, "\x00", "")), " ")
	preface := "*A model described the image, and Islet cannot confirm it.* " + text
	_, violation := rails.Check(preface, rails.Evidence{CauseUnexamined: true})
	if violation == nil && (rails.NamesTreatment(text) || estimates.MatchString(text)) {
		violation = &rails.Violation{Rail: "dosing", Rule: "no_safe_form"}
	}
	if violation == nil {
		violation = in.askJudge(ctx, text)
	}
	if in.journal.verdict(ctx, "image", violation); violation != nil {
		return attached{Preface: "*What the model said of the image did not pass Islet's checks, and is left out. Islet makes no estimates from pictures.*"}
	}
	return attached{Preface: preface, Data: []string{"An image, as another model describes it: " + text}}
}
