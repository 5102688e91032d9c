package jobs

func (c *crew) briefs() {}
