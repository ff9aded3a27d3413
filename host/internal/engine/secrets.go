package engine

import (
	"bytes"
	"encoding/base64"
	"net/url"
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/input/source"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/sdk/providerv1"
	"github.com/capigen/capigen/sdk/unstable/fieldpath"
	"github.com/capigen/capigen/sdk/unstable/text"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// No message should hold a secret, and a provider should mark each field that it copies
// one to. This file is the second line of defense for both.

// shortestSecret is the length below which a secret cannot be told from other text.
const shortestSecret = 6

// ordinaryWord matches a secret that a message might have by chance.
var ordinaryWord = text.Pattern(`^[-\pL ]{1,24}$`)

// A secret is the confidential text in a value that a schema marks as secret.
type secret struct {
	text string
	in   *tree.Node
	// isWord is set if the text could be part of a message's own wording. To mask it
	// there, as in "is ***, since", would give it away.
	isWord bool
	// isPublic is set for a word that the schemas or the other values have too, such as
	// "password". It is never masked, for the same reason.
	isPublic bool
}

type secrets []secret

// findSecrets collects the secrets of the documents, once they have been read.
func (r *request) findSecrets() {
	for _, doc := range r.docs {
		for _, n := range doc.Secrets {
			if text := confidential(n); text != "" {
				r.secrets = append(r.secrets, secret{text: text, in: n, isWord: ordinaryWord().MatchString(text)})
			}
		}
	}
	if !r.readable() || !slices.ContainsFunc(r.secrets, func(s secret) bool { return s.isWord }) {
		return
	}
	config, facts := r.scrambled()
	d := r.provider.description
	public := string(slices.Concat(config, facts, d.GetPlatformSchema(), d.GetPoolSchema(), d.GetFactsSchema()))
	for i, s := range r.secrets {
		r.secrets[i].isPublic = s.isWord && strings.Contains(public, s.text)
	}
}

// confidential returns the secret part of a value: of the proxy's URLs, only the password.
func confidential(n *tree.Node) string {
	if n.Origin == nil || !strings.HasPrefix(strings.ToLower(n.Origin.Path()), "proxy.") {
		return n.Text
	}
	_, rest, _ := strings.Cut(n.Text, "://")
	_, password, _ := strings.Cut(rest[:max(strings.LastIndexByte(rest, '@'), 0)], ":")
	return password
}

// scrambled returns the config and the facts with other secrets of the same form.
func (r *request) scrambled() (config, facts []byte) {
	for _, s := range r.secrets {
		if original := s.in.Text; s.in.Kind == tree.String {
			at := strings.LastIndex(original, s.text)
			s.in.Text = original[:at] + strings.Map(scramble, s.text) + original[at+len(s.text):]
			defer func() { s.in.Text = original }()
		}
	}
	return r.docs[configDoc].tree.AppendJSON(nil), r.docs[factsDoc].tree.AppendJSON(nil)
}

// scramble swaps a with b, c with d, 0 with 1 and so on, so that hex stays hex.
func scramble(c rune) rune {
	switch {
	case 'a' <= c && c <= 'z', 'A' <= c && c <= 'Z':
		return ((c - 1) ^ 1) + 1
	case '0' <= c && c <= '9':
		return c ^ 1
	}
	return c
}

// secretWords returns Input.secret_words. It names nothing that the input lacks, such as
// a fencing password.
func (r *request) secretWords(in *providerv1.Input) (words []string) {
	for _, s := range r.secrets {
		word := []byte(s.text)
		if s.isWord && !s.isPublic && (bytes.Contains(in.GetInstallConfig(), word) || bytes.Contains(in.GetFacts(), word)) {
			words = append(words, s.text)
		}
	}
	return words
}

// redact masks the secrets in a text. Those that are words stay unless withWords is set.
func (all secrets) redact(text string, withWords bool) string {
	for _, s := range all {
		if len(s.text) >= shortestSecret && !s.isPublic && (withWords || !s.isWord) {
			text = strings.ReplaceAll(text, s.text, source.Mask)
		}
	}
	return manifest.MaskLogins(text)
}

// redactAll is for text that nobody has masked, such as a provider's final output.
func (all secrets) redactAll(text string) string { return all.redact(text, true) }

// markCopies marks as sensitive each field that the provider has copied a secret to.
// A field may have a secret's text by chance, as a role has the password "master". So
// regenerate builds the objects again from other secrets, and only a field that then
// changes is a copy. If that fails, every suspect is.
func (r *request) markCopies(objects []*manifest.Object, regenerate func(config, facts []byte) []*manifest.Object) {
	var forms []string
	for _, s := range r.secrets {
		unescaped, err := url.PathUnescape(s.text)
		if err == nil && unescaped != s.text {
			forms = append(forms, unescaped)
		}
		forms = append(forms, s.text, base64.StdEncoding.EncodeToString([]byte(s.text)))
	}
	if len(forms) == 0 {
		return
	}
	hasSecret := containsAny(forms)
	var others map[string]*manifest.Object
	for _, o := range objects {
		if o.Kind == manifest.KindSecret {
			continue
		}
		marked := fieldpath.NewSet(o.Sensitive)
		for _, path := range pathsWith(o.Root, hasSecret, make([]fieldpath.Step, 0, 16)) {
			if marked.Covers(path) {
				continue
			}
			if others == nil {
				others = map[string]*manifest.Object{}
				for _, other := range regenerate(r.scrambled()) {
					others[other.Path] = other
				}
			}
			if other := others[o.Path]; other == nil || !other.Root.At(path).Equal(o.Root.At(path)) {
				o.Sensitive = append(o.Sensitive, path)
			}
		}
	}
}

// containsAny returns a test for any of the parts, whose time does not grow with their
// number: on bare metal, each host has a password.
func containsAny(parts []string) func(string) bool {
	var pairs []string
	for _, part := range parts {
		pairs = append(pairs, part, "")
	}
	remover := strings.NewReplacer(pairs...)
	return func(text string) bool { return remover.Replace(text) != text }
}

// pathsWith returns the path of each string under n, which is at steps, that matches.
func pathsWith(n *tree.Node, matches func(string) bool, steps []fieldpath.Step) (paths []string) {
	if n.Kind == tree.String && matches(n.Text) {
		return []string{fieldpath.Join("", steps)}
	}
	for i, child := range n.Children {
		paths = append(paths, pathsWith(child, matches, append(steps, n.StepTo(i)))...)
	}
	return paths
}
