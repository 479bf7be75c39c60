import { codex } from '../agents/codex.mjs';
import { conformanceOf } from './suite.js';

conformanceOf(codex, 'lived-in home', 'sandbox');
