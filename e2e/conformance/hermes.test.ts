import { describeConformance } from '@multi-agent-mux/testkit/conformance';
import { describe } from 'vitest';
import { hermes, installHermes } from '../agents/hermes.mjs';

describe.runIf(installHermes())('with Python', () => describeConformance(hermes));
