package records

import (
	"reflect"
	"strings"
	"testing"

	"github.com/actalib/acta/document"
)

const base = "http://portal.test/news/"

var want = []document.Item{
	{URL: base + "1.html", Title: "关于养老的通知", Date: "2024-03-01"},
	{URL: base + "2.html", Title: "关于住房的意见", Date: "2024-03-02"},
}

var replies = map[string]string{
	"JSON": `{"menu":[{"name":"首页","url":"/"},{"name":"新闻","url":"/news/"}],"data":{"results":[
		{"channelName":"政策文件政策文件政策文件","title":"关于<em>养老</em>的通知","imgUrl":"/i/1","url":"1.html","updateTime":"2025-01-01","publishedTimeStr":"2024-03-01 09:00"},
		{"channelName":"政策文件政策文件政策文件","title":"关于住房的意见","imgUrl":"/i/2","url":"2.html","updateTime":"2025-01-02","publishedTimeStr":"2024-03-02 09:00"}]}}`,
	"JSONP with Unix times": `cb([{"id":1709222400,"DOCTITLE":"关于养老的通知","DOCPUBURL":"./1.html","date":1709222400},{"id":1709222401,"DOCTITLE":"关于住房的意见","DOCPUBURL":"./2.html","date":1709308800000}]);`,
	"XML":                   `<?xml version="1.0"?><r><row link="1.html"><bt>关于养老的通知</bt><rq>2024年3月1日</rq></row><row link="2.html"><bt>关于住房的意见</bt><rq>2024年3月2日</rq></row></r>`,
	"XML with no root":      `<n:row link="1.html"><n:bt>关于养老的通知</n:bt><rq>2024年3月1日</rq></n:row><n:row link="2.html"><n:bt><![CDATA[关于住房的意见]]></n:bt><rq>2024年3月2日&nbsp;</rq></n:row>`,
	"JSON in a string":      `{"d":"{\"rows\":[{\"title\":\"关于养老的通知\",\"url\":\"1.html\",\"date\":\"2024-03-01\"},{\"title\":\"关于住房的意见\",\"url\":\"2.html\",\"date\":\"2024-03-02\"}]}"}`,
	"a script's variable":   `var list = [{"title":"关于养老的通知","url":"1.html","date":"2024-03-01"},{"title":"关于住房的意见","url":"2.html","date":"2024-03-02"},];`,
	"rows in JSON":          `{"data":{"html":"<ul><li><a href=\"1.html\" title=\"关于养老的通知\">关于养…</a><i>2024-03-01</i></li><li><a href=\"2.html\">关于住房的意见</a><i>2024-03-02</i></li></ul><a href=\"?p=2\">下一页</a>"}}`,
	"table rows":            `<tr><td><a href="1.html">关于养老的通知</a></td><td>2024-03-01</td></tr><tr><td><a href="2.html">关于住房的意见</a></td><td>2024-03-02</td></tr>`,
}

func TestFind(t *testing.T) {
	for name, reply := range replies {
		if got := Find([]byte(reply), Options{Base: base}).Items; !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestLocalMidnightIsItsOwnDay(t *testing.T) {
	for title, stamp := range map[string]string{"通知": "1709222400", "Приказ": "1709240400", "Decreto": "1709247600", "Notice at half past ten at night": "1709332200"} {
		if got := dateOf("date", stamp, title); got != "2024-03-01" {
			t.Errorf("%s: %s", title, got)
		}
	}
}

func TestIsData(t *testing.T) {
	for reply, want := range map[string]bool{
		` {"a":1}`: true, `<?xml version="1.0"?><datastore/>`: true, `<?xml version="1.0"?><html>`: false, "<HEAD>": false, "<!DOCTYPE html>": false, "": false,
	} {
		if IsData([]byte(reply)) != want {
			t.Errorf("%q: want %v", reply, want)
		}
	}
}

func TestLinksAreLearnedFromIDs(t *testing.T) {
	reply := []byte(`[{"id":1,"type":1,"title":"关于养老的通知","date":"2024-03-01"},{"id":2,"type":1,"title":"关于住房的意见","date":"2024-03-02"}]`)
	link := LearnLink(reply, "", want)
	if got := Find(reply, Options{Base: base, Link: link}).Items; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v with %q", got, link)
	}
}

func TestLearn(t *testing.T) {
	for third, seen := range map[string][]string{
		"/l?n=3&size=15&_=1700000000001": {"/l?n=1&size=15&_=1700000000001", "/l?n=2&size=15&_=1700000000950"},
		"/l?from=91&to=135":              {"/l?from=1&to=45", "/l?from=46&to=90"},
		"/l/3.json":                      {"/l/first.json", "/l/2.json", "/l/3.json"},
		"/l?q=%7B%22pageNo%22%3A3%7D":    {"/l?q=%7B%22pageNo%22%3A1%7D"},
		"/l?pageSize=10&pageIndex=2":     {"/l?pageSize=10&pageIndex=0"},
		"/all?column=12":                 {"/all?column=12"},
	} {
		var requests []Request
		for _, address := range seen {
			requests = append(requests, Request{URL: address})
		}
		if got := Learn(requests).Page(2).URL; got != third {
			t.Errorf("%v: got %s, want %s", seen, got, third)
		}
	}
}

func FuzzFind(f *testing.F) {
	for _, reply := range replies {
		f.Add(reply)
	}
	f.Fuzz(func(t *testing.T, reply string) {
		Learn([]Request{{URL: reply[:len(reply)/2]}, {URL: reply[len(reply)/2:]}}).Page(1)
		for _, item := range Find([]byte(reply), Options{Base: base, Link: LearnLink([]byte(reply), "", want)}).Items {
			if !strings.HasPrefix(item.URL, "http") {
				t.Errorf("item at %q", item.URL)
			}
		}
	})
}
