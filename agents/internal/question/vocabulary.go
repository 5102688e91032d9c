package question

import "strings"

// A concept is what a word or phrase stands for. Tables list several with spaces between.
type concept = string

// vocabulary gives the phrases that stand for each list of concepts. The
// longest phrase wins. Words for time are in timewords.go.
var vocabulary = map[string]string{
	// Glucose.
	"glucose": "glucose, blood glucose, sensor glucose, blood sugar, blood sugars, sugar, sugars, bg, bgs, sg, bs, bgl, bsl, glycemia, glycaemia, " +
		"level, levels, numbers, value, values, mg dl, mgdl, mmol, mmol l, bloods, cgm glucose, cgm value",
	"reading":  "reading, sensor reading, cgm reading, measurement, sensor value",
	"readings": "readings, sensor readings, cgm readings, measurements, data points, datapoints, sensor values, cgm values, samples",
	"high":     "high, elevated, raised, hyperglycemic, hyperglycaemic, hyperglycemia, hyperglycaemia, too high",
	"low":      "low, hypoglycemic, hypoglycaemic, hypoglycemia, hypoglycaemia, too low",
	"high event": "my high, the high, a high, that high, this high, spike, spiked, spiking, hyper, rise, rose, rising, jump, jumped, climb, climbed, surge, surged, soar, soared, skyrocket, skyrocketed, " +
		"shoot up, shot up, go up, went up, going up, creep up",
	"low event": "my low, the low, a low, that low, this low, hypo, crash, crashed, crashing, dip, dipped, dipping, drop, dropped, dropping, fall, fell, falling, tank, tanked, plummet, plummeted, " +
		"plunge, plunged, go down, went down, sink, sank",
	"high plural": "highs, spikes, hypers, rises, high blood sugars, my high blood sugars, high sugars, hyperglycemias",
	"low plural":  "lows, hypos, crashes, dips, drops, low blood sugars, my low blood sugars, low sugars, hypoglycemias",
	"event":       "episode, event, excursion, stretch, spell, incident, one, bout, streak",
	"plural":      "episodes, events, excursions, stretches, spells, incidents, ones, bouts",
	"very":        "very, severe, severely, serious, seriously, urgent, level 2, level ii, l 2, lv 2, clinically significant, extremely, dangerously, dangerous",
	"range": "in range, in the range, in target, on target, within range, within target, in target range, in the target range, in my target range, in my range, " +
		"within my target range, within the target range, within target range, inside range, inside my target range, inside the target range, target range, in my target, within my target",
	"range time":       "tir",
	"tight":            "tight range, tight, tight target, tight target range, tighter range, narrow range",
	"tight time":       "titr, ttr, ting",
	"outside":          "out of range, outside range, out of target, outside target, outside the range, outside my range, outside of range, outside my target range, outside the target range",
	"high bound":       "above range, above target, above the range, above my range, over range, over target, above my target, above target range, above my target range, above the target range",
	"low bound":        "below range, below target, below the range, below my range, under range, under target, below my target, below target range, below my target range, below the target range",
	"high time":        "tar",
	"low time":         "tbr",
	"median":           "median, middle, 50 th percentile",
	"sd":               "sd, standard deviation, std, stdev, stddev, std dev, st dev, std deviation, standard dev, deviation",
	"cv":               "cv, coefficient of variation, coefficient of variability, coefficient of variance, variability, variable, variation, vary, varied, swingy, erratic, volatile, volatility, fluctuate, fluctuated, fluctuation, fluctuations, bouncy",
	"gmi":              "gmi, glucose management indicator, glucose management index, aonec, estimated aonec, estimate aonec, aonec estimate, predicted aonec, projected aonec",
	"gri":              "gri, glycemia risk index, glycaemia risk index, glycemic risk index, glycaemic risk index, risk index, glycemia risk, glycemic risk, risk score",
	"sensor":           "sensor, cgm, dexcom, libre, monitor",
	"coverage":         "coverage, wear, wear time, worn, wearing, wore, uptime, active, working, usage, completeness, complete, sufficiency, capture, captured, availability, available, sensor on, cgm on, reporting, recording",
	"gaps":             "gap, gaps, dropouts, dropout, signal loss, missing data, data missing, missing readings",
	"min and max":      "glucose range, range of readings",
	"max how-far":      "how high",
	"min how-far":      "how low",
	"max than":         "go higher, went higher, spike higher, get higher, climb higher",
	"min than":         "go lower, went lower, drop lower, dip lower, get lower, fall lower",
	"onboard":          "iob, on board, onboard, active insulin",
	"onboard carbs":    "cob, active carbs",
	"setting":          "settings, setting, profile, pump settings",
	"setting ratio":    "carb ratio, carb ratios, icr, ic ratio, insulin to carb ratio, ratio, ratios",
	"setting factor":   "correction factor, isf, sensitivity factor, insulin sensitivity factor",
	"setting schedule": "basal rate, basal rates, basal schedule, basal profile, basal settings",

	// What is logged.
	"carbs":           "carbs, carb, carbohydrate, carbohydrates, cho, carb intake, carbohydrate intake, carb count",
	"grams":           "grams, gram, g",
	"eat":             "eat, ate, eaten, eating, consume, consumed, food, intake",
	"meal":            "meal, carb entry",
	"meal plural":     "meals, carb entries",
	"bolus":           "bolus, bolused, bolusing, dose, dosed, shot, injection, inject, injected, mealtime insulin, meal insulin, rapid insulin, rapid acting, fast acting, short acting",
	"bolus plural":    "boluses, doses, shots, injections, boli",
	"basal":           "basal, background, long acting",
	"insulin":         "insulin",
	"insulin daily":   "tdd, total daily dose, daily dose",
	"units":           "units, unit, u",
	"correction":      "correction, corrections, correction bolus, correction boluses, correct, corrected, correcting",
	"exercise":        "exercise, exercised, exercising, workout, work out, worked out, working out, activity, physical activity, training, train, trained, sport, my run, a run, gym, exercise session",
	"exercise plural": "workouts, exercises, activities, exercise sessions, training sessions, workout sessions",
	"sleep":           "sleep, slept, sleeping",
	"site":            "site change, site changes, set change, set changes, change my site, changed my site, change my infusion set, infusion set change, infusion set changes, pod change, pod changes, change my pod",
	"note":            "note, notes, comments",
	"entries":         "treatments, logbook, what did i log, what have i logged, what was logged",

	// What to make of them.
	"average":       "average, avg, mean, averaged, averaging, typical, ave, daily average",
	"max":           "highest, max, maximum, top, biggest, largest, greatest, most, heaviest, peak, peaked, top out, topped out, high point, my high point, the high point",
	"min":           "lowest, min, minimum, smallest, least, fewest, nadir, deepest, bottom, trough, bottom out, bottomed out, low point, my low point, the low point",
	"best":          "best",
	"worst":         "worst, hardest, roughest, toughest",
	"longest":       "longest",
	"shortest":      "shortest, briefest",
	"latest":        "latest, most recent, last, newest, last time, most recently",
	"now":           "now, right now, current, currently, at the moment",
	"first":         "first, earliest",
	"total":         "total, sum, add up, combined, cumulative, totals",
	"total whole":   "in total, altogether, all together, in all, all told",
	"count":         "how many, number of, count, times, how many times, occasions, tally, frequency, #",
	"often":         "how often, how frequently",
	"amount":        "how much, amount, size, how big, how large",
	"share":         "percent, percentage, per cent, pct, %, share, fraction, proportion, portion, ratio of time",
	"time":          "time, spend, spent, spending, of the time, of the day, of my day, of my time",
	"length":        "how long, duration, length, lasted, lasting",
	"length clock":  "how many hours, how many minutes, hours, minutes, mins, hrs, number of hours, number of minutes",
	"daily":         "daily, per day, a day, each day, every day, / day, average day, typical day, per night, a night",
	"when":          "when, what time, at what time",
	"list":          "list, any",
	"overview":      "summary, summarize, summarise, overview, recap, stats, statistics, report, rundown, how am i doing, how did i do, how have i been doing, how have i been, how was i doing, how are things, how is it going, how did it go, how i did, how i am doing, metrics",
	"how":           "how",
	"why":           "why, explain, explanation, cause, caused, causes, causing, reason, reasons, how come, behind, led to, lead to, what made, what makes, what drove, drives, driving, triggered, triggers, investigate, account for, accounts for, went wrong, what is up with, what was up with, responsible for, look into, understand, blame, what sent, what pushed",
	"happened":      "happened, going on, went on",
	"habit":         "always, keep, keeps, kept, often, usually, typically, normally, tend to, tends to, generally, regularly, frequently, constantly, recurring, repeated, so many, pattern, patterns, common, main, usual",
	"present":       "do i, does my, do my, am i, is my, are my",
	"affect":        "affect, affects, effect, effects, impact, response, respond, responds, react, happens, do to, work, bring me down, lower me",
	"similar":       "similar, happened before, happen before, like that, like this",
	"that":          "that, it, this, those, them, they, then, these",
	"compare":       "compare, comparing, comparison, difference, different, differ, differs, differently",
	"change":        "change, changed, changes, changing, trend, trending, improve, improved, improving, improvement, worsened, increase, increased, decrease, decreased, gone up, gone down, progress",
	"than":          "more, less, fewer, bigger, larger, smaller, greater, longer, shorter",
	"than level":    "higher, lower, up or down",
	"than quality":  "better, worse",
	"than cv":       "steadier, smoother",
	"cv calm":       "stable, steady, stability, consistent",
	"min cv":        "steadiest, smoothest, flattest",
	"versus":        "vs, versus, v, than, against, compared to, compared with, relative to, or, stack up against, stack up to, beat",
	"rest":          "rest of the week, other days, the other days, rest of the day, the rest",
	"baseline":      "than usual, than normal, than before, to before, than it used to be, than i used to",
	"by-day bare":   "day, date",
	"by-week bare":  "week",
	"by-month bare": "month",
	"by-hour bare":  "hour",
	"at":            "at",
	"onward":        "onward, onwards",
	"by-day":        "by day, day by day, day to day",
	"by-week":       "by week, weekly, week by week, each week",
	"by-month":      "by month, monthly, month by month, each month",
	"by-weekday":    "day of the week, days of the week, day of week, which weekday, what weekday, by weekday",
	"by-part":       "what time of day, at what time of day, what time of the day, time of day, time of the day, times of day, part of the day, part of day",
	"by-hour":       "hourly, by hour, hour of the day, hour by hour, hour of day",
	"follow":        "what about, how about, same for, same thing for, and for, instead, what of",
	"whole":         "ever, all time, of all time, on record, whole record, entire record, full record, all my data, all of my data, all data, all the data, whole history, entire history, my history, since the start, since the beginning, since i started, lifetime, whole dataset, entire dataset, whole period",
	"self":          "i, my, me, mine, myself, his, her, he, she, him, we, our, im, ive",
	"and":           "and, &, plus, as well as",
	"to":            "to, through, thru",
	"until":         "until, till, up to, up until",
	"between":       "between",
	"from":          "from",
	"since":         "since, starting, starting from, beginning",
	"after":         "after, following, post",
	"before":        "before, prior to, pre",
	"during":        "during, with, around, near",
	"!negation":     "not, no, never, without, except, excluding, exclude, excluded, ignoring, ignore, besides, apart from, other than, aside from, neither, nor, non, minus, unless, but, only, skip, skipped, missed, forgot, outside",
	"!other":        "wife, husband, partner, friend, friends, son, daughter, kid, child, mom, mum, mother, dad, father, brother, sister, people, others, everyone, person, diabetics, population, dog, cat, your, their",
	"!future":       "will, tomorrow, next, predict, forecast, going to be, going to, gonna, expect, upcoming, later",
	"!condition":    "while, whenever, if, where, days, asleep, awake, fasting, sick, ill, vacation, holiday, school, period, periods",
	"!general":      "should, normal, good, ideal, recommended, healthy, safe, define, definition, meaning, means, goal, supposed, lab, calculated",
	"!word":         "second, third, weight, height, heart, steps, pressure, bonus, cards, mouth, launch, meat, marsh, hyped, variance, mode, dates, bolts, basil, lover, lowers, trains",
	"":              fillers,
}

// fillers are the words that change nothing in any question that Islet reads.
const fillers = "a, an, the, is, was, were, are, am, be, been, being, do, does, did, done, doing, have, has, had, having, get, got, gotten, getting, go, goes, went, gone, going, " +
	"what, whats, which, of, in, on, for, over, across, throughout, within, by, about, as, so, up, out, there, all, into, " +
	"please, pls, plz, thanks, thank you, hi, hey, hello, ok, okay, islet, can you, could you, would you, can i, may i, can, could, would, do you know, did you see, would like, like, want, need, wondering, wonder, curious, know, " +
	"tell, show, give, gave, given, giving, see, check, find, look, looked, looking, looks, calculate, compute, work out my, let, pull up, display, remind, help, figure out, " +
	"take, took, taken, taking, use, used, using, log, logged, logging, record, recorded, enter, entered, deliver, delivered, administer, administered, receive, received, " +
	"hit, reach, reached, run, ran, running, stay, stayed, staying, remain, sit, sitting, come, came, end up, ended up, experience, experienced, suffer, manage, managed, achieve, achieved, happen, occur, occurred, " +
	"just, roughly, approximately, approx, exactly, actually, really, overall, so far, to date, recently, lately, recent, these days, single, individual, separate, distinct, quick, quickly, again, also, too, " +
	"data, figure, number, score, point, result, results, glycemic, glycaemic, blood, estimated, estimate, based on, according to, entire, full, whole, inclusive, sudden, suddenly, big, huge, such, " +
	"how good, how well, how bad, how badly, level 1, ish, o clock, oclock, its, worth, start, started, begin, began, time period, the period, sessions, session, earlier, seen"

// phrases is the vocabulary turned round.
var phrases = func() map[string][]concept {
	byPhrase := map[string][]concept{}
	for concepts, list := range vocabulary {
		for phrase := range strings.SplitSeq(list, ", ") {
			byPhrase[phrase] = strings.Fields(concepts)
		}
	}
	return byPhrase
}()

const longestPhrase = 5

// refusals are the concepts that no question can hold.
var refusals = map[concept]Unplaced{
	"!negation": ErrNegation, "!other": ErrOther, "!future": ErrFuture, "!condition": ErrCondition,
	"!general": ErrGeneral, "!word": ErrWord, "!time": ErrTime, "!order": ErrDateOrder, "!number": ErrNumber,
}
