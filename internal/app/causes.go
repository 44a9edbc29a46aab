package app

import (
	"cmp"
	"errors"

	"github.com/actalib/acta/extract/files"
	"github.com/actalib/acta/internal/cause"
	"github.com/actalib/acta/internal/frontier"
	"github.com/actalib/acta/internal/importer"
	"github.com/actalib/acta/internal/refine"
	"github.com/actalib/acta/internal/search"
	"github.com/actalib/acta/internal/setting"
)

// Cause is the code of a failure, for which there are words in each language.
type Cause = cause.Code

// Say puts causes in the words of a language.
func Say(lang string, causes ...Cause) string { return cause.Say(lang, causes...) }

// settingCauses are those of the keys that a visitor types freely.
var settingCauses = map[string]Cause{
	"start": cause.BadAddress, "schedule": cause.BadSchedule, "since": cause.BadDay, "charset": cause.BadCharset, "steps": cause.BadSteps,
}

// stageCauses are those of the stages' errors. The first that matches counts.
var stageCauses = []struct {
	err   error
	cause Cause
}{
	{search.ErrQuery, cause.BadQuery},
	{refine.ErrValue, cause.BadValue},
	{ErrIndexUnavailable, cause.NoIndex},
	{ErrQueryRefused, cause.BadSPARQL},
	{ErrAnswerCut, cause.LargeAnswer},
	{ErrQueryTimeout, cause.LargeAnswer},
	{ErrCatchingUp, cause.StoreBehind},
	{ErrNoVirtuoso, cause.NoTriplestore},
	{ErrNoTriplestore, cause.NoTriplestore},
	{errNoCharset, cause.FileCharset},
	{importer.ErrCharset, cause.FileCharset},
	{files.ErrUnsupported, cause.FileKind},
	{files.ErrCut, cause.FileDamaged},
	{files.ErrCorrupt, cause.FileDamaged},
	{files.ErrPassword, cause.FileLocked},
	{files.ErrLimit, Cause(frontier.TooLarge)},
	{ErrSource, cause.BadSource},
}

// CauseOf returns an error's cause, or "" when nothing more can be said than that it failed.
func CauseOf(err error) Cause {
	if marked := cause.Of(err); marked != "" {
		return marked
	}
	if key := setting.KeyOf(err); key != "" {
		return cmp.Or(settingCauses[key], cause.BadSetting)
	}
	for _, known := range stageCauses {
		if errors.Is(err, known.err) {
			return known.cause
		}
	}
	return ""
}
