package app

import "testing"

func TestCheckLocation(t *testing.T) {
	for location, valid := range map[string]bool{
		"": true, "libraries/2027": true, "postgres://acta:p%40ss@db/acta": true, "postgres:///acta?host=/run/postgresql&user=me@office": true,
		"postgres://acta:p@ss@db/acta": false, "postgres://acta:p/ss@db/acta": false, "mysql://db/acta": false, "host=db dbname=acta": false, "location.go": false,
	} {
		if err := CheckLocation(location); (err == nil) != valid {
			t.Errorf("%q: %v", location, err)
		}
	}
}
