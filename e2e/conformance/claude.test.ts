import { claude } from '../agents/claude.mjs';
import { conformanceOf } from './suite.js';

conformanceOf(claude, 'private root', 'delivery', 'signals', 'sandbox');
