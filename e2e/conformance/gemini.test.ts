import { gemini } from '../agents/gemini.mjs';
import { conformanceOf } from './suite.js';

conformanceOf(gemini);
