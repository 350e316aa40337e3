import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typeScript from 'typescript-eslint';

export default defineConfig(
  globalIgnores(['.toolchain', 'build', 'dist', 'web/src/core/generated', 'tests/package/declarations']),
  js.configs.recommended,
  {
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      'max-lines': ['error', 400],
      'no-var': 'error',
      'prefer-const': ['error', { destructuring: 'all' }],
    },
  },
  {
    // Tests hand functions to the browser, so one file holds code for both sides.
    files: ['**/*.{js,cjs,mjs}'],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
  { files: ['tests/**/*.ts'], extends: [typeScript.configs.recommended] },
  {
    files: ['web/**/*.ts'],
    extends: [typeScript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
  },
);
