package fetch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
)

// PostJSON sends a message, and returns the start of a 2xx reply. It reaches a private address only as a fetch does,
// and follows no redirect. Its errors leave out the address, which often holds a secret.
func (c *Client) PostJSON(ctx context.Context, address, body string) ([]byte, error) {
	const replyBytes = 4096
	ctx, cancel := context.WithTimeout(ctx, c.timeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, strings.NewReader(body))
	if err != nil {
		return nil, errors.New("it is not a web address")
	}
	request.Header.Set("Content-Type", "application/json")
	reply, err := c.secret.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	defer reply.Body.Close()
	if reply.StatusCode/100 != 2 {
		return nil, fmt.Errorf("the receiver answered %s", reply.Status)
	}
	return io.ReadAll(io.LimitReader(reply.Body, replyBytes))
}
