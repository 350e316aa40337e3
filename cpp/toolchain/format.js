import { main } from '../../web/tools/commands.js';
import { clangFormat } from './lint.js';

await main(() => clangFormat({ fix: true }));
