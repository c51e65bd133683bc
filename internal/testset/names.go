package testset

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
)

// A confidence says how sure a file's name makes it that the file is a case. It is zero for a
// file that is a case only if the user gives it alone.
type confidence int

const (
	// needsAnswer is a name that is a case's only if there is an answer to it.
	needsAnswer confidence = iota + 1
	// plainText is a name that notes have too.
	plainText
	// bareNumber is a name that compiled programs have too.
	bareNumber
	// conventional is a name that only cases have.
	conventional
	// standard is NAME.in, which every judge takes for a case.
	standard
)

// A naming is one way to name a case and its answer.
type naming struct {
	input *regexp.Regexp
	// except, if not nil, is true of the names that match input and yet are not of this naming.
	except func(name string) bool
	// answers are templates of [regexp.Regexp.Expand] for the answer's path from the case's folder.
	// An answer is also found in another letter case, and with or without a final .txt.
	answers    []string
	confidence confidence
}

// namings is the table of all namings. A file may match several rows. It then has the highest
// confidence of them, and the answers of them all, in this order.
var namings = []naming{
	{input: anyCase(`.*\.in`), confidence: standard},
	{input: anyCase(`.*\.(inp|input)`), confidence: conventional},
	// 1.in.txt, and COCI's sum.in.1a.
	{input: anyCase(`(.*)\.in(\.txt|\.?\d+[a-z]?)`), answers: forEachAnswerWord("${1}.%s${2}"), confidence: conventional},
	// Polygon's 01, 02 and so on.
	{input: anyCase(`\d+`), confidence: bareNumber},
	// input1.txt, in_1 and 1_in.txt. The rows for "input" and "in" below give their answers.
	{input: anyCase(`(in(put)?[-_. ]?\d+|\d+[-_ ]?in(put)?)(\.txt)?`), confidence: conventional},
	// USACO's I.1 and O.1.
	{input: anyCase(`I(\.\d+)`), answers: []string{"O${1}"}, confidence: conventional},
	// testcase.ac's testcase_big.txt.
	{input: anyCase(`testcase.*`), except: accompaniesTestcase, confidence: conventional},
	{input: anyCase(`.*\.txt`), except: hasAnswerWord, confidence: plainText},
	// testcase.ac allows anything after the .in.
	{input: anyCase(`(.*?)\.in(.+)`), answers: []string{"${1}.out${2}"}, confidence: needsAnswer},
	{input: anyCase(`in(put)?|.*\.dat`), confidence: needsAnswer},

	// These rows only say where an answer is.
	{input: anyCase(`(.*?)input(.*)`), except: isNotPlainText, answers: forEachAnswerWord("${1}%s${2}")},
	{input: anyCase(`(|.*?(?-i:[^a-z]))in(|(?-i:[^a-z]).*)`), except: isNotPlainText, answers: forEachAnswerWord("${1}%s${2}")},
	// testcase.ac's programs that print one case.
	{input: anyCase(`singlegen.*`), answers: []string{"${0}.out"}},
	{input: anyCase(`(.*?)(\.[^.]*)?`), answers: append(forEachAnswerWord("${1}.%s"), "${1}.a", "${0}.a", "${0}.ans", "${0}.out")},
	{input: anyCase(`(.*?)in(?:put)?([-_ ]?\d*)\.in`), answers: []string{"${1}output${2}.out", "${1}out${2}.out"}},
}

// answerWords stand in an answer's name where its case's has "in" or "input". The earlier is preferred.
var answerWords = strings.Fields("ans out answer output expected expected_output exp ok res sol")

func forEachAnswerWord(format string) (templates []string) {
	for _, word := range answerWords {
		templates = append(templates, fmt.Sprintf(format, word))
	}
	return templates
}

// Some sets keep their cases in one folder, and the answers in another beside it.
var (
	caseFolder   = anyCase(`(|.*[-_ /])in(?:put)?(s?)/`)
	answerFolder = anyCase(`(.*/)?(out|output|ans|answer|expected)s?`)
)

// inAnswerFolders returns the paths that a case's answers would have in a folder of answers.
// There an answer may also have the case's own name.
func inAnswerFolders(name string, expected []string) (paths []string) {
	dir, _ := path.Split(name)
	if !caseFolder.MatchString(dir) {
		return nil
	}
	for _, template := range forEachAnswerWord("${1}%s${2}") {
		folder := caseFolder.ReplaceAllString(dir, template)
		for _, answer := range append(slices.Clip(expected), name) {
			paths = append(paths, path.Join(folder, path.Base(answer)))
		}
	}
	return paths
}

// anyCase compiles a pattern for a whole name, in any letter case.
func anyCase(pattern string) *regexp.Regexp { return regexp.MustCompile(`(?is)^(?:` + pattern + `)$`) }

// A candidate is a file that may be a case.
type candidate struct {
	name       string // its path in the tree, with slashes
	confidence confidence
	// expected are the paths that its answers would have, and answers are those that were found.
	expected, answers []string
}

// newCandidate looks a file up in the table of namings.
func newCandidate(name string) *candidate {
	c := &candidate{name: name}
	dir, base := path.Split(name)
	for _, n := range namings {
		match := n.input.FindStringSubmatchIndex(base)
		if match == nil || n.except != nil && n.except(base) {
			continue
		}
		c.confidence = max(c.confidence, n.confidence)
		for _, template := range n.answers {
			answer := n.input.ExpandString(nil, template, base, match)
			c.expected = append(c.expected, path.Join(dir, string(answer)))
		}
	}
	c.expected = append(c.expected, inAnswerFolders(name, c.expected)...)
	return c
}

func extensionOf(name string) string { return strings.ToLower(path.Ext(name)) }

// isDotInText is true of NAME.in.txt, whose NAME is free to hold the words "in" and "out".
func isDotInText(name string) bool { return strings.HasSuffix(strings.ToLower(name), ".in.txt") }

// isNotPlainText is false of input1.txt, and of input1 and input.1 too.
func isNotPlainText(name string) bool {
	hasOtherExtension := extensionOf(name) != ".txt" && strings.Trim(extensionOf(name), ".0123456789") != ""
	return hasOtherExtension || isDotInText(name)
}

var (
	wordStart = regexp.MustCompile(`([a-z])([A-Z])`)
	// Short words count only as whole words, so not in layout.txt or transposed.txt.
	answerWord = regexp.MustCompile(`output|answer|expected|(?:^|[^a-z])(?:std|test|sample)?(?:out|ans)[^a-z]`)
	// testcaseAnswer matches testcase1.out and testcase_1_output.txt, but not testcase_no_answer.txt.
	testcaseAnswer = anyCase(`.*\.(out|ans).*|testcase[-_ \d]*(out|output|ans|answer|expected)[-_ \d]*(\.txt)?`)
)

func hasAnswerWord(name string) bool {
	return answerWord.MatchString(strings.ToLower(wordStart.ReplaceAllString(name, "$1 $2")))
}

// otherExtensions are those of programs, documents, settings and archives.
var otherExtensions = strings.Fields(`
	.c .cc .cpp .cxx .c++ .h .hpp .cs .go .hs .java .js .cjs .mjs .kt .py .py3 .rb .rs .sh .bat .a .o .class .exe .pyc
	.md .desc .hint .html .pdf .tex .jpg .png .svg .json .yaml .yml .refute .zip .gz .tar .7z`)

// accompaniesTestcase is true of the answers, programs and notes whose names start as those of cases do.
func accompaniesTestcase(name string) bool {
	return testcaseAnswer.MatchString(name) || slices.Contains(otherExtensions, extensionOf(name))
}
