package rails

import (
	"slices"

	"github.com/islet/islet/agents/rails/internal/prose"
)

var (
	causeWords = prose.Lexicon{
		"causal": `because due_to owing_to thanks_to caused causes causing cause culprit blame reason explanation explains explained
			led_to leads_to result_of resulted results_from triggered trigger driven_by drove driver stems stemmed responsible
			accounts_for accounted_for contributed contributor attributable that_is_why this_is_why which_is_why brought_on set_off`,
		"named": `dawn_phenomenon dawn_rise rebound compression_low somogyi site_failure`,
	}
	causal = causeWords.Compile(
		"<causal>|<named>",
		"may|might|could|would ~1 explain|account",
		"made|pushed|sent|kept|pulled|brought you|your|glucose|it",
		"likely|probably|possibly|came|comes|was from a|an|the|your !sensor|same",
		"is|was behind|down_to",
	)
	// aboutTheData is a reason given for a limit of the answer, or a cause disclaimed.
	aboutTheData = causeWords.Compile(
		"not|no|nothing|never|without ~5 cause|causes|reason|explanation|explains|explain|accounts_for|caused|why",
		"cause|reason is|remains unknown|unclear|not",
		"because|due_to|owing_to ~5 data|readings|coverage|gap|gaps|record|warm",
		"ask .. <causal>",
	)
)

func claimsCause(sentences []prose.Sentence) bool {
	return slices.ContainsFunc(sentences, func(s prose.Sentence) bool {
		return !s.IsQuestion() && causal.In(aboutTheData.Mask(s.Words, "it"))
	})
}
