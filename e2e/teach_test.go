package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

func TestTeachingAFieldAndPreviewingSettingsInChromium(t *testing.T) {
	t.Parallel()
	u, p, b := newUser(t), newPortal(t), newTab(t)
	articles := newest(1, 6)
	start := p.list(articles, 10)
	code := func(n int) string { return fmt.Sprintf("QX/%d7", n) }
	for i, a := range articles {
		p.page(a.path, strings.Replace(a.html(), "</h1>", `</h1><div class="stamp">`+code(i)+`</div>`, 1))
	}
	u.harvest(start, "--source", "city")
	numbers := func() (all string) {
		for _, a := range articles {
			all += u.document(a.path).Number + " "
		}
		return strings.TrimSpace(all)
	}
	equal(t, "numbers that are found unaided", numbers(), "")
	s, first := u.serveAsAdmin(), u.document(articles[0].path).ID

	b.load(chromedp.Navigate(s.url + "/login?lang=en&next=/documents/" + first))
	b.enter("input[type=password]", password)
	b.do(chromedp.Click(chromedp.CSS("#correct summary")))
	b.enter("#correct-number [name=value]", code(0))
	b.click("#correct-number .teach")
	contains(t, b.text(`#effect a[href="/documents/`+first+`"]`), articles[0].title)
	contains(t, b.text("#effect"), "6 / 6", code(5))
	equal(t, "numbers before the rule is applied", numbers(), code(0))
	b.fitsAPhone("lesson")
	b.click("#apply")
	contains(t, b.text("#taught"), "number:", "stamp")
	eventually(t, "the rule to be applied", func() bool { return len(strings.Fields(numbers())) == len(articles) })
	equal(t, "the last number", u.document(articles[5].path).Number, code(5))
	equal(t, "versions that the next harvest makes", u.harvest("--full").Changed, 0)
	equal(t, "the number after a harvest", u.document(articles[5].path).Number, code(5))

	b.do(chromedp.Click(chromedp.CSS("#settings summary")), chromedp.SendKeys(chromedp.CSS("[name=steps]"), "[{exclude: title, pattern: 第3批}]"))
	b.click("button[name=preview]")
	contains(t, b.text("#effect"), "1 / 6", "第3批", "would leave")
	contains(t, b.text("[name=steps]"), "第3批")
	equal(t, "documents after a preview", len(u.export()), len(articles))

	b.do(chromedp.Click(chromedp.CSS("#taught summary")))
	b.click("button[name=forget]")
	eventually(t, "the rule to be forgotten", func() bool { return numbers() == code(0) })

	s.expect(200, "PUT", "/api/v1/documents/"+first+"/corrections/number", `{"value": "not on the page"}`, asAdmin...)
	contains(t, s.expect(400, "GET", "/source/teach?name=city&field=number&lang=zh", "", asAdmin...), "无法根据更正后的值生成规则")
	contains(t, s.expect(400, "GET", "/?from=yesterday&lang=ru", ""), "Этот поиск невозможен", "yesterday", `type="search"`)
}
