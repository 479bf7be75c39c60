import { agy } from '../agents/agy.mjs';
import { conformanceOf } from './suite.js';

conformanceOf(agy);
