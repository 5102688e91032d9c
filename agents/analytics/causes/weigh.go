package causes

import "github.com/islet/islet/store/record"

// weighHigh and weighLow list every cause considered. On a tie the earlier leads.
func (s *scene) weighHigh() []finding {
	courses := s.courses()
	suspended := s.suspended()
	background := []finding{suspended, s.siteFailure(courses), s.rebound(courses), s.condition(record.Illness), s.condition(record.Stress)}
	late := strongest(courses, s.lateBolus)
	undercounted := strongest(courses, s.undercounted).yieldingTo(append(background, late)...)
	meal := strongest(courses, s.mealRise)
	for _, other := range []finding{s.unloggedMealBolus(), s.reportedMeal()} {
		if other.Score > meal.Score {
			meal = other
		}
	}
	return append(background, late, strongest(courses, s.missedBolus), undercounted,
		strongest(courses, s.slowMeal), meal, s.dawnRise().yieldingTo(suspended), s.exerciseHigh())
}

func (s *scene) weighLow() []finding {
	return []finding{
		s.stacked(), s.withoutCarbs(), s.exercise(), s.compression(), s.mealBolusLow(), s.fallAfterBolus(),
		s.condition(record.Illness), s.condition(record.Stress),
	}
}
