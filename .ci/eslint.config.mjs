// .ci/run copies this beside the packages that it imports, and runs ESLint from the root of the checkout.
import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["**/dist"] },
  js.configs.recommended,
  { files: ["**/*.mjs", "bindings/**/*.js"], languageOptions: { globals: globals.node } },
  { files: ["src/**/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["**/*.ts"], extends: [typescript.configs.recommended] },
  {
    files: ["bindings/wasm/js/**/*.ts", "playground/src/**/*.ts"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: process.cwd() } },
  },
);
