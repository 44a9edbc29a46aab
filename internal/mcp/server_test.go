package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/actalib/acta/internal/app"
	"github.com/actalib/acta/internal/config"
)

const rows = `
{"url": "https://a.example/1", "title": "青岚市养犬管理条例", "date": "2015-01-05", "region": "成都", "text": "第一条 为了规范养犬，制定本条例。\n第二条 未牵引犬只的，处五十元罚款。"}
{"url": "https://a.example/2", "title": "青岚市养犬管理条例", "date": "2020-01-05", "region": "成都", "text": "第一条 根据《动物防疫法》，制定本条例。\n第二条 违反第一条的，处二百元罚款。"}
{"url": "https://b.example/3", "title": "Ley 39/2015, de 1 de octubre", "date": "2015-10-02", "text": "Artículo 1. Objeto.\n1. El plazo es de tres meses."}
`

func library(t testing.TB) *app.Library {
	file := filepath.Join(t.TempDir(), "rows.jsonl")
	lib, err := app.Open(t.Context(), &config.Config{Library: t.TempDir()}, true)
	if err := errors.Join(err, os.WriteFile(file, []byte(rows), 0o600)); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = lib.Close() })
	if _, err := lib.Import(t.Context(), app.ImportRequest{Paths: []string{file}, Failed: func(_ string, err error) { t.Error(err) }}); err != nil {
		t.Fatal(err)
	}
	return lib
}

func connect(t testing.TB) *sdk.ClientSession {
	ours, theirs := sdk.NewInMemoryTransports()
	if _, err := newServer(library(t)).Connect(t.Context(), ours, nil); err != nil {
		t.Fatal(err)
	}
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), theirs, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = session.Close() })
	return session
}

// refusal returns why a call was refused, or "".
func refusal(ctx context.Context, session *sdk.ClientSession, tool, arguments string) string {
	result, err := session.CallTool(ctx, &sdk.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
	switch {
	case err != nil:
		return err.Error()
	case !result.IsError:
		return ""
	}
	text, _ := json.Marshal(result.Content)
	return string(text)
}

func TestAnUnknownArgumentIsAnsweredWithTheKnownOnes(t *testing.T) {
	got := refusal(t.Context(), connect(t), "search", `{"q": "养犬"}`)
	if !strings.Contains(got, "it takes: query") || !strings.Contains(got, "region") {
		t.Error(got)
	}
}

func TestArgumentsHaveLimits(t *testing.T) {
	session := connect(t)
	for _, c := range []struct {
		tool, before, repeated, after string
		limit                         int
		want                          string
	}{
		{"search", `{"query": "`, "长", `"}`, 500, "longer than 500"},
		{"search", `{"query": "`, "a ", `"}`, 64, "more than 64"},
		{"ask", `{"question": "`, "长", `"}`, 500, "longer than 500"},
		{"compare", `{"topic": "养犬", "questions": ["`, "长", `"]}`, 500, "longer than 500"},
		{"show", `{"name": "`, "长", `"}`, 4096, "limit of 4096"},
		{"search", `{"region": [`, `"成都",`, `"成都"]}`, 999, "limit of 1000"},
	} {
		call := func(n int) string {
			return refusal(t.Context(), session, c.tool, c.before+strings.Repeat(c.repeated, n)+c.after)
		}
		if at, past := call(c.limit), call(c.limit+1); strings.Contains(at, c.want) || !strings.Contains(past, c.want) {
			t.Errorf("%s %s: %.200q at the limit, and %.200q past it", c.tool, c.before, at, past)
		}
	}
}

func TestAMessageHasALimit(t *testing.T) {
	message := `{"jsonrpc": "2.0", "id": 1, "method": "` + strings.Repeat("a", 16<<20) + `"}`
	if err := Serve(t.Context(), library(t), strings.NewReader(message), io.Discard); err == nil || !strings.Contains(err.Error(), "exceed") {
		t.Errorf("the error is %.200v", err)
	}
}

// FuzzTools reaches the readers of queries, questions, citations, filters and days. Any may refuse, but the library never fails.
func FuzzTools(f *testing.F) {
	session := connect(f)
	f.Add(`养犬 -"罚款" OR 牵引`, "2020-03", 0)
	f.Add("成都不牵狗绳罚多少钱？", "成都", 3)
	f.Add("青岚市养犬管理条例 第二条", "2016-01-01", 1<<62)
	f.Add("art. 1.1 Ley 39/2015", "date", -1)
	f.Fuzz(func(t *testing.T, text, other string, number int) {
		quoted := func(value any) string {
			data, _ := json.Marshal(value)
			return string(data)
		}
		fill := strings.NewReplacer("TEXT", quoted(text), "OTHER", quoted(other), "NUMBER", quoted(number)).Replace
		for _, call := range [][2]string{
			{"search", `{"query": TEXT, "offset": NUMBER}`},
			{"search", `{"region": [OTHER], "from": TEXT}`},
			{"search", `{"on": OTHER, "limit": NUMBER}`},
			{"ask", `{"question": TEXT}`},
			{"show", `{"name": TEXT, "offset": NUMBER}`},
			{"show", `{"name": TEXT, "on": OTHER}`},
			{"compare", `{"topic": "养犬", "questions": [TEXT, OTHER], "offset": NUMBER}`},
			{"compare", `{"topic": TEXT, "by": OTHER}`},
			{"references", `{"name": TEXT, "offset": NUMBER}`},
			{"changes", `{"name": TEXT, "earlier": OTHER, "offset": NUMBER}`},
		} {
			if why := refusal(t.Context(), session, call[0], fill(call[1])); strings.Contains(why, "the library failed") {
				t.Errorf("%s %s: %s", call[0], fill(call[1]), why)
			}
		}
	})
}
