import { describeConformance } from '@multi-agent-mux/testkit/conformance';
import { agy } from '../agents/agy.mjs';

describeConformance(agy);
