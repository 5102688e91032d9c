package wording

import (
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// Sought is the sort of episode that was asked for: "level 2 low after logged exercise". Its form "s" is the plural.
type Sought struct {
	Direction casefile.Direction `json:"direction,omitempty"`
	Level2    bool               `json:"level2,omitempty"`
	Beyond    Level              `json:"beyond,omitzero"`
	After     record.Kind        `json:"after,omitempty"`
}

// SoughtBy is what a query says of its episodes.
func SoughtBy(q casefile.Query, unit record.Unit) Sought {
	s := Sought{Direction: q.Direction, Level2: q.Level2, After: q.After}
	if q.Limits != (casefile.Limits{}) {
		s.Beyond = LevelOf(max(q.Limits.Above, q.Limits.Below), unit)
	}
	return s
}

func (s Sought) words(plural string) string {
	noun := map[casefile.Direction]string{casefile.High: "high" + plural, casefile.Low: "low" + plural}[s.Direction]
	if noun == "" {
		noun = "high" + plural + " or low" + plural
	}
	if s.Level2 {
		noun = "level 2 " + noun
	}
	if s.Beyond.Value != 0 {
		noun += " that went past " + s.Beyond.words("")
	}
	return noun + map[record.Kind]string{record.Meal: " after a logged meal", record.Bolus: " after a logged bolus", record.Exercise: " after logged exercise"}[s.After]
}

// Chosen is why one episode was taken from several.
type Chosen string

// The ways of choosing that are no casefile.Pick.
const (
	Closest Chosen = "closest"
	Only    Chosen = "only"
	Deepest Chosen = "deepest"
	Biggest Chosen = "biggest"
)

func init() {
	slot(Sought.words, such(
		Sought{Direction: casefile.High}, Sought{}, Sought{casefile.Low, true, Level{Value: 50}, record.Bolus}, Sought{Direction: casefile.Low, After: record.Exercise},
	))
	enumeration(map[Chosen]string{
		Closest: "closest", Only: "main", Deepest: "deepest", Biggest: "biggest",
		Chosen(casefile.Latest): "latest", Chosen(casefile.First): "first", Chosen(casefile.Longest): "longest", Chosen(casefile.Shortest): "shortest",
	})
}

var (
	hadOneEpisode = sentence[func(count Fact, sought Sought, when When) Claim]("had_one_episode", "You had {count} {sought} {when}.")
	hadEpisodes   = sentence[func(count Fact, sought Sought, when When) Claim]("had_episodes", "You had {count} {sought:s} {when}.")
)

// HadEpisodes counts those of a sort.
func HadEpisodes(count Fact, sought Sought, when When) Claim {
	if count.Value == 1 {
		return hadOneEpisode(count, sought, when)
	}
	return hadEpisodes(count, sought, when)
}

// The sentences of highs and lows.
var (
	EpisodeInList = sentence[func(side casefile.Direction, stretch Stretch, length, extreme Fact) Claim]("episode_in_list",
		"A {side} {stretch} lasted {length}, and reached {extreme}.")
	ExtremeWas    = sentence[func(high bool, extreme Fact, at Moment) Claim]("extreme_was", "Glucose {high:peaked at|fell to} {extreme} {at}.")
	EpisodeLasted = sentence[func(side casefile.Direction, length Fact, stretch Stretch) Claim]("episode_lasted", "The {side} lasted {length}, {stretch:clock}.")
	LengthFirst   = sentence[func(side casefile.Direction, stretch Stretch, length Fact) Claim]("length_first", "The {side} {stretch} lasted {length}.")
	PerhapsLonger = fixed("perhaps_longer", "It may have been longer, as the readings break off.")
	ChosenAs      = sentence[func(chosen Chosen, sought Sought, when When) Claim]("chosen_as", "That is the {chosen} {sought} {when}.")

	EndedAgo       = sentence[func(time Fact) Claim]("ended_ago", "It ended {time} ago.")
	NoEpisodeIn    = sentence[func(sought Sought, when When) Claim]("no_episode_in", "I found no {sought} {when}.")
	NoEpisodeAt    = sentence[func(sought Sought, at Moment) Claim]("no_episode_at", "I found no {sought} {at}.")
	NearestEpisode = sentence[func(side casefile.Direction, extreme Fact, at Moment) Claim]("nearest_episode", "The nearest {side} reached {extreme} {at}.")

	ListedNotCounted = fixed("listed_not_counted", "Any that began earlier and ran into that time are listed, but not counted.")
	BeganEarlier     = fixed("began_earlier", "Glucose was also out of range in an episode that began earlier, which is not counted here.")
	OneDip           = sentence[func(lowest Fact, at Moment) Claim]("one_dip", "A brief dip, too short to count as an episode, reached {lowest} {at}.")
	SomeDips         = sentence[func(count, lowest Fact, at Moment) Claim]("some_dips",
		"There were also {count} short dips, too brief to count as episodes. The deepest reached {lowest} {at}.")
)

// OnSomeDays is about all the episodes of a tally, whatever their reason.
var OnSomeDays = sentence[func(sought Sought, when When, some, all Fact) Claim]("episodes_on_some_days",
	"In all, your {sought:s} {when:part} came on {some} of the {all:day|days}.")
