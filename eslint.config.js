import js from "@eslint/js";
import globals from "globals";

// Names and comments from files must stay text.
const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property }));

const SHORTCUTS = [
  ...["fill", "clear", "insertText", "pressSequentially", "selectText", "selectOption"],
  ...["setInputFiles", "dispatchEvent", "focus", "blur"],
];
const BY_HAND = "Type and click as people do, with tests/browser/hands.js.";

export default [
  { ignores: ["**/target/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-restricted-properties": ["error", ...MARKUP],
      "no-restricted-syntax": [
        "error",
        {
          selector: "AssignmentExpression > MemberExpression.left[property.name=/^on[a-z]+$/]",
          message: "Use addEventListener: an on… handler that returns false cancels its event.",
        },
      ],
    },
  },
  {
    files: ["tests/**", "crates/wasm/tests/**", "bench/**"],
    languageOptions: { globals: globals.node },
  },
  {
    files: ["tests/browser/**"],
    rules: {
      "no-restricted-globals": ["error", { name: "dispatchEvent", message: BY_HAND }],
      "no-restricted-properties": [
        "error",
        ...SHORTCUTS.map((property) => ({ property, message: BY_HAND })),
      ],
      "no-restricted-syntax": [
        "error",
        ...[
          "Property[key.name='force']",
          // On a locator, these take the focus without a click.
          "CallExpression > .callee[property.name='press'][object.property.name!='keyboard']",
          "AssignmentExpression > .left[property.name=/^(value|checked)$/]",
        ].map((selector) => ({ selector, message: BY_HAND })),
      ],
    },
  },
];
