package views

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/islet/islet/agents/analytics/foods"
	"github.com/islet/islet/store/record"
	"github.com/islet/islet/views/chart"
)

// Foods is the catalogue, or the part of it that a search picks.
type Foods struct {
	Days, Summary, Problem string
	Words, Under           string
	Sittings, Orders       []Option
	Tags                   []Link
	Cards                  []FoodCard
	// Empty says that no meal has a name, and Filtered that the search left some foods out.
	Empty, Filtered bool
	Unnamed         string
}

// FoodCard is a food in a list.
type FoodCard struct {
	Name, To, Detail, Basis string
	Rise, LateRise          string
	Tags                    []string
	// Curve is empty if no meal was measured.
	Curve chart.Drawing
}

// FoodAddress leads to a food's page.
func FoodAddress(key string) string { return "/foods/" + url.PathEscape(key) }

func tagLink(tag string) Link { return Link{Label: tag, To: "/foods?q=" + url.QueryEscape(tag)} }

// NewFoods searches the catalogue as a form asks.
func NewFoods(c foods.Catalogue, form url.Values, p record.Person) Foods {
	const shown = 120
	f := Foods{Days: p.Calendar.Days(c.Window).String(), Words: form.Get("q"), Under: form.Get("under"), Empty: len(c.Foods) == 0}
	found := c.Search(f.readQuery(form))
	f.Filtered, f.Summary = len(found) < len(c.Foods), counted(len(found), "food", "foods")
	if len(found) > shown {
		f.Summary += fmt.Sprintf(", of which the first %d are shown", shown)
	}
	for _, food := range found[:min(len(found), shown)] {
		f.Cards = append(f.Cards, newFoodCard(food, p.Unit))
	}
	var tags []string
	for _, food := range c.Foods {
		tags = append(tags, food.Tags...)
	}
	slices.Sort(tags)
	for _, tag := range slices.Compact(tags) {
		f.Tags = append(f.Tags, tagLink(tag))
	}
	if c.Unnamed > 0 {
		f.Unnamed = "The log also has " + counted(c.Unnamed, "meal", "meals") + " with no name."
	}
	return f
}

func (f *Foods) readQuery(form url.Values) foods.Query {
	q := foods.Query{Words: f.Words, Order: foods.Order(form.Get("order"))}
	f.Sittings = []Option{{Label: "Any"}}
	for _, sitting := range foods.Sittings() {
		if form.Get("meal") == sitting {
			q.Sitting = sitting
		}
		f.Sittings = append(f.Sittings, Option{sitting, sentenceCase(sitting), q.Sitting == sitting})
	}
	for _, order := range foods.Orders() {
		f.Orders = append(f.Orders, Option{string(order), sentenceCase(string(order)), q.Order == order})
	}
	if typed := strings.Trim(strings.ReplaceAll(f.Under, ",", "."), " gG"); typed != "" {
		if grams, err := strconv.ParseFloat(typed, 64); err == nil && grams > 0 {
			q.Under = grams
		} else {
			f.Problem = "Give the carbs as a number of grams, such as 40. That filter was not applied."
		}
	}
	return q
}

func riseText(rise record.Amount, unit record.Unit) string {
	if !rise.Known {
		return "–"
	}
	return record.Glucose(rise.Value).Format(unit)
}

func gramsText(carbs record.Amount) string {
	if !carbs.Known {
		return ""
	}
	return record.Fixed(carbs.Value, 0) + " g"
}

func newFoodCard(f foods.Food, unit record.Unit) FoodCard {
	s := f.Summary()
	card := FoodCard{
		Name: f.Name, To: FoodAddress(f.Key), Tags: f.Tags,
		Detail: joinNonEmpty(" · ", sentenceCase(cmp.Or(f.Sitting(), "for lows")), gramsText(s.Carbs), "logged "+counted(len(f.Meals), "time", "times")),
		Basis:  "From " + counted(s.Measured, "meal", "meals"),
	}
	if s.Measured == 0 {
		card.Basis = "No meal could be measured"
		return card
	}
	drawing := chart.Responses{Typical: f.Curve(), Thumbnail: true}
	if s.Measured < foods.Few {
		card.Basis, drawing.Each = card.Basis+", which is too few to be typical", latestCurves(f)
	} else if s.LateMeasured != s.Measured && s.LateRise.Known {
		card.Basis += ", and " + grouped(s.LateMeasured) + " for the late rise"
	}
	card.Rise, card.LateRise, card.Curve = riseText(s.Rise, unit), riseText(s.LateRise, unit), drawing.Draw(110, 56)
	return card
}

const shownMeals = 40

func latestCurves(f foods.Food) (curves [][]foods.Point) {
	for _, m := range slices.Backward(f.Meals) {
		if m.LeftOut == foods.Measured && len(curves) < shownMeals {
			curves = append(curves, m.Curve())
		}
	}
	return curves
}
