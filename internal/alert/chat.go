package alert

import (
	"context"
	"encoding/json"
	"errors"
	"strings"

	"github.com/actalib/acta/internal/cause"
	"github.com/actalib/acta/internal/fetch"
	"github.com/actalib/acta/internal/frontier"
	"github.com/actalib/acta/internal/store"
	"github.com/actalib/acta/internal/weburl"
)

const (
	// placeholder is where a template takes the message, inside a JSON string.
	placeholder = "{text}"
	// chatBytes is within the least of the chats' limits.
	chatBytes = 1900
)

// Template is the body that some chats expect.
type Template struct{ Chats, JSON string }

// Templates are offered on the page. The first is the default.
var Templates = []Template{
	{"Slack, Mattermost, Google Chat", `{"text": "{text}"}`},
	{"企业微信, 钉钉", `{"msgtype": "text", "text": {"content": "{text}"}}`},
	{"飞书, Lark", `{"msg_type": "text", "content": {"text": "{text}"}}`},
	{"Discord", `{"content": "{text}"}`},
}

// inert keeps a site's title from calling a whole channel, or hiding a link behind other words.
var inert = strings.NewReplacer("<", "‹", ">", "›", "@", "＠", "](", "] (")

func checkChat(address, template string) error {
	if _, err := weburl.Canonical(address); err != nil || !strings.Contains(address, "://") {
		return cause.BadAddress.Errorf("a webhook starts with https:// or http://")
	}
	const sample = "z\nz" // it cannot stand outside a string, nor finish an escape
	if !strings.Contains(template, placeholder) || !json.Valid([]byte(fill(template, sample))) {
		return cause.BadTemplate.Errorf("a template is JSON with %s inside a string, such as %s", placeholder, Templates[0].JSON)
	}
	return nil
}

func fill(template, text string) string {
	quoted, _ := json.Marshal(text) // a string always can be
	return strings.ReplaceAll(template, placeholder, string(quoted[1:len(quoted)-1]))
}

// chatText lists as many entries as fit.
func chatText(m message) string {
	listed := listedInChat
	for listed > 0 && len(inert.Replace(m.text(listed))) > chatBytes {
		listed--
	}
	return inert.Replace(m.text(listed))
}

func (s *Sender) sendToChat(ctx context.Context, sub store.Subscription, m message) error {
	body, err := s.Post(ctx, sub.Webhook, fill(sub.Template, chatText(m)))
	if errors.Is(err, fetch.ErrPrivate) {
		return cause.Code(frontier.Private).Mark(err)
	}
	if err != nil {
		return cause.ChatFailed.Mark(err)
	}
	// Some chats refuse a message with the status 200 and a code.
	var reply struct {
		Errcode, Code int
		Errmsg, Msg   string
	}
	isJSON := json.Unmarshal(body, &reply) == nil
	isSuccessCode := reply.Code == 0 || reply.Code/100 == 2 // some repeat the HTTP status
	if isJSON && (reply.Errcode != 0 || !isSuccessCode) {
		return cause.ChatFailed.Errorf("the chat refused the message: %d %.200s", reply.Errcode+reply.Code, reply.Errmsg+reply.Msg)
	}
	return nil
}
