package main

import (
	"testing"

	"github.com/islet/islet/store/storetest"
)

func TestImportKeepsPeopleApart(t *testing.T) {
	sh := shell{t, []string{"DATABASE_URL=" + storetest.URL(t)}}
	anna, ben := sh.file("name,time,gl\nAnna,2025-06-10 10:00,100\n"), sh.file("name,time,gl\nBen,2025-06-11 10:00,200\n")
	sh.refuses("--subject: Anna or Ben", "import", anna, ben, "--person", "Child")
	sh.prints(`2025.*\nReadings: 1 added`, "import", ben, anna, "--subject", "Anna", "--person", "Child")
	sh.refuses("--same-person", "import", ben)
	sh.prints(`Readings: 1 added`, "import", ben, "--same-person")

	sh.output("", "import", sh.file(steadyDay("time,gl", "100")))
	sh.prints(`288 added`, "import", sh.file(steadyDay("time,gl", "200")))
}
