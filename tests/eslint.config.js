import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/node_modules/"] },
  js.configs.recommended,
  { files: ["public/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: ["public/split.js", "public/worker.js"], languageOptions: { sourceType: "module" } },
  // A test runs in Node, and sends some of its functions to run in the page.
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
