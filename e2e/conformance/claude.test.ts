import { describeConformance } from '@multi-agent-mux/testkit/conformance';
import { claude } from '../agents/claude.mjs';

describeConformance(claude);
