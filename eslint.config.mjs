import js from "@eslint/js";

export default [
  { ignores: ["target/", "dist/"] },
  js.configs.recommended,
  // The type checker finds unknown names, and knows what each program's host provides.
  { rules: { "no-undef": "off", eqeqeq: "error", "prefer-const": "error" } },
  // A page's scripts are joined into one, so they share their top-level names.
  {
    files: ["rust-core/**/*.js"],
    languageOptions: { sourceType: "script" },
    rules: { "no-unused-vars": ["error", { vars: "local" }] },
  },
];
