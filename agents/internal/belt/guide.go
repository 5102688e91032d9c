package belt

func guideTools() []Tool { return nil }
