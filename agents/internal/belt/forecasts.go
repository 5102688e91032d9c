package belt

func forecastTools() []Tool { return nil }
