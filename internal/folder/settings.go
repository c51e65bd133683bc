package folder

import (
	"bytes"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/plaintext"
	"github.com/refute/refute/internal/run/lang"
)

// A value is a setting's: a text, a list or a map. A number keeps the text that it was written
// as, since a constant or an argument of 1e9 must not become 1e+09.
type value struct {
	text string
	list []value
	keys map[string]value
}

// UnmarshalYAML implements [yaml.Unmarshaler].
func (v *value) UnmarshalYAML(node *yaml.Node) error {
	switch {
	case node.Kind == yaml.SequenceNode:
		return node.Decode(&v.list)
	case node.Kind == yaml.MappingNode:
		return node.Decode(&v.keys)
	case node.ShortTag() == "!!int":
		v.text = strings.ReplaceAll(node.Value, "_", "")
	default:
		v.text = node.Value
	}
	return nil
}

// words returns the items of a list, or else splits a text at white space.
func (v value) words() []string {
	words := strings.Fields(v.text)
	for _, item := range v.list {
		words = append(words, item.text)
	}
	return words
}

// settings are the keys of a file, or of a map in one, that have not been taken yet.
type settings struct {
	loader *loader
	// prefix makes a key's place of its name, as in "p/problem.yaml: limits." for "memory".
	prefix string
	keys   map[string]value
}

// readText returns the text of a file, or "" if the name is "".
func (l *loader) readText(name string) string {
	if name == "" {
		return ""
	}
	text, err := lang.ReadSource(l.path(name))
	if err == nil {
		text, err = io.ReadAll(plaintext.AsUTF8(bytes.NewReader(text)))
	}
	l.fail(err)
	return string(text)
}

// readYAML returns the settings in a file, with the constants filled in. There are none if the name is "".
func (l *loader) readYAML(name string) *settings {
	s := &settings{loader: l, prefix: l.path(name) + ": "}
	text := []byte(l.withConstants(l.readText(name)))
	var root value
	// The first pass refuses an alias that contains itself, which the second would follow for ever.
	err := yaml.Unmarshal(text, new(any))
	if err == nil {
		err = yaml.Unmarshal(text, &root)
	}
	if err == nil && len(root.words()) > 0 {
		err = i18n.Errorf("the file has no keys (allowed: lines such as `key: value`)")
	}
	if err != nil {
		l.fail(i18n.Errorf("%s: %w", l.path(name), err))
	}
	s.keys = root.keys
	return s
}

func (s *settings) place(key string) string { return s.prefix + key }

func (s *settings) has(key string) bool {
	_, has := s.keys[key]
	return has
}

// take returns the zero value for a key that is not there.
func (s *settings) take(key string) value {
	v := s.keys[key]
	delete(s.keys, key)
	return v
}

// refuse fails because of a key's value.
func (s *settings) refuse(key string, v value, allowed i18n.Message) {
	found := slices.Concat(v.words(), slices.Sorted(maps.Keys(v.keys)))
	s.loader.fail(i18n.Errorf("%s is %q (allowed: %v)", s.place(key), strings.Join(found, " "), allowed))
}

// section takes a key whose value is a map of more settings.
func (s *settings) section(key string) *settings {
	v := s.take(key)
	if len(v.words()) > 0 {
		s.refuse(key, v, i18n.M("keys with values, on indented lines below it"))
	}
	return &settings{loader: s.loader, prefix: s.place(key) + ".", keys: v.keys}
}

// number takes a limit. It returns 0 if there is none.
func (s *settings) number(key string, highest int) float64 {
	v := s.take(key)
	if v.text == "" && v.list == nil && v.keys == nil {
		return 0
	}
	number, err := strconv.ParseFloat(v.text, 64)
	if isInRange := 0 <= number && number <= float64(highest); err != nil || !isInRange {
		s.refuse(key, v, i18n.M("a number from 0 to %d", highest))
	}
	return number
}

// isTrue takes a key that is true or false, in the words of any version of YAML.
func (s *settings) isTrue(key string) bool {
	v := s.take(key)
	isTrue := matches("{true,yes,on}", v.text)
	if !isTrue && !matches("{false,no,off,}", v.text) {
		s.refuse(key, v, i18n.Verbatim("true, false"))
	}
	return isTrue
}

// leaveOutTheRest accounts for each key that has not been taken. One that no rule matches is unknown.
func (s *settings) leaveOutTheRest(rules ...rule) {
	rules = append(slices.Clip(rules), rule{"**", unknownSetting})
	applyRules(rules, slices.Sorted(maps.Keys(s.keys)), func(keys []string, e effect) {
		s.loader.leaveOut(s.place(strings.Join(keys, ", ")), e)
	})
}
