package secret

import (
	"testing"

	"sigs.k8s.io/yaml"
)

func TestCommandsKeepOnlyWhatCannotBeASecret(t *testing.T) {
	for script, want := range map[string]string{
		"python train.py --epochs 3 --lr=0.01":           "python train.py --epochs 3 --lr=0.01",
		"A=1 python a.py --password 123 --token -x":      "A=(hidden) python a.py --password (hidden) --token (hidden)",
		"export A='b c'; echo abc | ray stop":            "export A=(hidden); echo (hidden) | ray stop",
		`ray start --resources '{"a": 1}' --port $PORT`:  `ray start --resources '{"a": 1}' --port $PORT`,
		`bash -c "ray start --redis-password 'a b' -v"`:  `bash -c 'ray start --redis-password (hidden) -v'`,
		"python a.py YWJjZGVmZ2g== 'never closed --a b":  "python a.py (hidden) (hidden)",
		"python a.py --token \\\n  1234 --pin 123456789": "python a.py --token \\\n  (hidden) --pin (hidden)",
	} {
		content := map[string]any{"entrypoint": script}
		new(Set).Redact(content)
		if got := content["entrypoint"]; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestHowWidelyAValueIsHidden(t *testing.T) {
	var object map[string]any
	err := yaml.Unmarshal([]byte(`
metadata: {name: trainer}
env:
  - {name: PASSWORD, value: swordfish}
  - {name: API_KEY, value: 'a "long" <key>'}
  - {name: MODE, value: offline}
  - {name: BUCKET, value: my-bucket}
  - {name: HEAD, value: trainer-head-svc}
  - {name: FQ_RAY_IP, value: trainer-head-svc.team.svc.cluster.local}
  - {name: BYTES, value: "1000000"}
args: [--scheduler=scheduler-plugins]`), &object)
	if err != nil {
		t.Fatal(err)
	}
	var secrets Set
	secrets.Redact(object)
	const text = `swordfish "a \"long\" \u003ckey\u003e" my-bucket my-bucket-2 offline scheduler-plugins trainer-head-svc 1000000 token=abc`
	const own = `(hidden) "(hidden)" (hidden) my-bucket-2 offline scheduler-plugins trainer-head-svc 1000000 token=abc`
	const echo = `(hidden) "(hidden)" (hidden) my-bucket-2 (hidden) (hidden) trainer-head-svc 1000000 token=(hidden)`
	const lookup = "lookup trainer-head-svc.team.svc.cluster.local: no such host"
	if got := secrets.HideEcho(lookup); got != lookup {
		t.Errorf("the address of an object became %s", got)
	}
	if got := secrets.Hide(text); got != own {
		t.Errorf("in raysim's own words: %s", got)
	}
	if got := secrets.HideEcho(text); got != echo {
		t.Errorf("in a cluster's: %s", got)
	}
}

func TestAddressesLoseOnlyTheirLogins(t *testing.T) {
	for address, want := range map[string]string{
		"redis://:p@ss@host:6379/0":       "redis://(hidden)@host:6379/0",
		"s3://id:a/b@bucket/c":            "s3://(hidden)@bucket/c",
		"git+https://host.example/a@v1":   "git+https://host.example/a@v1",
		"http://host.example:8080/a@v1":   "http://host.example:8080/a@v1",
		"image:2.52@sha256:12345abcdef01": "image:2.52@sha256:12345abcdef01",
	} {
		if got := new(Set).HideEcho(address); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
