import js from "@eslint/js";
import globals from "globals";

const PAGE = ["web/page/**", "web/site/**"];

export default [
  { ignores: ["**/target", "test-results", "playwright-report"] },
  js.configs.recommended,
  { files: [...PAGE, "tests/browser/**"], languageOptions: { globals: globals.browser } },
  { ignores: PAGE, languageOptions: { globals: globals.node } },
  // The judge runs these as plain scripts, as the kata's own site does.
  { files: ["examples/*.js"], languageOptions: { sourceType: "script" } },
];
