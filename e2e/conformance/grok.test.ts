import { describeConformance } from '@multi-agent-mux/testkit/conformance';
import { grok } from '../agents/grok.mjs';

describeConformance(grok);
