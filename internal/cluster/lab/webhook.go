package lab

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"crypto/x509/pkix"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"time"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/yaml"
	"k8s.io/client-go/util/cert"
	"k8s.io/client-go/util/keyutil"
)

// webhook is where an add-on serves admission and conversion.
type webhook struct {
	port      int
	certDir   string
	cert, key []byte
}

func (w *webhook) prepare(certDir string) error {
	free, err := FreeAddresses(1)
	if err != nil {
		return err
	}
	w.port, w.certDir = int(free[0].Port()), certDir
	if err := errors.Join(w.issue(), os.Mkdir(certDir, 0o700)); err != nil {
		return err
	}
	return errors.Join(os.WriteFile(filepath.Join(certDir, "tls.crt"), w.cert, 0o600),
		os.WriteFile(filepath.Join(certDir, "tls.key"), w.key, 0o600))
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
	w.cert, err = cert.EncodeCertificates(&x509.Certificate{Raw: der})
	if err != nil {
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

func (w *webhook) redirect(client *admissionv1.WebhookClientConfig, timeoutSeconds **int32) {
	*client = admissionv1.WebhookClientConfig{URL: w.url(*client.Service.Path), CABundle: w.cert}
	*timeoutSeconds = new(int32(30)) // The most that is allowed, for a busy machine.
}

// hooks are what the API server needs to call a controller, and what that needs to answer.
type hooks struct {
	mutating   []*admissionv1.MutatingWebhookConfiguration
	validating []*admissionv1.ValidatingWebhookConfiguration
	secret     *corev1.Secret
}

// read takes the webhooks that are served from an add-on's manifests, and points them at w.
func (w *webhook) read(path string, served func(admissionv1.RuleWithOperations) bool) (h hooks, err error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return h, err
	}
	for document := range bytes.SplitSeq(text, []byte("\n---\n")) {
		switch {
		case bytes.Contains(document, []byte("\nkind: MutatingWebhookConfiguration")):
			c := &admissionv1.MutatingWebhookConfiguration{}
			err = errors.Join(err, yaml.Unmarshal(document, c))
			c.Webhooks = slices.DeleteFunc(c.Webhooks, func(hook admissionv1.MutatingWebhook) bool { return !served(hook.Rules[0]) })
			for i := range c.Webhooks {
				w.redirect(&c.Webhooks[i].ClientConfig, &c.Webhooks[i].TimeoutSeconds)
			}
			h.mutating = append(h.mutating, c)
		case bytes.Contains(document, []byte("\nkind: ValidatingWebhookConfiguration")):
			c := &admissionv1.ValidatingWebhookConfiguration{}
			err = errors.Join(err, yaml.Unmarshal(document, c))
			c.Webhooks = slices.DeleteFunc(c.Webhooks, func(hook admissionv1.ValidatingWebhook) bool { return !served(hook.Rules[0]) })
			for i := range c.Webhooks {
				w.redirect(&c.Webhooks[i].ClientConfig, &c.Webhooks[i].TimeoutSeconds)
			}
			h.validating = append(h.validating, c)
		}
	}
	return h, err
}

func (l *Lab) register(ctx context.Context, h hooks) (err error) {
	if h.secret != nil {
		err = l.EnsureNamespace(ctx, h.secret.Namespace)
		_, refusal := l.client.CoreV1().Secrets(h.secret.Namespace).Create(ctx, h.secret, metav1.CreateOptions{})
		err = errors.Join(err, refusal)
	}
	admission := l.client.AdmissionregistrationV1()
	for _, c := range h.mutating {
		_, refusal := admission.MutatingWebhookConfigurations().Create(ctx, c, metav1.CreateOptions{})
		err = errors.Join(err, refusal)
	}
	for _, c := range h.validating {
		_, refusal := admission.ValidatingWebhookConfigurations().Create(ctx, c, metav1.CreateOptions{})
		err = errors.Join(err, refusal)
	}
	return err
}

func (l *Lab) unregister(ctx context.Context, h hooks) (err error) {
	if h.secret != nil {
		err = l.client.CoreV1().Secrets(h.secret.Namespace).Delete(ctx, h.secret.Name, metav1.DeleteOptions{})
	}
	admission := l.client.AdmissionregistrationV1()
	for _, c := range h.mutating {
		err = errors.Join(err, admission.MutatingWebhookConfigurations().Delete(ctx, c.Name, metav1.DeleteOptions{}))
	}
	for _, c := range h.validating {
		err = errors.Join(err, admission.ValidatingWebhookConfigurations().Delete(ctx, c.Name, metav1.DeleteOptions{}))
	}
	return err
}
