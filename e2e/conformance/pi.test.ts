import { describeConformance } from '@multi-agent-mux/testkit/conformance';
import { describe } from 'vitest';
import { installPi, pi } from '../agents/pi.mjs';

describe.runIf(installPi())('with Node 22', () => describeConformance(pi));
