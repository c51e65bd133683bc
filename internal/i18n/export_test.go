package i18n

// KoreanTexts is for the test that compares the catalogue with the code.
var KoreanTexts = korean
