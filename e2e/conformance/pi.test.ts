import { describe } from 'vitest';
import { installPi, pi } from '../agents/pi.mjs';
import { conformanceOf } from './suite.js';

describe.runIf(installPi())('with Node 22', () => conformanceOf(pi));
