import { renderToString } from 'react-dom/server';
import { app } from './app.js';

console.log(`<div id="root">${renderToString(app)}</div>`);
