module.exports = [require("@eslint/js").configs.recommended, { languageOptions: { globals: { console: "readonly" } } }];
