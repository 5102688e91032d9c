package wording

// The sentences of what a pump or a sensor says of itself.
var (
	DeviceLogged  = sentence[func(entry Entry, at Moment) Claim]("device_logged", "The record shows {entry} {at}.")
	DeviceLasted  = sentence[func(entry Entry, length Fact, stretch Stretch) Claim]("device_lasted", "The record shows {entry} for {length}, {stretch}.")
	DeviceNone    = sentence[func(entry Entry, when When) Claim]("device_none", "The record shows no {entry:bare} {when}.")
	FoundAlarms   = sentence[func(count Fact, when When) Claim]("found_alarms", "The record shows {count:alarm|alarms} {when}.")
	AlarmsCounted = sentence[func(words Quote, count Fact, at Moment) Claim]("alarms_counted", "{words}: {count}, the latest {at}.")
	ManualSpells  = sentence[func(count Fact, when When, length Fact) Claim]("manual_spells", "The record shows {count:spell|spells} in manual mode {when}, of {length} in all.")
	LongestManual = sentence[func(length Fact, stretch Stretch) Claim]("longest_manual", "Within those dates, the longest spell in manual mode lasted {length}, {stretch}.")
	ModeUnknown   = sentence[func(length Fact) Claim]("mode_unknown", "The record does not show the pump's mode for {length} of that time.")

	CalculatorUsed   = sentence[func(count Fact, when When) Claim]("calculator_used", "That goes by the calculator's log of {count:bolus|boluses} {when}.")
	NotWholeSchedule = fixed("not_whole_schedule", "The export holds no schedule, so the times are those of the earliest and latest entries.")
	EarlierDiffered  = fixed("earlier_differed", "Earlier entries show other values.")
)
