package numbering

import "testing"

func TestFormats(t *testing.T) {
	for _, test := range []struct {
		format Format
		n      int
		want   string
	}{
		{"chineseCounting", 10, "十"}, {"chineseCounting", 15, "十五"}, {"chineseCounting", 40, "四十"},
		{"chineseCountingThousand", 101, "一百零一"}, {"chineseCountingThousand", 110, "一百一十"}, {"chineseCountingThousand", 1020, "一千零二十"},
		{"upperRoman", 49, "XLIX"}, {"lowerLetter", 28, "bb"}, {"russianLower", 2, "б"}, {"decimalEnclosedCircle", 21, "21"}, {"unknown", 3, "3"},
	} {
		if got := test.format.write(test.n); got != test.want {
			t.Errorf("%s %d: got %s, want %s", test.format, test.n, got, test.want)
		}
	}
}
