// Run from the project's root, so that it sees server/web too.
import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-shadow": ["error", { allow: ["_"] }],
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Text must stay text: use textContent.",
        })),
      ],
    },
  },
  { files: ["server/web/**"], languageOptions: { globals: globals.browser } },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
  // These hand functions to a page.
  { files: ["tests/web/**"], languageOptions: { globals: globals.browser } },
];
