import { grok } from '../agents/grok.mjs';
import { conformanceOf } from './suite.js';

conformanceOf(grok);
