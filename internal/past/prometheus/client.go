package prometheus

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/prometheus/client_golang/api"
	v1 "github.com/prometheus/client_golang/api/prometheus/v1"
	"github.com/prometheus/common/model"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/secret"
)

// patience is a variable so that tests need not wait.
var patience = struct{ probe, query, retry time.Duration }{probe: 20 * time.Second, query: 2 * time.Minute, retry: time.Second}

const (
	largestAnswer = 64 << 20
	tries         = 4
)

var (
	// errTooMuch and errTooSlow may go away with a shorter page.
	errTooMuch = errors.New("the query is too large")
	errTooSlow = errors.New("the query took too long")
	// errBusy may go away by itself.
	errBusy = errors.New("the server is busy or cannot be reached")

	// tooMuch has the words of Prometheus, Thanos, Mimir and VictoriaMetrics for their limits.
	tooMuch = regexp.MustCompile(`(?i)too many samples|exceed|limit`)
	// pastedPath is what follows the server's own URL in a browser's address bar, or in a call of its API.
	pastedPath = regexp.MustCompile(`(/(graph|query|targets|api/v1(/query|/query_range)?))?/*$`)
	tokenText  = regexp.MustCompile(`^(?:(?i)bearer +)?([!-~]+)$`)
)

// client asks one server. The credentials go into one header, and nowhere else.
type client struct {
	// name is the URL without them.
	name      string
	api       v1.API
	transport *http.Transport
	user      *url.Userinfo
	token     string
	secrets   []string
}

func connect(server Server) (*client, error) {
	// No message quotes the URL until it is known where its password is.
	address, err := url.Parse(strings.TrimSpace(server.URL))
	if err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" || spillsPassword(address) {
		return nil, input.Errorf("the URL of Prometheus cannot be read").
			WithMend("write it as http://HOST:9090 or https://HOST/PATH, with a password's special characters percent-encoded")
	}
	bare := url.URL{Scheme: address.Scheme, Host: address.Host, Path: pastedPath.ReplaceAllString(address.Path, "")}
	c := &client{name: bare.String(), user: address.User, transport: http.DefaultTransport.(*http.Transport).Clone()}
	if server.TokenFile != "" {
		c.token, err = readToken(server.TokenFile)
	}
	if err != nil {
		return nil, err
	}
	if c.token != "" && c.user != nil {
		return nil, input.Errorf("the URL %s comes with a user, and --token-file with a token", c.name).WithMend("give only one of them")
	}
	sample := &http.Request{Header: http.Header{}}
	c.authorize(sample)
	_, encoded, _ := strings.Cut(sample.Header.Get("Authorization"), " ")
	password, _ := c.user.Password()
	c.secrets = slices.DeleteFunc([]string{encoded, password}, func(s string) bool { return s == "" })
	plain, err := api.NewClient(api.Config{Address: c.name, RoundTripper: c})
	c.api = v1.NewAPI(plain)
	return c, err
}

// spillsPassword reports whether a slash, a question mark or a hash in a password may have ended the host early.
func spillsPassword(address *url.URL) bool {
	return strings.Contains(address.Path+address.Fragment, "@") || address.Path == "" && strings.Contains(address.RawQuery, "@")
}

func readToken(path string) (string, error) {
	content, err := input.Source{}.Read(path)
	if err != nil {
		return "", err
	}
	match := tokenText.FindStringSubmatch(strings.TrimSpace(string(content)))
	if match == nil {
		return "", input.Position{File: path}.Errorf("it holds no token").WithMend("put the bearer token in it, alone and on one line")
	}
	return match[1], nil
}

func (c *client) close() { c.transport.CloseIdleConnections() }

func (c *client) authorize(request *http.Request) {
	if c.token != "" {
		request.Header.Set("Authorization", "Bearer "+c.token)
	} else if c.user != nil {
		password, _ := c.user.Password()
		request.SetBasicAuth(c.user.Username(), password)
	}
}

// RoundTrip follows no redirect, so the credentials reach only the server that the user named.
func (c *client) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	c.authorize(request)
	response, err := c.transport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	err = c.refusal(request, response)
	if err != nil {
		response.Body.Close()
		return nil, err
	}
	response.Body = http.MaxBytesReader(nil, response.Body, largestAnswer)
	return response, nil
}

// refusal is nil for an answer that the API's client can read or, after a POST, asks for again with GET.
func (c *client) refusal(request *http.Request, response *http.Response) error {
	status := fmt.Sprint(response.StatusCode, " ", http.StatusText(response.StatusCode))
	switch code := response.StatusCode; {
	case code/100 == 3:
		target, err := response.Location()
		if err != nil {
			return c.notPrometheus(status)
		}
		bare := url.URL{Scheme: target.Scheme, Host: target.Host, Path: pastedPath.ReplaceAllString(target.Path, "")}
		return input.Errorf("%s redirects to %s", c.name, c.quote(bare.String())).
			WithMend("if that is your Prometheus, give its URL; if it is a page to sign in, give --token-file")
	case code == http.StatusUnauthorized, code == http.StatusForbidden && request.Method == http.MethodGet:
		if len(c.secrets) == 0 {
			return input.Errorf("%s answers %s", c.name, status).WithMend("put a bearer token in a file, and name it with --token-file")
		}
		return input.Errorf("%s refuses the credentials with %s", c.name, status).WithMend("give some that are still valid, and may query")
	case code == http.StatusNotFound:
		return c.notPrometheus(status)
	case code == http.StatusTooManyRequests, code == http.StatusBadGateway:
		return fmt.Errorf("%w (%s)", errBusy, status)
	case code == http.StatusGatewayTimeout:
		return errTooSlow
	}
	return nil
}

func (c *client) notPrometheus(answer string) error {
	return input.Errorf("%s is no Prometheus: it answers a query with %s", c.name, answer).
		WithMend("give the URL that comes before /api/v1/query, such as http://localhost:9090")
}

// quote makes a server's own words fit for a message.
func (c *client) quote(text string) string {
	for _, value := range c.secrets {
		text = strings.ReplaceAll(text, value, secret.Hidden)
	}
	return fmt.Sprintf("%.200q", text)
}

// probe finds out quickly whether there is a Prometheus at all.
func (c *client) probe(ctx context.Context, at time.Time) error {
	timed, cancel := context.WithTimeout(ctx, patience.probe)
	defer cancel()
	value, _, _, err := c.api.Query(timed, "vector(1)", at)
	refused, isRefused := errors.AsType[*input.Error](err)
	answer, isAnswer := errors.AsType[*v1.Error](err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	switch {
	case value != nil && err == nil || ctx.Err() != nil:
		return ctx.Err()
	case isRefused:
		return refused
	case err == nil, isAnswer && answer.Type == v1.ErrBadResponse:
		return c.notPrometheus("something else than its JSON")
	case isAnswer && answer.Type == v1.ErrServer, errors.Is(err, errBusy), errors.Is(err, errTooSlow):
		return input.Errorf("%s is not ready: %s", c.name, c.quote(cause(err).Error())).WithMend("try again when it is")
	case isAnswer:
		return c.notPrometheus(c.quote(answer.Msg))
	case untrusted:
		return input.Errorf("the certificate of %s is not trusted: %s", c.name, c.quote(cause(err).Error())).
			WithMend("name the file of its authority in SSL_CERT_FILE")
	}
	return input.Errorf("%s does not answer: %s", c.name, c.quote(cause(err).Error())).
		WithMend("check the URL; a Prometheus inside a cluster needs `kubectl port-forward`")
}

// cause drops the URL, which is long with a query in it.
func cause(err error) error {
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		return wrapped.Err
	}
	return err
}

// ask evaluates a query at span.End or, if there is a step, over the span. A busy server is asked again.
func (c *client) ask(ctx context.Context, query string, span v1.Range) (model.Value, v1.Warnings, error) {
	for try := 1; ; try++ {
		value, warnings, err := c.askOnce(ctx, query, span)
		if !errors.Is(err, errBusy) || try == tries {
			return value, warnings, err
		}
		select {
		case <-time.After(patience.retry << (try - 1)):
		case <-ctx.Done():
		}
	}
}

func (c *client) askOnce(ctx context.Context, query string, span v1.Range) (value model.Value, warnings v1.Warnings, err error) {
	timed, cancel := context.WithTimeout(ctx, patience.query)
	defer cancel()
	if span.Step == 0 {
		value, warnings, _, err = c.api.Query(timed, query, span.End)
	} else {
		value, warnings, _, err = c.api.QueryRange(timed, query, span)
	}
	refused, isRefused := errors.AsType[*input.Error](err)
	answer, isAnswer := errors.AsType[*v1.Error](err)
	_, tooLarge := errors.AsType[*http.MaxBytesError](err)
	switch {
	case err == nil || ctx.Err() != nil:
		return value, warnings, ctx.Err()
	case isRefused:
		err = refused
	case tooLarge:
		err = errTooMuch
	case timed.Err() != nil, errors.Is(err, errTooSlow), isAnswer && strings.Contains(answer.Detail, `"errorType":"timeout"`):
		err = errTooSlow
	case isAnswer && tooMuch.MatchString(answer.Msg+answer.Detail):
		err = fmt.Errorf("%w: %s", errTooMuch, c.quote(answer.Msg))
	case isAnswer && answer.Type != v1.ErrServer:
		err = errors.New(c.quote(answer.Msg))
	case errors.Is(err, errBusy):
		err = cause(err)
	default:
		err = fmt.Errorf("%w: %s", errBusy, c.quote(cause(err).Error()))
	}
	return nil, nil, err
}
