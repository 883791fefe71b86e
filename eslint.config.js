import { readFileSync } from "node:fs";

import js from "@eslint/js";
import globals from "globals";

// The page's script is these files, joined in this order.
const paths = readFileSync("src/web/assets.rs", "utf8")
  .match(/assets\/\w+\.js\b/g)
  .map((name) => `src/web/${name}`);
const texts = paths.map((path) => readFileSync(path, "utf8"));
const DECLARED = /(?<=^(?:async function|function|class|const|let) )\w+/gm;

/** Newer than the oldest browsers in docs/web.md, though older than ES2023. */
const TOO_NEW = ["StaticBlock", "Literal[regex.pattern=/\\(\\?<[=!]/]"];

/** A file may use what those before it declare, and declare what those after it use. */
function scriptPart(path, at) {
  const earlier = texts.slice(0, at).join("").match(DECLARED) ?? [];
  const later = new Set(texts.slice(at + 1).join("").match(/\w+/g));
  return {
    files: [path],
    languageOptions: {
      ecmaVersion: 2022,
      globals: Object.fromEntries(earlier.map((name) => [name, "readonly"])),
    },
    rules: {
      "no-unused-vars": ["error", { varsIgnorePattern: `^(${[...later].join("|")})$` }],
      "no-restricted-syntax": ["error", ...TOO_NEW],
    },
  };
}

export default [
  { ignores: ["target", "fuzz"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { "max-len": ["error", 100] } },
  { files: ["benches/**", "tests/**", "tools/**"], languageOptions: { globals: globals.node } },
  ...paths.map(scriptPart),
];
