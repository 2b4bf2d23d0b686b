package scene

import (
	"encoding/csv"
	"math"
	"os"
	"strconv"
	"testing"
	"time"
)

func TestSunMatchesTheEphemeris(t *testing.T) {
	file, err := os.Open("testdata/subsolar.csv")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	if err != nil || len(rows) < 2 {
		t.Fatal("no rows: ", err)
	}
	worst := 0.0
	for _, row := range rows[1:] {
		at, _ := time.Parse(time.RFC3339, row[0])
		lat, _ := strconv.ParseFloat(row[1], 64)
		lon, _ := strconv.ParseFloat(row[2], 64)
		sun := SunAt(at)
		miss := math.Hypot(sun.Lat-lat, math.Remainder(sun.Lon-lon, 360))
		if worst = max(worst, miss); !(miss <= 0.02) {
			t.Errorf("at %s got %v, want %g,%g", row[0], sun, lat, lon)
		}
	}
	t.Logf("the worst is %.4f°", worst)
}
