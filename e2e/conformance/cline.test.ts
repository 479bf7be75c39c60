import { cline } from '../agents/cline.mjs';
import { conformanceOf } from './suite.js';

conformanceOf(cline);
