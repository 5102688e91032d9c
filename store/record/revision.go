package record

// Revision is what a source that keeps delivering holds now.
type Revision struct {
	Batch
	// WholeReadings and WholeEvents are the times over which the batch is all that
	// the source holds, so that what it gave there before and now lacks is taken
	// back. They are empty where nothing can be concluded from an absence.
	WholeReadings, WholeEvents Window
}
