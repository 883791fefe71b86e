import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target", "fuzz"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { "max-len": ["error", 100] } },
  { files: ["benches/**", "tests/**", "tools/**"], languageOptions: { globals: globals.node } },
];
