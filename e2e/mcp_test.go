package e2e

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/actalib/acta/document"
)

func TestAssistantsTools(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	long := dogRules("long", "青岚", "2020-01-01", "第一条 依据《青岚市养犬管理条例》制定本条例。", strings.Repeat("养犬人应当管好犬只。\n", 2000))
	long.Title = "青岚市犬只留检办法"
	revised := dogActs[1]
	revised.URL, revised.Date, revised.Text = revised.URL+"2", "2023-03-01", strings.Replace(revised.Text, "两只", "三只", 1)
	u.imports(append([]document.Document{long, revised}, dogActs...)...)
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: u.command("mcp")}, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	var names []string
	for tool, err := range session.Tools(t.Context(), nil) {
		if err != nil || !tool.Annotations.ReadOnlyHint || tool.OutputSchema == nil {
			t.Fatal(tool, err)
		}
		names = append(names, tool.Name)
	}
	equal(t, "tools", strings.Join(names, " "), "ask changes compare references search show sources")

	for _, c := range []struct{ tool, arguments, want string }{
		{"search", `{"query": "限养", "region": ["青岚"]}`, `"citation":"《青岚市养犬管理条例》"`},
		{"search", `{"query": "养犬", "limit": 2}`, `"next_offset":2`},
		{"search", `{"query": "养犬", "region": ["青兰"]}`, `error: no document has the region "青兰"`},
		{"search", `{"limit": 500}`, "error: limit must be between 1 and 50"},
		{"ask", `{"question": "青岚一家可以养几只狗", "limit": 1}`, `"provision":"art_2"`},
		{"show", `{"name": "青岚市养犬管理条例第六条"}`, "100-300元"},
		{"show", `{"name": "青岚市犬只留检办法"}`, `"next_offset":6000`},
		{"show", `{"name": "不存在的条例"}`, "error: no document in the library answers to"},
		{"compare", `{"topic": "养犬", "questions": ["遛狗不拴绳罚多少"], "region": ["青岚"]}`, `"max":300`},
		{"references", `{"name": "青岚市养犬管理条例"}`, "青岚市犬只留检办法"},
		{"changes", `{"name": "临溪市养犬管理条例"}`, "[-两-]{+三+}"},
		{"changes", `{"since": "2999-01-01"}`, `"total":0`},
		{"changes", `{"query": "节水"}`, `"changed_at"`},
		{"sources", `{}`, `"documents":7`},
	} {
		result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: c.tool, Arguments: json.RawMessage(c.arguments)})
		if err != nil {
			t.Fatalf("%s %s: %v", c.tool, c.arguments, err)
		}
		reply := result.Content[0].(*mcp.TextContent).Text
		if result.IsError {
			reply = "error: " + reply
		}
		if !strings.Contains(reply, c.want) || len(reply) > 25_000 {
			t.Errorf("%s %s: %d bytes, want %s in %.600s", c.tool, c.arguments, len(reply), c.want, reply)
		}
	}
}

// This speaks JSON-RPC by hand, so the SDK is on one side only.
func TestAssistantsOverHTTPFollowTheAccessRules(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.imports(dogActs...)
	u.write("acta.yaml", "private: true\n")
	const reader = "only a reader's password"
	u.env = append(u.env, "ACTA_READER_PASSWORD="+reader)
	s := u.serveAsAdmin()
	call := func(status int, headers ...string) string {
		headers = append(headers, "Content-Type", "application/json", "Accept", "application/json, text/event-stream")
		return s.expect(status, "POST", "/mcp", fmt.Sprintf(`{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "search", "arguments": {"query": %q}}}`, "节水"), headers...)
	}
	call(401)
	contains(t, call(200, "Authorization", "Bearer "+reader), `"structuredContent"`, "远山市节水条例")
	call(403, "Authorization", "Bearer "+reader, "Host", "other.example")
	call(403, "Authorization", "Bearer "+reader, "Origin", "https://other.example")
}
