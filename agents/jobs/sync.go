package jobs

func (c *crew) syncs() {}
