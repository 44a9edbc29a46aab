package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"mime"
	"mime/quotedprintable"
	"net"
	"net/http"
	"net/mail"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/emersion/go-smtp"
	"github.com/xuri/excelize/v2"

	"github.com/actalib/acta/document"
)

// inbox gathers the messages of an SMTP server, or of a chat.
type inbox struct {
	mu       sync.Mutex
	messages []string
	refuses  bool
}

// take returns what has come since the last call.
func (i *inbox) take() string {
	i.mu.Lock()
	defer i.mu.Unlock()
	all := strings.Join(i.messages, "\n====\n")
	i.messages = nil
	return all
}

func (i *inbox) refuse(refuses bool) {
	i.mu.Lock()
	defer i.mu.Unlock()
	i.refuses = refuses
}

func (i *inbox) accept(message string) bool {
	i.mu.Lock()
	defer i.mu.Unlock()
	if !i.refuses {
		i.messages = append(i.messages, message)
	}
	return !i.refuses
}

func (*inbox) Reset()                               {}
func (*inbox) Logout() error                        { return nil }
func (*inbox) Mail(string, *smtp.MailOptions) error { return nil }
func (*inbox) Rcpt(string, *smtp.RcptOptions) error { return nil }

func (i *inbox) Data(data io.Reader) error {
	letter, err := mail.ReadMessage(data)
	if err != nil {
		return err
	}
	subject, _ := new(mime.WordDecoder).DecodeHeader(letter.Header.Get("Subject"))
	body, _ := io.ReadAll(quotedprintable.NewReader(letter.Body))
	if !i.accept(letter.Header.Get("To") + "\n" + subject + "\n" + string(body)) {
		return &smtp.SMTPError{Code: 451, Message: "try later"}
	}
	return nil
}

// serveMail returns the address of an SMTP server that delivers to the inbox.
func (i *inbox) serveMail(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	server := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) { return i, nil }))
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(func() { _ = server.Close() })
	return listener.Addr().String()
}

// chat refuses as WeCom does, with the status 200.
func (i *inbox) chat(w http.ResponseWriter, r *http.Request) {
	var body struct{ Text struct{ Content string } }
	if json.NewDecoder(r.Body).Decode(&body) != nil || !i.accept(body.Text.Content) {
		fmt.Fprint(w, `{"errcode": 45009, "errmsg": "api freq out of limit"}`)
	}
}

func dogEdition(year int, fine string) document.Document {
	return document.Document{
		URL: fmt.Sprint("https://example.org/dogs/", year), Title: "青岚市养犬管理条例", Region: "青岚", Date: fmt.Sprint(year, "-03-01"),
		Text: fmt.Sprintf("（%d年3月1日青岚市人民代表大会常务委员会第九次会议通过）\n第一条 为了规范养犬行为，制定本条例。\n"+
			"第二条 携犬出户未束犬链的，处%s罚款。\n第三条 本条例自%[1]d年5月1日起施行。", year, fine),
	}
}

func form(pairs ...string) string {
	values := url.Values{}
	for i := 0; i < len(pairs); i += 2 {
		values.Add(pairs[i], pairs[i+1])
	}
	return values.Encode()
}

func TestAlertsTellOnceWhatIsNewChangedOrEnded(t *testing.T) {
	onBoth(t, func(t *testing.T, u *user) {
		var letters, chat inbox
		p, chats := newPortal(t), newPortal(t)
		chats.handle("/hook", chat.chat)
		u.write("acta.yaml", fmt.Sprintf("mail: {server: %q, from: acta@example.org}\nallow_private: [%q]\n", letters.serveMail(t), strings.TrimPrefix(chats.URL, "http://")))
		notice := document.Document{URL: "https://example.org/notice", Title: "养犬登记须知", Text: "养犬登记在每周一办理。"}
		u.imports(dogEdition(2010, "二百元"), notice)
		list := p.publish(newest(1, 3), 5)
		u.harvest(list)

		s, follow := u.serveAsAdmin(), "/alerts?follow=1&"+form("q", "养犬")
		subscribe := func(status int, path string, pairs ...string) string {
			return s.expect(status, "POST", path, form(pairs...), asAdmin...)
		}
		s.expect(401, "POST", follow, form("name", "dogs", "mail", "a@example.org"))
		contains(t, subscribe(400, follow, "name", "dogs", "mail", "nobody"), "is not an e-mail address", `value="nobody"`)
		contains(t, subscribe(400, follow, "name", "dogs", "webhook", chats.URL, "template", `{"text": {text}}`), "a template is JSON")
		subscribe(303, follow, "name", "dogs", "mail", "a@example.org，b@example.org")
		subscribe(303, follow, "name", "digest", "mail", "c@example.org", "digest", "weekly")
		subscribe(303, follow+"&status=in_force", "name", "in force", "webhook", chats.URL+"/hook?key=secret", "template", `{"msgtype": "text", "text": {"content": "{text}"}}`)
		subscribe(303, follow, "name", "intranet", "webhook", p.URL+"/hook")
		subscribe(303, "/alerts", "name", "health", "mail", "admin@example.org")
		u.run("harvest")
		equal(t, "messages about what was there before", letters.take()+chat.take(), "")

		notice.Text = "养犬登记改在每周五办理。"
		loud := dogEdition(2021, "一百元")
		loud.URL, loud.Title = "https://example.org/loud", `临溪市养犬"规定" <!channel>`
		u.imports(dogEdition(2020, "五百元"), notice, loud)
		chat.refuse(true)
		u.run("harvest")
		told := letters.take()
		contains(t, told, "<a@example.org>, <b@example.org>", "Acta · dogs · New: 2 · Changed: 1 · No longer in force: 1", "养犬登记须知", "https://example.org/dogs/2010")
		equal(t, "a digest has come before its time", strings.Contains(told, "c@example.org"), false)
		page := s.expect(200, "GET", "/alerts", "", asAdmin...)
		contains(t, page, "api freq out of limit", "private")
		equal(t, "a webhook's key is shown", strings.Contains(page, "secret"), false)
		equal(t, "posts to a private address that is not allowed", p.count("/hook"), 0)

		chat.refuse(false)
		u.run("harvest")
		contains(t, chat.take(), "New: 2", `"规定" ‹!channel›`, "No longer in force: 1")
		equal(t, "letters that came twice", letters.take(), "")

		p.handle(strings.TrimPrefix(list, p.URL), http.NotFound)
		u.try("harvest")
		contains(t, letters.take(), "admin@example.org", "Broken sources: 1")
		u.try("harvest")
		equal(t, "messages that came twice", letters.take()+chat.take(), "")
	})
}

func TestAlertsPassOverWhatOnlyMergesOrComesBack(t *testing.T) {
	onBoth(t, func(t *testing.T, u *user) {
		var letters inbox
		u.write("acta.yaml", fmt.Sprintf("mail: {server: %q, from: acta@example.org}\n", letters.serveMail(t)))
		u.run("harvest", newPortal(t).publish(newest(1, 2), 5), "--source", "city")
		repost := dogEdition(2010, "二百元")
		u.imports(repost)
		u.serveAsAdmin().expect(303, "POST", "/alerts?follow=1", form("name", "all", "mail", "a@example.org"), asAdmin...)

		original := repost
		original.URL, original.Date = "https://example.net/dogs", "2010-02-27"
		u.imports(original)
		equal(t, "the copy that is shown", u.search("养犬").Hits[0].URL, original.URL)
		u.run("source", "set", "city", "exclude=policy,notice,news,other")
		equal(t, "documents that are not excluded", len(u.search("").Hits), 1)
		u.run("source", "set", "city", "exclude=")
		u.run("harvest")
		equal(t, "letters", letters.take(), "")
	})
}

func TestDocumentsOfASourceAddedAgainAreNew(t *testing.T) {
	t.Parallel()
	u, start := newUser(t), newPortal(t).publish(newest(1, 2), 5)
	var letters inbox
	u.write("acta.yaml", fmt.Sprintf("mail: {server: %q, from: acta@example.org}\n", letters.serveMail(t)))
	u.run("harvest", start, "--source", "city")
	u.serveAsAdmin().expect(303, "POST", "/alerts?follow=1", form("name", "all", "mail", "a@example.org"), asAdmin...)
	u.run("source", "remove", "city", "--documents")
	time.Sleep(time.Second) // a document's times are whole seconds
	u.run("harvest", start, "--source", "city")
	contains(t, letters.take(), "Acta · all · New: 2\n")
}

func TestAnAlertFollowsItsSourcesNewName(t *testing.T) {
	t.Parallel()
	u, p := newUser(t), newPortal(t)
	var letters inbox
	u.write("acta.yaml", fmt.Sprintf("mail: {server: %q, from: acta@example.org}\n", letters.serveMail(t)))
	u.run("harvest", p.publish(newest(1, 2), 5), "--source", "old")
	s := u.serveAsAdmin()
	s.expect(303, "POST", "/alerts?follow=1&source=old", form("name", "city", "mail", "a@example.org"), asAdmin...)
	u.run("source", "rename", "old", "new")
	contains(t, s.expect(200, "GET", "/alerts", "", asAdmin...), "Source: new")
	p.publish(newest(1, 3), 5)
	u.run("harvest")
	equal(t, "letters about the one new document", strings.Count(letters.take(), "Acta · city · New: 1\n"), 1)
}

func TestCollectionsInChromium(t *testing.T) {
	t.Parallel()
	u, b := newUser(t), newTab(t)
	rules := dogEdition(2010, "二百元")
	u.imports(rules)
	s, id := u.serveAsAdmin(), u.search("养犬").Hits[0].ID

	b.load(chromedp.Navigate(s.url + "/documents/" + id + "?lang=en"))
	b.click("#keep")
	b.enter("input[type=password]", password)
	b.enter("#collect [name=name]", "Dogs & fines")
	b.load(chromedp.Navigate(s.url + "/documents/" + id))
	b.do(chromedp.Focus(chromedp.CSS(`.tools a[href^="/collections"][href$=art_2]`)))
	b.enter(`.tools a[href^="/collections"][href$=art_2]`, "")
	b.do(chromedp.SendKeys(chromedp.CSS("#collect [name=note]"), "<b>too low</b>"))
	b.fitsAPhone("collect")
	b.enter("#collect [name=name]", "Dogs & fines")
	contains(t, b.text(".item"), "《青岚市养犬管理条例》第二条", "二百元", "<b>too low</b>")
	equal(t, "warnings", b.text(".item .warning"), "")

	rules.Text = strings.Replace(rules.Text, "二百元", "三百元", 1)
	u.imports(rules, dogEdition(2020, "五百元"))
	u.run("refine")
	b.load(chromedp.Reload())
	contains(t, b.text(".item:nth-of-type(2)"), "no longer in force", "has changed", "三百元", "二百元")
	b.fitsAPhone("collection")
	b.click(".item:nth-of-type(2) button[value=collect]")
	for range 2 { // a browser sends lines with CR LF, and confirming must not repeat them
		s.expect(303, "POST", "/collection", form("do", "collect", "name", "Dogs & fines", "document", id, "note", "one\r\ntwo"), asAdmin...)
	}
	equal(t, "copies of the note", strings.Count(s.get("/collection?"+form("name", "Dogs & fines")), "one\ntwo"), 1)
	equal(t, "warning once the change is seen", b.text(".item:nth-of-type(2) .warning"), "It is no longer in force.")

	book, err := excelize.OpenReader(strings.NewReader(s.get("/collection.xlsx?" + form("name", "Dogs & fines"))))
	if err != nil {
		t.Fatal(err)
	}
	rows, _ := book.GetRows(book.GetSheetName(0))
	contains(t, fmt.Sprint(rows), "《青岚市养犬管理条例》（2010年版）第二条", "It is no longer in force. <b>too low</b> 第二条", rules.URL)
	s.expect(401, "POST", "/collection", form("do", "delete", "name", "Dogs & fines"))

	b.click(".item button[value=uncollect]")
	b.click(".item button[value=uncollect]")
	equal(t, "collections once the last item is out", b.text("h1, #collections li"), "Collections")

	b.load(chromedp.Navigate(s.url + "/?" + form("q", "养犬", "region", "青岚")))
	b.do(chromedp.Click(chromedp.CSS(".menu summary")))
	b.click("#alert")
	b.enter("#subscribe [name=webhook]", "http://127.0.0.1:9/hook")
	contains(t, b.text(".subscription"), "养犬", "127.0.0.1", "At once")
	b.fitsAPhone("alerts")
	b.click(".subscription button[name=delete]")
	equal(t, "alerts after the delete", b.text(".subscription"), "")
}
