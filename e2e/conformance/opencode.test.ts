import { describeConformance } from '@multi-agent-mux/testkit/conformance';
import { opencode } from '../agents/opencode.mjs';

describeConformance(opencode);
