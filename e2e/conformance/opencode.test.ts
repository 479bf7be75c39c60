import { opencode } from '../agents/opencode.mjs';
import { conformanceOf } from './suite.js';

conformanceOf(opencode);
