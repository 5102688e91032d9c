package belt

import (
	"context"
	"fmt"
	"strings"

	"github.com/islet/islet/agents/internal/manual"
	"github.com/islet/islet/agents/rails"
	"github.com/islet/islet/store/record"
)

// SearchGuide is the name of the tool that reads the manual.
const SearchGuide = "search_guide"

// GuideArgs is the arguments of SearchGuide.
type GuideArgs struct {
	Question string `json:"question" jsonschema:"a term, or a short question on using Islet"`
}

func guideTools() []Tool {
	return []Tool{New(SearchGuide, "What a term means, or how to use Islet, from its guide. It knows nothing of the person's record. "+
		"Repeat its quotation and its link exactly.", searchGuide)}
}

func searchGuide(_ context.Context, _ *Env, args GuideArgs) (Output, error) {
	const longest = 400
	if strings.TrimSpace(args.Question) == "" || len(args.Question) > longest {
		return Output{}, BadArguments("Give `question` in a few words, such as: GMI, or import from Dexcom.")
	}
	section, found := manual.Search(args.Question)
	if !found {
		return noData(record.Window{}, "I found nothing on that in the guide."), nil
	}
	return cite(section), nil
}

// cite quotes a section and links to it. What the rails would not let stand in an answer is left behind the link.
func cite(s manual.Section) (o Output) {
	passes := func(text string) bool {
		_, violation := rails.Check(text, rails.Evidence{Quotes: []string{s.Opening}, CauseUnexamined: true})
		return violation == nil
	}
	quotation := `The guide says: "` + markup.ReplaceAllString(s.Opening, `\$0`) + `"`
	if s.Opening != "" && !unquotable.MatchString(s.Opening) && passes(quotation) {
		o.Quotes = []string{s.Opening}
		o.say(quotation)
	} else {
		quotation = ""
	}
	for _, label := range []string{s.Heading, s.Title, "this page"} {
		if text := fmt.Sprintf("See [%s](%s) in the guide.", label, s.Address()); passes(quotation + "\n\n" + text) {
			o.say(text)
			break
		}
	}
	return o
}
