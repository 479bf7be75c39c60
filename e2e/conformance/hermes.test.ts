import { describe } from 'vitest';
import { hermes, installHermes } from '../agents/hermes.mjs';
import { conformanceOf } from './suite.js';

describe.runIf(installHermes())('with Python', () => conformanceOf(hermes));
