import { execFileSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';

/** The file of the installed DejaVu Sans, to serve as a web font. */
export const readFont = () => readFile(execFileSync('fc-match', ['--format=%{file}', 'DejaVu Sans']).toString());
