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

func TestANewPersonTakesTheZoneOfTheirProfile(t *testing.T) {
	sh := shell{t, []string{"DATABASE_URL=" + storetest.URL(t)}}
	profiles := sh.file(`[{"startDate":"2026-03-01T00:00:00Z","timezone":"ETC/GMT+4","basal":0.5,"sens":50},
		{"startDate":"2025-03-01T00:00:00Z","timezone":"Europe/Berlin","basal":0.5,"sens":50}]`)
	entries := sh.file(`[{"sgv":144,"dateString":"2026-03-24T02:00:00Z"}]`)
	sh.prints(`Created A \(Etc/GMT\+4,(?s).* 23 Mar`, "import", profiles, entries, "--person", "A")
	sh.prints(`Created B \(Asia/Tokyo,`, "import", profiles, entries, "--person", "B", "--tz", "Asia/Tokyo")
	sh.prints(`Created C \(UTC,`, "import", profiles, sh.file("time,gl\n2026-03-24 02:00,144\n"), "--person", "C")
}
