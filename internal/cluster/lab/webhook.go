package lab

import (
	"context"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"crypto/x509/pkix"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/yaml"
	"k8s.io/client-go/util/cert"
	"k8s.io/client-go/util/keyutil"
)

// webhook is where Kueue serves admission and conversion.
type webhook struct {
	port      int
	certDir   string
	cert, key []byte
}

func (w *webhook) prepare(certDir string) error {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return err
	}
	w.port, w.certDir = listener.Addr().(*net.TCPAddr).Port, certDir
	if err := errors.Join(listener.Close(), w.issue(), os.Mkdir(certDir, 0o700)); err != nil {
		return err
	}
	return errors.Join(os.WriteFile(filepath.Join(certDir, "tls.crt"), w.cert, 0o600), os.WriteFile(filepath.Join(certDir, "tls.key"), w.key, 0o600))
}

// issue makes one certificate that is its own CA. Kueue would replace one that lacks its names or expires soon.
func (w *webhook) issue() error {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		return err
	}
	template := &x509.Certificate{
		Subject:     pkix.Name{CommonName: "kueue-ca"},
		DNSNames:    []string{"kueue-ca", "kueue-webhook-service." + kueueNamespace + ".svc"},
		IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
		NotBefore:   time.Now().Add(-time.Hour), NotAfter: time.Now().AddDate(2, 0, 0),
		KeyUsage: x509.KeyUsageDigitalSignature | x509.KeyUsageKeyEncipherment | x509.KeyUsageCertSign,
		IsCA:     true, BasicConstraintsValid: true,
	}
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		return err
	}
	if w.cert, err = cert.EncodeCertificates(&x509.Certificate{Raw: der}); err != nil {
		return err
	}
	w.key, err = keyutil.MarshalPrivateKeyToPEM(key)
	return err
}

func (w *webhook) url(path string) *string {
	return new(fmt.Sprintf("https://127.0.0.1:%d%s", w.port, path))
}

// convert adds the stanza that Kueue's manifests patch into its base CRDs.
func (w *webhook) convert(definition *crd) {
	if !slices.Contains([]string{"LocalQueue", "ClusterQueue", "Workload", "Cohort", "MultiKueueCluster"}, definition.Spec.Names.Kind) {
		return
	}
	definition.Spec.Conversion = &apiextensionsv1.CustomResourceConversion{
		Strategy: apiextensionsv1.WebhookConverter,
		Webhook: &apiextensionsv1.WebhookConversion{
			ConversionReviewVersions: []string{"v1"},
			ClientConfig:             &apiextensionsv1.WebhookClientConfig{URL: w.url("/convert"), CABundle: w.cert},
		},
	}
}

func (l *Lab) installWebhooks(ctx context.Context) error {
	if err := l.EnsureNamespace(ctx, kueueNamespace); err != nil {
		return err
	}
	w := &l.webhook
	secret := &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Name: "kueue-webhook-server-cert"},
		Data:       map[string][]byte{"ca.crt": w.cert, "ca.key": w.key, "tls.crt": w.cert, "tls.key": w.key},
	}
	if _, err := l.client.CoreV1().Secrets(kueueNamespace).Create(ctx, secret, metav1.CreateOptions{}); err != nil {
		return err
	}
	file, err := os.Open(l.options.Kueue.Path("webhooks.yaml"))
	if err != nil {
		return err
	}
	defer file.Close()
	mutating, validating, err := readWebhooks(file)
	if err != nil {
		return err
	}
	mutating.Webhooks = slices.DeleteFunc(mutating.Webhooks, func(h admissionv1.MutatingWebhook) bool { return !l.serves(h.Rules[0]) })
	validating.Webhooks = slices.DeleteFunc(validating.Webhooks, func(h admissionv1.ValidatingWebhook) bool { return !l.serves(h.Rules[0]) })
	for i := range mutating.Webhooks {
		w.redirect(&mutating.Webhooks[i].ClientConfig, &mutating.Webhooks[i].TimeoutSeconds)
	}
	for i := range validating.Webhooks {
		w.redirect(&validating.Webhooks[i].ClientConfig, &validating.Webhooks[i].TimeoutSeconds)
	}
	mutating.Name, validating.Name = "kueue-"+mutating.Name, "kueue-"+validating.Name
	admission := l.client.AdmissionregistrationV1()
	if _, err := admission.MutatingWebhookConfigurations().Create(ctx, mutating, metav1.CreateOptions{}); err != nil {
		return err
	}
	_, err = admission.ValidatingWebhookConfigurations().Create(ctx, validating, metav1.CreateOptions{})
	return err
}

func readWebhooks(from io.Reader) (*admissionv1.MutatingWebhookConfiguration, *admissionv1.ValidatingWebhookConfiguration, error) {
	mutating, validating := &admissionv1.MutatingWebhookConfiguration{}, &admissionv1.ValidatingWebhookConfiguration{}
	decoder := yaml.NewYAMLToJSONDecoder(from)
	if err := errors.Join(decoder.Decode(mutating), decoder.Decode(validating)); err != nil {
		return nil, nil, err
	}
	if !strings.HasPrefix(mutating.Kind, "Mutating") || !strings.HasPrefix(validating.Kind, "Validating") {
		return nil, nil, fmt.Errorf("expected Kueue's mutating and validating webhooks, not %q and %q", mutating.Kind, validating.Kind)
	}
	return mutating, validating, nil
}

// serves reports whether Kueue answers a webhook. The others fail closed, so they must not be registered.
func (l *Lab) serves(rule admissionv1.RuleWithOperations) bool {
	return rule.APIGroups[0] == "kueue.x-k8s.io" ||
		slices.ContainsFunc(l.options.frameworks(), func(f framework) bool { return f.resource == rule.Resources[0] })
}

func (w *webhook) redirect(client *admissionv1.WebhookClientConfig, timeoutSeconds **int32) {
	*client = admissionv1.WebhookClientConfig{URL: w.url(*client.Service.Path), CABundle: w.cert}
	*timeoutSeconds = new(int32(30)) // The most that is allowed, for a busy machine.
}
