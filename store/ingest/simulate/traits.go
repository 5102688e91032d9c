package simulate

import (
	"math"
	"time"

	"github.com/islet/islet/store/record"
)

// traits is the body and the habits that a seed stands for.
type traits struct {
	physique
	dawn         float64 // the liver's extra output on a usual morning, mg/dL per minute
	season       float64 // where in its slow swing the need for insulin starts
	appetite     float64
	rising       time.Duration // the time of day, on weekdays
	sport        sport
	trainingDays [2]time.Weekday
	reviewEvery  record.Date // days between changes of settings
	breakfasts   []dish
	lunches      []dish
	dinners      []dish
}

func newTraits(seed uint64) traits {
	d := newDice(seed, forTraits, 0)
	sensitivity := d.between(38, 66)
	training := time.Monday + time.Weekday(d.IntN(2))
	return traits{
		physique: physique{
			sensitivity: sensitivity,
			carbRise:    d.between(4.8, 5.2),
			basalNeed:   d.between(42, 50) / sensitivity,
			insulinPeak: d.between(50, 54),
		},
		dawn:         d.between(0.15, 0.3),
		season:       d.between(0, 2*math.Pi),
		appetite:     d.between(0.96, 1.04),
		rising:       d.minutes(6*60+10, 7*60+10),
		sport:        pick(d, sports...),
		trainingDays: [2]time.Weekday{training, training + 2 + time.Weekday(d.IntN(2))},
		reviewEvery:  record.Date(38 + d.IntN(20)),
		breakfasts:   favourites(d, breakfasts, 4),
		lunches:      favourites(d, lunches, 6),
		dinners:      favourites(d, dinners, 7),
	}
}

// need is the insulin that a date calls for, as a multiple of the usual.
func (w *world) need(date record.Date) float64 {
	return 1 + 0.07*math.Sin(w.season+2*math.Pi*float64(date-w.First)/240)
}

// settings is the profile that suits the body on a date. It leaves part of the dawn rise uncovered.
func (w *world) settings(date record.Date) record.Profile {
	sensitivity := w.sensitivity / w.need(date)
	allDay := func(value float64) record.Schedule { return record.Schedule{{Value: value}} }
	profile := record.Profile{
		Source:      source,
		ActionHours: 5,
		CarbRatio:   allDay(nearest(sensitivity/w.carbRise, 0.1)),
		Sensitivity: allDay(nearest(sensitivity, 1)),
		TargetLow:   allDay(target - 10),
		TargetHigh:  allDay(target + 10),
	}
	// A zone with no IANA name, such as time.Local, cannot be written to a file.
	if zone, err := record.LoadZone(w.calendar.Home().String()); err == nil {
		profile.Zone = zone.String()
	}
	if w.Therapy != Injections {
		basal := w.basalNeed * w.need(date)
		for _, part := range basalShape {
			profile.Basal = append(profile.Basal, record.Setting{Minute: part.Minute, Value: nearest(basal*part.Value, 0.025)})
		}
	}
	return profile
}

var basalShape = record.Schedule{{Minute: 0, Value: 0.95}, {Minute: 3 * 60, Value: 1.12}, {Minute: 8 * 60, Value: 1}}

type dish struct {
	name  string
	carbs float64
}

func favourites(d dice, menu []dish, count int) []dish {
	liked := make([]dish, count)
	for i, choice := range d.Perm(len(menu))[:count] {
		liked[i] = menu[choice]
	}
	return liked
}

var (
	breakfasts = []dish{
		{"Porridge with berries", 45}, {"Toast and eggs", 32}, {"Yoghurt and granola", 42}, {"Bagel", 52},
		{"Cereal with milk", 48}, {"Peanut butter toast", 36}, {"Overnight oats", 46},
	}
	brunches = []dish{{"Pancakes", 66}, {"French toast", 58}, {"Croissant and fruit", 50}, {"Omelette and toast", 34}}
	lunches  = []dish{
		{"Chicken sandwich", 48}, {"Lentil soup and bread", 52}, {"Sushi", 68}, {"Falafel wrap", 58},
		{"Tuna salad and a roll", 36}, {"Rice bowl", 64}, {"Baked potato", 55}, {"Couscous salad", 50}, {"Noodle soup", 54},
	}
	dinners = []dish{
		{"Spaghetti bolognese", 74}, {"Salmon and potatoes", 46}, {"Stir-fry with rice", 68}, {"Tacos", 54},
		{"Roast chicken and vegetables", 40}, {"Bean chilli", 58}, {"Mushroom risotto", 70}, {"Dal and rice", 72},
		{"Beef stew", 44}, {"Gnocchi", 66},
	}
	richDinners = []dish{{"Pizza", 90}, {"Burger and fries", 82}, {"Fish and chips", 84}, {"Curry and naan", 92}}
	snacks      = []dish{{"Apple", 18}, {"Cereal bar", 22}, {"Banana", 25}, {"Crackers and cheese", 16}, {"Latte", 14}}
)

type sport struct {
	name   string
	effort float64
}

var (
	sports  = []sport{{"Run", 1.05}, {"Bike ride", 0.9}, {"Swim", 0.95}, {"Tennis", 0.85}}
	outings = []sport{{"Long walk", 0.4}, {"Hike", 0.55}, {"Gardening", 0.35}}

	illnessNotes = []string{
		"Sore throat and a fever", "Woke up with a cold, feeling ill", "Sick in bed, feels like flu", "Unwell, cough and fever",
	}
	stressNotes = []string{
		"Stressful afternoon, deadline at work", "Stressed about the presentation", "Anxious, hard meeting coming up",
	}
	everydayNotes = []string{
		"Working from home today", "Picked up my prescription", "Hot day", "Busy day, on my feet a lot",
		"Ordered more sensors", "Friends came over", "Long drive", "Feeling good today",
	}
)
