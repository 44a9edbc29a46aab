package e2e

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/testenv"
	"github.com/actalib/acta/lang/tokens"
)

// repost changes a law as other sites do.
func repost(law document.Document, n int, random *rand.Rand) document.Document {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	law.URL = fmt.Sprintf("https://mirror%d.example/repost", n)
	law.Title = pick("", "【转载】", "转发：", "[政策法规] ", "示例市人民政府办公室转发", "最新发布 ") + law.Title
	law.Region, law.Date = pick(law.Region, "示例"), pick(law.Date, "", "2026-06-01")
	law.Text = strings.NewReplacer("（", pick("（", "("), "）", pick("）", ")"), "〔", "[", "〕", "]", " ", pick("", "  ", "\u3000"), "\n", pick("\n", "\n\n", "\n\u3000\u3000")).Replace(law.Text)
	law.Text += pick("", "\n（责任编辑：政策法规处）", "\n来源：示例市司法局 2026年6月1日", "\n本文由示例网整理，如有出入请以正式文本为准。", "（编辑：新闻部）")
	return law
}

func TestRepostsOfRealLawsMergeAndEditionsDoNot(t *testing.T) {
	t.Parallel()
	laws := decode[document.Document](t, gunzipped(t, testenv.Shared(t, "corpora", "laws", "documents.jsonl.gz")))
	random := rand.New(rand.NewPCG(2027, 1))
	origin := map[string]document.Document{}
	rows := laws
	for _, law := range laws {
		origin[law.URL] = law
	}
	const reposts = 600
	for n := range reposts {
		law := laws[random.IntN(len(laws))]
		rows = append(rows, repost(law, n, random))
		origin[rows[len(rows)-1].URL] = law
	}
	random.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
	u := newUser(t)
	u.write("acta.yaml", "sources: [{name: import, start: 'https://laws.example/', skip: [analyse]}]")
	u.imports(rows...)

	merged := 0
	for _, d := range u.export() {
		urls := append(d.AlsoAt, d.URL)
		for _, url := range urls {
			// The corpus holds a few laws twice.
			if a, b := origin[url], origin[d.URL]; a.URL != b.URL && tokens.Key(a.Title+a.Text) != tokens.Key(b.Title+b.Text) {
				t.Errorf("%s (%s) was merged with %s (%s)", a.Title, a.URL, b.Title, b.URL)
			}
			if url != origin[url].URL && strings.Contains(strings.Join(urls, " ")+" ", origin[url].URL+" ") {
				merged++
			} else if url != origin[url].URL {
				t.Logf("not merged: %s, a repost of %s", d.Title, origin[url].URL)
			}
		}
	}
	t.Logf("%d of %d reposts merged", merged, reposts)
	if merged < reposts*98/100 {
		t.Fail()
	}
}
