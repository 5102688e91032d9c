package patterns

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/islet/islet/agents/analytics/causes"
	"github.com/islet/islet/store/casefile"
)

// A bolus is late from lateAfter a meal on, and early from earlyBefore it.
const lateAfter, earlyBefore = 15 * time.Minute, 10 * time.Minute

const riseMethod = "The rise from the start of a meal to its peak within four hours, "

func (d *diary) mealOccasion(r causes.Response, this bool) occasion {
	delay, bolused := r.Delay()
	return occasion{
		day: d.dayAt(r.At), this: this, value: float64(r.Rise()), eaten: r.Carbs.Value, start: float64(r.Start.Value),
		late: !bolused || delay > lateAfter, sitting: r.Name(d.Person.Calendar),
	}
}

// riseQuestion compares the rise after meals. Each side's phrase follows "glucose rose more".
func riseQuestion(variant, this, other string, rivals ...rival) question {
	return question{
		variant: variant, metric: "mean_rise", material: materialSwing, rivals: append(rivals, byCarbs, byStart, byDrift),
		wording: wording{
			more: "more", less: "less",
			finding: "Glucose rose {way} " + this + ": by {0} on average, against {1} " + other + ".",
			guess:   "Glucose seemed to rise {way} " + this + ".",
		},
	}
}

func askBolusTiming(d *diary) []question {
	late := riseQuestion("late", "when the bolus came well after the meal", "for other bolused meals", byBreakfast)
	late.title, late.this, late.other = "Boluses after the meal", "bolus after the meal", "other bolused meals"
	late.method = riseMethod + "when its main bolus came over 15 minutes after it, against other bolused meals."
	early := riseQuestion("early", "when the bolus came ahead of the meal", "when it came with the meal", byBreakfast)
	early.title, early.this, early.other = "Boluses ahead of the meal", "bolus ahead of the meal", "bolus with the meal"
	early.method = riseMethod + "when its main bolus came 10 minutes or more before it, against those bolused from then until 15 minutes after."
	for _, r := range d.meals {
		delay, bolused := r.Delay()
		if !bolused {
			continue
		}
		late.occasions = append(late.occasions, d.mealOccasion(r, delay > lateAfter))
		if delay <= lateAfter {
			early.occasions = append(early.occasions, d.mealOccasion(r, delay <= -earlyBefore))
		}
	}
	return []question{late, early}
}

// askMeals asks of each sitting and each usual food. Only a larger rise is worth telling.
func askMeals(d *diary) (questions []question) {
	all := make(sample, len(d.meals))
	for i, r := range d.meals {
		all[i] = d.mealOccasion(r, false)
	}
	for _, sitting := range []string{"breakfast", "lunch", "dinner"} {
		q := riseQuestion(sitting, "after "+sitting, "after other meals", byLateBolus)
		q.title, q.this, q.other, q.onlyMore = "The rise after "+sitting, sitting, "other meals", true
		q.method = riseMethod + "for " + sitting + " against the other main meals."
		for _, o := range all {
			o.this = o.sitting == sitting
			q.occasions = append(q.occasions, o)
		}
		questions = append(questions, q)
	}
	for _, f := range d.usualFoods() {
		questions = append(questions, f.ask(all))
	}
	return questions
}

// food is a name in the log, with the positions of the meals that had it.
type food struct {
	name  string
	meals []int
}

func (f food) variant() string { return "food " + f.name }

// usualFoods gives the commonest foods, and any that was once among them and is still followed.
func (d *diary) usualFoods() []food {
	const most = 30
	byName := map[string]food{}
	for i, r := range d.meals {
		for _, e := range r.Entries {
			name := strings.ToLower(strings.Join(strings.Fields(e.Text), " "))
			if f := byName[name]; !slices.Contains(notFoods, name) && (len(f.meals) == 0 || f.meals[len(f.meals)-1] != i) {
				byName[name] = food{name, append(f.meals, i)}
			}
		}
	}
	foods := slices.SortedFunc(maps.Values(byName), func(a, b food) int {
		return cmp.Or(cmp.Compare(len(b.meals), len(a.meals)), cmp.Compare(a.name, b.name))
	})
	var usual []food
	for _, f := range foods {
		followed := slices.Contains(d.followed, subjectOf(casefile.ParticularMeal, f.variant()))
		if len(f.meals) >= leastPerSide && (len(usual) < most || followed) {
			usual = append(usual, f)
		}
	}
	return usual
}

var notFoods = []string{"", "breakfast", "lunch", "dinner", "supper", "snack", "meal", "food", "carbs"}

// ask sets a food against the other meals of the sitting at which it is usually eaten.
func (f food) ask(all sample) question {
	times, sitting := map[string]int{}, ""
	for _, i := range f.meals {
		at := all[i].sitting
		if times[at]++; times[at] > times[sitting] {
			sitting = at
		}
	}
	others := "other " + strings.Replace(sitting, "lunch", "lunche", 1) + "s"
	q := riseQuestion(f.variant(), "after {food}", "after "+others, byLateBolus, byWeekends)
	q.title, q.this, q.other, q.onlyMore = "The rise after “"+f.short()+"”", "this food", others, true
	q.food, q.method = f.short(), riseMethod+"for meals logged under this name, against "+others+"."
	for i, o := range all {
		if _, o.this = slices.BinarySearch(f.meals, i); o.sitting == sitting {
			q.occasions = append(q.occasions, o)
		}
	}
	return q
}

const longestName = 40

func (f food) short() string {
	if letters := []rune(f.name); len(letters) > longestName {
		return string(letters[:longestName]) + "…"
	}
	return f.name
}
