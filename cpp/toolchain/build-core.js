import { main } from '../../web/tools/commands.js';
import { writeCore } from './core.js';

await main(writeCore);
