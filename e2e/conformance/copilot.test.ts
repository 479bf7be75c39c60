import { copilot } from '../agents/copilot.mjs';
import { conformanceOf } from './suite.js';

conformanceOf(copilot);
