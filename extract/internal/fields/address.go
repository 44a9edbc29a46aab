package fields

import (
	"strings"
	"time"
)

// DateInURL returns the date that an address holds, or "": 2026/03/05, 2026-03/05, 20260305.
func DateInURL(address string) string {
	numbers := func(r rune) bool { return r < '0' || r > '9' }
	for i := 0; i+8 <= len(address); i++ {
		if century := address[i : i+2]; century != "19" && century != "20" || i > 0 && isDigit(address[i-1]) {
			continue
		}
		written := address[i:min(i+11, len(address))]
		if end := strings.IndexFunc(written, func(r rune) bool { return numbers(r) && !strings.ContainsRune("-/_.", r) }); end >= 0 {
			written = written[:end]
		}
		parts := strings.FieldsFunc(written, numbers)
		switch joined := strings.Join(parts[:min(len(parts), 2)], ""); {
		case len(parts[0]) == 8:
			written = parts[0]
		case len(joined) == 8:
			written = joined
		case len(parts[0]) == 4 && len(parts) >= 3:
			written = strings.Join(parts[:3], "-")
		default:
			continue
		}
		if date, ok := Date(written); ok {
			return date
		}
	}
	return ""
}

// Latest returns the last day up to Now that falls on monthDay (MM-DD), or "".
func (c Calendar) Latest(monthDay string) string {
	for _, year := range [...]time.Time{c.Now, c.Now.AddDate(-1, 0, 0)} {
		if date, ok := Date(year.Format("2006-") + monthDay); ok && date <= c.Now.AddDate(0, 0, 2).Format(time.DateOnly) {
			return date
		}
	}
	return ""
}
