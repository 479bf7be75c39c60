import { describeConformance } from '@multi-agent-mux/testkit/conformance';
import { copilot } from '../agents/copilot.mjs';

describeConformance(copilot);
